// Everything can be done with JavaScript off.
import assert from "node:assert/strict";
import { PHONE, focused, test } from "./support/chromium.js";
import { FIELD, cell, hasMoves, link, move } from "./support/games.js";
import { becomes, says, shows } from "./support/wait.js";

const OFF = { javaScriptEnabled: false };
const refreshes = async (page) => (await page.locator("meta[http-equiv=refresh]").count()) > 0;

test("Lights Out is started, won and replayed", async (site) => {
  const page = await site.open("/", OFF);
  await page.click(".card.lights .primary");
  await page.fill("[name=size]", "2");
  await page.click("#setup button:text('New game')");
  await shows(page, '#board[data-dark="4"]');
  for (const number of [0, 1, 2, 3]) {
    await page.click(cell(number));
    await hasMoves(page, number + 1);
  }
  await says(page, "#status", /You win/);
  for (const [button, ply] of [["first", 0], ["next", 1], ["play", 4], ["previous", 3]]) {
    await page.click(`#to-${button}`);
    await hasMoves(page, ply);
  }
});

test("the switch flags, and stays as it was set", async (site) => {
  const page = await site.start("/mines", { board: FIELD }, OFF);
  await page.check("#mode [value=flag]");
  for (const number of [0, 18]) {
    await page.click(cell(number));
    await shows(page, `${cell(number)}[data-state="flag"]`);
  }
  await page.check("#mode [value=dig]");
  await page.click(cell(6));
  await shows(page, `${cell(6)}[data-state="1"]`);
  assert.equal(await page.locator("button:is([data-copy], #mute):visible").count(), 0);
  await page.click("[popovertarget=rules] >> nth=0");
  assert.ok(await page.isVisible("#rules"));
});

test("after a move the cell is in view and has the focus", async (site) => {
  const page = await site.start("/mines", { rows: 50, cols: 50, mines: 500 }, { ...OFF, ...PHONE });
  const far = cell(45 * 50 + 45);
  await page.click(far);
  await hasMoves(page, 1);
  await becomes(() => focused(page), far);
  const isOnTop = (cell) => {
    const { x, y, width, height } = cell.getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height / 2) === cell;
  };
  assert.ok(await page.locator(far).evaluate(isOnTop));
});

test("two people join, move, offer, chat and resign, on pages that refresh while they wait", async (site) => {
  const red = await site.open("/", OFF);
  await red.click(".card.xiangqi .primary");
  await shows(red, "#play-link");
  const black = await site.open(await link(red, "play"), OFF);
  assert.ok(!(await refreshes(black)), "a name is being typed");
  await black.fill("#join [name=name]", "Bo");
  await black.click("#join button");
  await says(red, "#seat-black", /Bo/);
  assert.ok(!(await refreshes(red)), "it is Red's turn");

  await red.fill("#say input", "Good luck");
  await red.keyboard.press("Enter");
  await says(black, "#lines", /Good luck/);
  await red.click("#do-draw");
  await black.click("#do-decline");
  await says(black, "#status", /declined/);
  await move(red, "h2e2");
  await hasMoves(black, 1);
  await black.click("#ask-resign");
  await black.click("#do-resign");
  await says(red, "#status", /Black resigned/);
});

test("a page that refreshes has no field, and its pause link gives one on which typing is safe", async (site) => {
  const [red, black] = await site.match({}, OFF);
  assert.ok(await refreshes(black));
  assert.equal(await black.locator("input:not([type=range]):visible, textarea:visible").count(), 0);
  await black.click("#refresh a");
  await black.fill("#say input", "Take your time");
  assert.ok(!(await refreshes(black)));
  await black.click("#say button");
  await says(black, "#lines", /Take your time/);
  await red.click("#refresh a");
  await says(red, "#lines", /Take your time/);
});

test("a watcher follows", async (site) => {
  const player = await site.start("/lights", {}, OFF);
  const watcher = await site.open(await link(player, "watch"), OFF);
  await player.click(cell(0));
  await hasMoves(watcher, 1);
});

test("a record and a board are imported, and a refused one keeps its text", async (site) => {
  const page = await site.open("/", OFF);
  const form = 'form[action="/xiangqi/import"]';
  await page.click(`details:has(${form}) summary`);
  await page.fill(`${form} textarea`, "1. h2e2 h9h1");
  await page.click(`${form} button`);
  await says(page, "#message", /h9h1/);
  assert.equal(await page.inputValue(`${form} textarea`), "1. h2e2 h9h1");
  await page.fill(`${form} textarea`, "1. h2e2 h9g7");
  await page.click(`${form} button`);
  await shows(page, '#board[data-status="record"]');

  await page.goto("/");
  const upload = 'form[action="/mines/import"]';
  await page.click(`details:has(${upload}) summary`);
  await page.setInputFiles(`${upload} [type=file]`, { name: "board.txt", mimeType: "text/plain", buffer: Buffer.from(FIELD) });
  await page.click(`${upload} button`);
  await shows(page, '#board[data-mines-left="3"]');
});
