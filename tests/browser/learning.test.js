import assert from "node:assert/strict";
import { PHONE, enter, post, start, test } from "./support/chromium.js";
import { hasMoves, link, point } from "./support/games.js";
import { becomes, isLive, says, shows } from "./support/wait.js";

const TWO_ROOKS = "9/4k4/R8/8p/1R7/9/9/9/9/3K5 w";

/** The reply may land on either point, so the caller says what to wait for. */
async function play(page, iccs, result) {
  await page.click(`${point(iccs.slice(0, 2))}[data-movable]`);
  await page.click(`${point(iccs.slice(2))}[data-target]`);
  await page.waitForSelector(`#board${result}`);
}

for (const javaScriptEnabled of [true, false]) {
  test(`a beginner goes from the home page through a lesson, with${javaScriptEnabled ? "" : " no"} script`, async (site) => {
    const page = await site.visitor({ ...PHONE, javaScriptEnabled });
    await page.goto("/");
    await page.click("#to-lessons");
    await page.click("#go-on");
    await page.waitForURL(/\/g\//);
    if (javaScriptEnabled) await isLive(page);
    await play(page, "c1c2", "[data-status=failed]");
    await page.click("#do-retry");
    await play(page, "c1c6", "[data-status=solved]");
    await page.click("#do-next[name=task]");
    await play(page, "h7b7", "[data-status=solved][data-task='2']");
    await page.click("#do-next[name=lesson]");
    await page.waitForSelector("#chapter-name:has-text('palace')");
    await page.goto("/learn");
    assert.equal(await page.locator("[data-done]").count(), 1);
  });
}

test("on a slow link, a puzzle is missed, stepped through, solved and studied", async (site) => {
  const network = await site.network();
  network.roundTrip = 300;
  const page = await site.visitor(PHONE);
  await enter(page, network.url + (await post(page, "/xiangqi/puzzle", { fen: TWO_ROOKS })));
  await play(page, "a7e7", "[data-status=failed][data-moves='2']");
  await page.click("#to-previous");
  await hasMoves(page, 1);
  await page.click("#do-retry");
  await shows(page, "main:not(:has(#replaying)) #board[data-status=playing]");
  await play(page, "b5b8", "[data-moves='2']");
  await play(page, "a7a9", "[data-status=solved]");
  await page.click("#do-study");
  await page.waitForSelector("#board[data-status=study]");
  assert.equal(await page.locator("#move-list button").count(), 4);
});

test("a missed puzzle lowers the rating beside the board, and leads to the next", async (site) => {
  const page = await site.start("/xiangqi/puzzle");
  const first = page.url();
  await page.click("#do-solution");
  await becomes(async () => Number(await page.getAttribute("#puzzle-rating", "data-rating")) < 800, true);
  await page.click("#do-next");
  await page.waitForURL((url) => url.href !== first);
  await page.waitForSelector("#board[data-status=playing]");
});

test("a coach sets a study as homework, and sees a pupil's wrong move as it is made", async (site) => {
  const coach = await site.start("/xiangqi/study", { fen: TWO_ROOKS });
  await coach.check("#tab-chapters");
  await coach.click("#set-homework");
  await coach.click("#new-homework button");
  await coach.waitForSelector("#no-pupils");
  const pupil = await site.visitor(PHONE);
  await pupil.goto(await link(coach, "play"));
  await pupil.fill("[name=name]", "Ann");
  await pupil.click("#enter button");
  await pupil.waitForURL(/\/g\//);
  await isLive(pupil);
  await play(pupil, "a7e7", "[data-status=failed]");
  await says(coach, "#task-list", /Ann R9=5\?/);
  await pupil.click("#do-retry");
  await play(pupil, "b5b8", "[data-moves='2']");
  await play(pupil, "a7a9", "[data-status=solved]");
  await shows(coach, "#results [data-status=solved][data-tries='2']");
});

test("a first game offers symbols beside the board, once", async (site) => {
  const page = await start(await site.visitor(PHONE), "/xiangqi", { opponent: "computer" });
  await page.click("#piece-offer [value=symbols]");
  await page.waitForSelector("#board .symbol");
  assert.equal(await page.locator("#piece-offer").count(), 0);
});
