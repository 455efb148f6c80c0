// Boards and moves that several tests use, and ways to read a board in any engine.
import { shows } from "./wait.js";

/** Mines at 0, 18 and 24. Cell 6 is a 1, and cell 4 opens a wide area. */
export const FIELD = "*....\n.....\n.....\n...*.\n....*";

/** An expert board, with a cell that opens a wide area, and its mines and numbers away from that area. */
export const EXPERT = (() => {
  const cells = Array.from({ length: 480 }, (_, number) => number);
  const mines = cells.filter((number) => number % 30 >= 9 && (number * 7 + Math.floor(number / 30) * 3) % 10 < 3).slice(0, 99);
  const layout = cells.map((number) => (mines.includes(number) ? "*" : ".") + (number % 30 === 29 ? "\n" : "")).join("");
  const numbers = cells.filter((number) => number % 30 > 12 && !mines.includes(number) && mines.includes(number - 1));
  return { layout, opening: 0, mines, numbers };
})();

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

/** Opens one cell after another, on a board with too many mines to survive that. */
export async function lose(page) {
  for (let moves = 1; await page.isVisible('#board[data-status="playing"]'); moves++) {
    await page.click('#board [data-state="hidden"] >> nth=0');
    await hasMoves(page, moves);
  }
}
