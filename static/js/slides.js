// Slides a Xiangqi piece from point to point. The style sheet says how fast, if at all.
import { on, one, onSwap } from "./dom.js";

/** The plies on the board. */
export let plies = NaN;
/** How many of them the last swap added. */
export let added = 0;
/** The cell of a piece that is shown on its target while its move is on the way. @type {any} */
export let sent;
/** From and to, of the last move. @type {any[]} */
let ends = [];

/** Draws a cell's piece away from its point, or with no distance puts it back.
 * @type {(cell: any, x?: number, y?: number, atOnce?: boolean) => void} */
export function shift(cell, x, y, atOnce) {
  const piece = cell?.firstChild;
  if (x === undefined) return piece?.removeAttribute("style");
  // This lasts until it is put back, so a piece that was dragged does not slide as well.
  if (atOnce) piece.style.transition = "none";
  piece.style.translate = `${x}px ${y}px`;
}

/** @type {(cell: any, over: any, atOnce?: boolean) => void} */
function shiftTo(cell, over, atOnce) {
  const from = cell.getBoundingClientRect();
  const to = over.getBoundingClientRect();
  shift(cell, to.x - from.x, to.y - from.y, atOnce);
}

/** @type {(from: HTMLElement, to: HTMLElement) => void} */
export const showSent = (from, to) => shiftTo((sent = from), to);

function putBack() {
  shift(sent);
  sent = null;
}
on("htmx:finally:request", ({ detail: { ctx } }) => ctx.response?.status < 400 || putBack());

onSwap(() => {
  const moves = Number(one("#board")?.dataset.moves);
  const before = ends;
  added = moves - plies;
  plies = moves;
  ends = [one("[data-last]:not([data-state])"), one("[data-last][data-state]")];
  const [from, to] = added === -1 ? before.reverse() : added > 0 && ends[0] !== sent ? ends : [];
  if (added || !one("[data-targets]") || one("#try")) putBack();
  if (!from || !to?.firstChild) return;
  shiftTo(to, from, true);
  // Measuring makes the browser take that as the start.
  to.getBoundingClientRect();
  shift(to);
});
