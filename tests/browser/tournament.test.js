// A club evening.
import assert from "node:assert/strict";
import { PHONE, enter, post, test } from "./support/chromium.js";
import { link, moves } from "./support/games.js";
import { isLive, shows } from "./support/wait.js";

const NAMES = ["Ann", "Bao", "Cai", "Dan", "Eve", "Fei", "许银川", "胡荣华"];

async function join(page, url, name) {
  await page.goto(url);
  await page.fill("#enter [name=name]", name);
  await page.keyboard.press("Enter");
  await page.waitForSelector("#my-entry");
  return page;
}

const isSeated = (page, round) => page.waitForSelector(`#status:has(#first-move) #in-tournament [href$="after=${round}"]`);

test("eight play an evening from one link, and the projector follows", async (site) => {
  const [coach, network] = [await site.visitor(), await site.network()];
  await coach.goto("/");
  await coach.click("#open-menu");
  await coach.click("#menu [href='/tournaments']");
  await coach.fill("[name=rounds]", "2");
  await coach.click("#new-tournament button");
  const { pathname } = new URL(await link(coach, "play"));
  network.roundTrip = 300;
  const pages = new Map();
  for (const name of NAMES) {
    const url = name === "Ann" ? network.url + pathname : pathname;
    pages.set(name, await join(await site.visitor(PHONE), url, name));
  }
  await shows(coach, '[data-player="胡荣华"]');

  for (const round of [1, 2]) {
    await coach.click("#do-start");
    await shows(coach, `[data-round="${round}"] ~ #wall > :nth-child(4)`);
    await Promise.all([...pages.values()].map((page) => isSeated(page, round).then(() => isLive(page))));
    const pairings = await coach.$$eval("[data-board]", (rows) => rows.map(({ dataset }) => [dataset.red, dataset.black]));
    const boards = pairings.map((names) => names.map((name) => pages.get(name)));
    // All begin at once, since a late first move forfeits.
    await Promise.all(boards.map((players) => moves(players, ["h2e2", "h9g7"])));
    for (const [board, [, black]] of boards.entries()) {
      const clock = `#wall-${board + 1}[data-moves="2"] [data-down]`;
      const face = await coach.textContent(clock);
      await coach.waitForSelector(`${clock}:not(:text-is("${face}"))`);
      await black.click("#ask-resign");
      await black.click("#do-resign");
      await shows(coach, `[data-board="${board + 1}"][data-result="red-wins"]`);
      // Black goes back to wait, and Red stays at the board.
      await black.click("#back-to-tournament");
      await black.waitForSelector("#my-entry");
    }
  }
  await shows(coach, '#tournament[data-status="finished"]');
  assert.deepEqual(await coach.$$eval("[data-points]", (rows) => rows.map(({ dataset }) => dataset.points)), [..."22111100"]);
});

test("with no script, a player joins, is taken to the board and withdraws", async (site) => {
  const [coach, rival] = [await site.visitor({ javaScriptEnabled: false }), await site.visitor()];
  const path = await post(coach, "/tournaments");
  const page = await join(await site.visitor({ javaScriptEnabled: false }), path, "Ann");
  await post(rival, path, { action: "join", name: "Bao" });
  await coach.goto(`${path}/organise`);
  await coach.click("#do-start");
  await page.waitForURL("**/g/*", { timeout: 30_000 });
  await coach.click("#organise");
  await coach.click("#board-1 summary");
  await coach.click("#board-1 [value=draw]");
  await coach.waitForSelector('#board-1 [value=draw][aria-pressed="true"]');
  await page.reload();
  await page.click("#back-to-tournament");
  await page.click("#do-withdraw");
  await page.waitForSelector('[data-player="Ann"][data-points="0.5"][data-attendance="withdrawn"]');
});

test("a name that is being typed outlasts others' entries, and a replay gives way to the next round", async (site) => {
  const [coach, page] = [await site.visitor(), await site.visitor(PHONE)];
  const path = await post(coach, "/tournaments", { system: "round-robin" });
  await page.goto(path);
  await page.fill("#enter [name=name]", "An");
  for (const name of ["Bao", "Cai", "Dan"]) await post(await site.visitor(), path, { action: "join", name });
  await shows(page, '[data-player="Dan"]');
  await page.keyboard.type("n\n");
  await shows(page, '[data-player="Ann"]');
  await post(coach, path, { action: "start" });
  await isSeated(page, 1);
  for (const board of [1, 2]) await post(coach, path, { action: "result", board, result: "draw" });
  await enter(page, `${page.url()}?ply=0`);
  await post(coach, path, { action: "start" });
  await isSeated(page, 2);
});
