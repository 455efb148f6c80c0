import assert from "node:assert/strict";
import { focused, holdMoves, postedMoves, test } from "./support/chromium.js";
import { FIELD, MATE, cell, hasMoves, moves } from "./support/games.js";
import { becomes, isLive, says, shows } from "./support/wait.js";

async function lightsAfter(site, presses) {
  const page = await site.start("/lights");
  for (let number = 0; number < presses; number++) await page.click(cell(number));
  await hasMoves(page, presses);
  return page;
}

test("the replay's buttons step through a game, and back to a live board that takes clicks", async (site) => {
  const page = await lightsAfter(site, 3);
  for (const [button, ply] of [["previous", 2], ["first", 0], ["next", 1]]) {
    await page.click(`#to-${button}`);
    await hasMoves(page, ply);
    assert.equal(await focused(page), `#to-${button}`);
  }
  await page.reload();
  await hasMoves(page, 1);

  const path = new URL(page.url()).pathname;
  await site.server.post(`${path}/move`, { cell: 50 });
  await page.click("#to-last");
  await hasMoves(page, 4);
  await page.click(cell(7));
  await hasMoves(page, 5);
  await site.server.post(`${path}/move`, { cell: 60 });
  await hasMoves(page, 6);
});

test("the arrow keys step through a replay", async (site) => {
  const page = await lightsAfter(site, 2);
  await page.click("#status h2");
  for (const [key, ply] of [["ArrowLeft", 1], ["ArrowLeft", 0], ["ArrowRight", 1], ["ArrowRight", 2]]) {
    await page.keyboard.press(key);
    await hasMoves(page, ply);
  }
  await isLive(page);
});

test("a replay plays through to the live board, and can be paused", async (site) => {
  const page = await lightsAfter(site, 8);
  await page.click("#to-play");
  await shows(page, "#replay:has([hx-trigger]) #to-first:not([aria-disabled])");
  await page.click("#to-play");
  await shows(page, "#replay:not(:has([hx-trigger]))");
  await shows(page, "#replaying");
  await page.click("#to-play");
  await hasMoves(page, 8);
  await isLive(page);
});

test("a click on an earlier position makes no move", async (site) => {
  const page = await site.start("/mines", { board: FIELD });
  await page.click(cell(6));
  await hasMoves(page, 1);
  await page.click("#to-first");
  await hasMoves(page, 0);
  const posted = postedMoves(page);
  await page.click(cell(0));
  await page.click(cell(1), { button: "right" });
  await page.click("#to-last");
  await shows(page, '#board[data-moves="1"][data-status="playing"]');
  assert.deepEqual(posted, []);
});

test("a replay step drops no click that is still waiting", async (site) => {
  const page = await lightsAfter(site, 1);
  const release = await holdMoves(page);
  const posted = postedMoves(page);
  for (const number of [10, 20, 30]) await page.click(cell(number));
  await page.click("#to-first");
  release();
  await becomes(() => posted, ["cell=10", "cell=20", "cell=30"]);
});

test("Xiangqi's move list leads to a position, and play goes on from there", async (site) => {
  const page = await site.start("/xiangqi", { side: "both" });
  await moves([page], MATE);
  await page.click("#move-list a >> nth=1");
  await hasMoves(page, 2);
  await says(page, "#move-list [aria-current]", /P1\+1/);
  const [position] = (await page.getAttribute("#board", "data-fen")).split(" ");
  await page.click("#play-on button");
  await shows(page, `#board[data-status="playing"][data-moves="0"][data-fen^="${position}"]`);
});
