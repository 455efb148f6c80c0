// What the engine teaches: a review's lines and tries, and a study's analysis.
import assert from "node:assert/strict";
import { PHONE, enter, post, test } from "./support/chromium.js";
import { point } from "./support/games.js";
import { eventually, says, shows } from "./support/wait.js";

/** Red could have taken the chariot with either of its own. */
const RECORD = '[FEN "3k5/9/9/9/R3r3R/9/9/9/9/5K3 w"]\n1. i5i4 e5a5';

for (const javaScriptEnabled of [true, false]) {
  test(`a mistake is stepped through and tried again, with${javaScriptEnabled ? "" : " no"} script`, async (site) => {
    const page = await site.visitor({ ...PHONE, javaScriptEnabled });
    const game = await post(page, "/xiangqi/import", { text: RECORD });
    await post(page, `${game}/move`, { action: "review" });
    await eventually(async () => assert.match(await (await page.request.get(game)).text(), /next-mistake/));
    await enter(page, game);

    await page.click("#next-mistake");
    await says(page, "#verdict", /was a blunder/);
    await page.click("#punishment-2");
    await shows(page, `${point("a5")}[data-state=r]`);

    await page.click("#try-again");
    await says(page, "#verdict", /Find a better move/);
    for (const [to, words] of [["a4", /is not it/], ["e5", /Yes!/]]) {
      assert.equal(await page.locator("#better, #arrow").count(), 0);
      await page.click(point("a5"));
      await shows(page, `${point(to)}[data-target]`);
      await page.click(point(to));
      await says(page, "#verdict", words);
      assert.equal(await page.locator("#board .piece[style*=translate]").count(), 0);
    }
    await page.click("#better-2");
    await shows(page, "#better-2[aria-current]");
    await page.click("#to-next");
    await shows(page, '#board[data-moves="1"]');
    assert.equal(new URL(page.url()).search, "?ply=1");
  });
}

test("the engine's lines stand with the board on a phone, follow a step, and go into the tree", async (site) => {
  const page = await site.start("/xiangqi/study", {}, PHONE);
  await page.click("#do-analyse");
  await shows(page, "#line-3");
  assert.ok(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight));
  await page.click("#line-2");
  await shows(page, '#board[data-moves="1"]');
  await eventually(async () => assert.match(await page.getAttribute("#line-1", "data-line"), /^[a-i][6-9]/));
  await page.click("#do-analyse");
  await shows(page, "#analysis:not([data-depth])");
});
