// Writes the pictures of the README and the docs into docs/screenshots/.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import UPNG from "upng-js";
import { PHONE, Site, enter, post, start } from "./support/chromium.js";
import { cell, point } from "./support/games.js";
import { chromiumOptions } from "./support/programs.js";
import { shows } from "./support/wait.js";

const FOLDER = join(import.meta.dirname, "../../docs/screenshots");
const DESKTOP = { viewport: { width: 1280, height: 800 } };
const OPENING = "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 c3c4 g6g5 h0h6 h7i7 h6g6 i7i8 b0c2 d9e8".split(" ");

/** With a palette of 256 colours, a picture is much smaller. */
function save(name, png) {
  const picture = UPNG.decode(png);
  writeFileSync(join(FOLDER, name), Buffer.from(UPNG.encode(UPNG.toRGBA8(picture), picture.width, picture.height, 256)));
}

/** The same layout each time, with about one mine in six cells and none near the top left corner. */
function layout(rows, cols) {
  let seed = 7;
  const mark = (row, col) => ((seed = (seed * 48271) % 2147483647) % 6 === 0 && row + col > 5 ? "*" : ".");
  return Array.from({ length: rows }, (_, row) => Array.from({ length: cols }, (_, col) => mark(row, col)).join("")).join("\n");
}

async function lights(page) {
  const path = await post(page, "/lights");
  for (const number of [0, 2, 7, 9, 13, 16, 20, 24, 25, 29, 32, 37, 41, 48, 54]) await post(page, `${path}/move`, { cell: number });
  await enter(page, path);
}

async function mines(page, rows, cols, steps) {
  await start(page, "/mines", { board: layout(rows, cols) });
  const act = (fields) => post(page, `${page.url()}/move`, fields);
  await act({ cell: 0 });
  for (let step = 0; step < steps; step++) {
    await act({ action: "hint" });
    const safe = await page.getAttribute("[data-hint]", "value");
    const proved = await page.locator('.proved-mine[data-state="hidden"]').evaluateAll((cells) => cells.map((cell) => cell.value));
    for (const flag of proved) await act({ flag });
    await act({ cell: safe });
    await shows(page, `${cell(safe)}:not([data-state="hidden"])`);
  }
  await act({ action: "hint" });
  await shows(page, "#hint");
}

async function xiangqi(red, black) {
  await start(red, "/xiangqi", { minutes: 10, increment: 5 });
  await start(black, `${red.url()}/move`, { action: "join" });
  for (const [ply, move] of OPENING.entries()) await post(ply % 2 ? black : red, `${red.url()}/move`, { move });
  await post(black, `${red.url()}/chat`, { text: "The screen horses again!" });
  await shows(red, "#lines p");
  await red.click(point("b2"));
  await shows(red, "[data-target]");
}

async function tournament(page, site) {
  const path = await post(page, "/tournaments", { name: "Friday club evening", clock: "10+5", rounds: 4 });
  const players = new Map();
  for (const name of ["Ann", "Bao", "Cai", "Dan", "Eve", "Fei", "Gil", "Hua"]) {
    players.set(name, await site.visitor());
    await post(players.get(name), path, { action: "join", name });
  }
  await post(page, path, { action: "start" });
  for (const [board, result] of ["red-wins", "draw", "black-wins", "red-wins"].entries()) await post(page, path, { action: "result", board: board + 1, result });
  await post(page, path, { action: "start" });
  await page.goto(path);
  const pairings = await page.$$eval("[data-board]", (rows) => rows.map(({ dataset }) => [dataset.red, dataset.black]));
  for (const [board, names] of pairings.entries()) {
    const pair = names.map((name) => players.get(name));
    await pair[0].goto(path);
    const game = await pair[0].getAttribute("#my-game", "href");
    for (const [ply, move] of OPENING.slice(0, 14 - 3 * board).entries()) await post(pair[ply % 2], `${game}/move`, { move });
  }
  await shows(page, '#wall-4[data-moves="5"]');
}

async function sideBySide(page, shots) {
  const images = shots.map((png) => `<img src="data:image/png;base64,${png.toString("base64")}">`);
  await page.setViewportSize({ width: 1176, height: 688 });
  await page.setContent(`<style>body { display: flex; gap: 24px; margin: 24px; background: #3a342c } img { border-radius: 18px }</style>${images.join("")}`);
  return page.screenshot();
}

const browser = await chromium.launch(chromiumOptions());
const site = new Site(browser);
await site.server.start();
try {
  mkdirSync(FOLDER, { recursive: true });
  const [desktop, phone, friend] = [await site.visitor(DESKTOP), await site.visitor(PHONE), await site.visitor()];
  await mines(desktop, 16, 16, 24);
  save("mines.png", await desktop.screenshot());
  await xiangqi(desktop, friend);
  save("xiangqi.png", await desktop.screenshot());
  await desktop.goto("/");
  save("home.png", await desktop.screenshot());
  await tournament(desktop, site);
  save("tournament.png", await desktop.screenshot());

  const shots = [];
  for (const play of [() => lights(phone), () => mines(phone, 9, 9, 3), () => xiangqi(phone, friend)]) {
    await play();
    shots.push(await phone.screenshot());
  }
  save("phones.png", await sideBySide(await site.visitor(), shots));
} finally {
  await site.close();
  await browser.close();
}
