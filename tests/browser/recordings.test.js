// Minesweeper replays from other programs.
import assert from "node:assert/strict";
import { PHONE, test } from "./support/chromium.js";
import { FIELD, hasMoves } from "./support/games.js";
import { isLive, shows } from "./support/wait.js";

const RAWVF = `Player: Ann\nBoard:\n${FIELD.replaceAll(".", "0")}\nEvents:\n0 lr (72 8)\n0.4 rc (8 8)\n0.5 rr (8 8)\n1.5 lr (56 56)`;

test("a replay's file plays back in its own time, and its analysis leads to the guess", async (site) => {
  const page = await site.visitor(PHONE);
  await page.goto("/mines/import");
  await page.setInputFiles("[name=file]", { name: "game.rawvf", mimeType: "text/plain", buffer: Buffer.from(RAWVF) });
  await page.click("form[action='/mines/import'] button");
  await page.waitForSelector("#recorded");
  await isLive(page);
  const began = Date.now();
  await page.click("#to-play");
  await shows(page, "#replaying");
  await shows(page, '[data-state="hit"]');
  assert.ok(Date.now() - began >= 1400);
  await page.click("#analysis-link");
  assert.match(await page.getAttribute("#guesses [data-hit] a >> nth=0", "href"), /ply=3$/);
  await page.click("#guesses [data-hit] a >> nth=1");
  await hasMoves(page, 2);
});
