// Boards and moves that several tests use, and ways to read a board in any engine.
import { shows } from "./wait.js";

/** Mines at 0, 18 and 24. Cell 6 is a 1, and cell 4 opens a wide area. */
export const FIELD = "*....\n.....\n.....\n...*.\n....*";

/** Red mates with two cannons. */
export const MATE = ["h2e2", "a6a5", "e2e6", "i6i5", "b2b4", "g6g5", "b4e4"];

export const cell = (number) => `#c${number}`;

/** The cell of a Xiangqi point such as "e2". */
export const point = (name) => cell((9 - name[1]) * 9 + "abcdefghi".indexOf(name[0]));

export function board(page) {
  return page.evaluate(() => [...document.querySelectorAll("#board button")].map((cell) => cell.dataset.state ?? ""));
}

export function link(page, name) {
  return page.evaluate((name) => document.querySelector(`#${name}-link`).getAttribute("href"), name);
}

export function hasMoves(page, count) {
  return shows(page, `#board[data-moves="${count}"]`);
}

/** Makes a Xiangqi move by two clicks, once it is this page's turn. */
export async function move(page, iccs) {
  const [from, to] = [point(iccs.slice(0, 2)), point(iccs.slice(2))];
  await shows(page, `${from}[data-movable]`);
  await page.click(from);
  await shows(page, `${to}[data-target]`);
  await page.click(to);
  await shows(page, `${from}:not([data-state])`);
}

/** The pages take turns. One page plays both sides. */
export async function moves(pages, list) {
  for (const [ply, iccs] of list.entries()) await move(pages[ply % pages.length], iccs);
}
