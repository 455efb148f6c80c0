// Screens 360 pixels wide.
import assert from "node:assert/strict";
import { PHONE, start, test } from "./support/chromium.js";
import { MATE, moves } from "./support/games.js";
import { tour } from "./support/tour.js";
import { becomes } from "./support/wait.js";

const { width: WIDTH, height: HEIGHT } = PHONE.viewport;

async function isOnScreen(page, selector) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  return x >= 0 && y >= 0 && x + width <= WIDTH && y + height < HEIGHT + 1;
}

const pans = (page) => page.locator("#frame").evaluate((frame) => frame.scrollWidth > frame.clientWidth || frame.scrollHeight > frame.clientHeight);

for (const locale of ["en", "zh-CN"]) {
  test(`no page scrolls sideways, in ${locale}`, async (site) => {
    const page = await site.visitor({ ...PHONE, locale });
    const wide = [];
    for await (const name of tour(page, site)) {
      const overflows = (width) =>
        document.documentElement.scrollWidth > width ||
        [...document.querySelectorAll(":popover-open")].some((popup) => popup.scrollWidth > popup.clientWidth);
      if (await page.evaluate(overflows, WIDTH)) wide.push(name);
    }
    assert.deepEqual(wide, []);
  });
}

test("Xiangqi, beginner Minesweeper and the default Lights Out fit whole", async (site) => {
  const page = await site.visitor(PHONE);
  for (const game of ["/xiangqi", "/mines", "/lights"]) {
    await start(page, game);
    assert.ok((await isOnScreen(page, "#board")) && !(await pans(page)), game);
  }
});

test("an offer and the result come into view", async (site) => {
  const [red, black] = await site.match({}, PHONE);
  await red.click("#do-draw");
  await becomes(() => isOnScreen(black, "#do-decline"), true);
  await moves([red, black], MATE);
  await becomes(() => isOnScreen(black, ".result"), true);
});

test("larger boards pan in their frame, with cells of 24 pixels and the counters in reach", async (site) => {
  const page = await site.visitor(PHONE);
  for (const [game, fields] of [["/mines", { level: "expert" }], ["/mines", { rows: 50, cols: 50, mines: 500 }], ["/lights", { size: 14 }]]) {
    await start(page, game, fields);
    const last = page.locator("#board button").last();
    await last.scrollIntoViewIfNeeded();
    const { width, height } = await last.boundingBox();
    assert.ok(Math.min(width, height) >= 24, `${game} has cells of ${width} by ${height}`);
    for (const part of ["#board tr:last-child td:last-child", "#counters"]) assert.ok(await isOnScreen(page, part), `${game}: ${part}`);
    assert.equal(await page.evaluate(() => window.scrollX), 0);
  }
});
