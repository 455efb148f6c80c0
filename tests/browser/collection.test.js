// A file of many games: its progress bar, its list and its opening explorer.
import assert from "node:assert/strict";
import axe from "axe-core";
import { PHONE, post, test } from "./support/chromium.js";
import { cell, hasMoves } from "./support/games.js";
import { shows } from "./support/wait.js";

const CLUB = `[Event "五羊杯"] [Red "胡榮華"] [Black "Lü Qin"]\n1. b2e2 h9g7 2. h0g2 i9h9 1-0\n
[Event "Club night"] [Red "Bao"] [Black "Ann"]\n1. h0g2 h9g7 2. b2e2 g6g5 0-1\n
[Event "Club night"] [Red "Broken"]\n1. h2e2 zz9 *\n\n`;

const found = (page, count) => page.waitForSelector(`#games[data-count="${count}"]`);

async function openList(page, file = CLUB) {
  await page.goto(`${await post(page, "/xiangqi/import", { text: file })}/games`);
  return page;
}

for (const javaScriptEnabled of [true, false]) {
  test(`a long import shows a progress bar, and then its list: script ${javaScriptEnabled}`, async (site) => {
    const page = await site.visitor({ javaScriptEnabled });
    const file = `[Red "Ann"]\n${"h0g2 h9g7 g2h0 g7h9 ".repeat(8)}1-0\n\n`.repeat(8000);
    const bars = [];
    page.on("response", async (answer) => bars.push((await answer.text().catch(() => "")).includes("<progress")));
    await page.goto("/xiangqi/import");
    await page.setInputFiles("[type=file]", { name: "club.pgn", mimeType: "text/plain", buffer: Buffer.from(file) });
    await page.click('[action$="import"] button');
    await found(page, 8000);
    assert.ok(bars.includes(true));
  });
}

test("the keyboard searches, explores, and opens a game at the position", async (site) => {
  const page = await openList(await site.visitor());
  await page.fill("[name=q][type=search]", "club");
  await page.keyboard.press("Enter");
  await found(page, 2);
  await page.press("#explore", "Enter");
  await page.press("[data-move=h0g2]", "Enter");
  await shows(page, "[data-move=h9g7]:focus");
  await page.keyboard.press("Enter");
  await shows(page, "[data-move=b2e2]:focus");
  await page.press("#games li button", "Enter");
  await hasMoves(page, 2);
});

test("on a phone with no script, the board and the next moves share the screen, and take taps", async (site) => {
  const page = await openList(await site.visitor({ ...PHONE, javaScriptEnabled: false }));
  await page.tap("#explore");
  await page.tap(cell(64));
  await page.tap(`${cell(67)}[data-target]`);
  await found(page, 1);
  for (const part of ["#board", "[data-move=h9g7]"]) {
    const { x, y, width, height } = await page.locator(part).boundingBox();
    assert.ok(x >= 0 && y >= 0 && x + width <= 360 && y + height <= 640, part);
  }
});

for (const [look, options] of [
  ["light, on a desktop, in English", {}],
  ["dark, on a phone, in Chinese", { colorScheme: "dark", locale: "zh-CN", ...PHONE }],
]) {
  test(`the list and the explorer pass axe-core: ${look}`, async (site) => {
    const page = await openList(await site.visitor(options), CLUB.repeat(30));
    for (const query of ["", "?moves=b2e2", "?fen=9"]) {
      await page.goto(new URL(page.url()).pathname + query);
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
      assert.deepEqual(violations.map(({ id, nodes }) => `${id} at ${nodes[0].target}`), [], query);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    }
  });
}
