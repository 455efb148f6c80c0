// Minesweeper by mouse and finger: held cells, flags and chords.
import { send } from "./clicks.js";
import { all, cellOf, on, one, onSwap } from "./dom.js";

export const canFlag = () => one("#mode");

// A flag says which way it goes, so that two of them do not cancel.
on("htmx:config:request", ({ detail: { ctx } }) => {
  const { submitter, body } = ctx.request;
  if (!body.has("flagged")) return;
  body.delete("flagged");
  if (body.has("flag") || body.get("mode") === "flag") body.set("set", submitter.dataset.state === "flag" ? "off" : "on");
});

/** Where the left button or a finger went down.
 * @type {{cell: HTMLButtonElement, x: number, y: number, timer: number} | null} */
let press = null;
// Set once a press has been sent in another way, to swallow the click that follows it.
/** @type {unknown} */
let preventClick = false;
/** @type {unknown} */
let chording = false;
/** The cell under the pointer. @type {any} */
let pointed;

/** Marks the held cell, and around a chord its neighbours. The style sheet sinks the hidden ones. */
function sink() {
  for (const cell of all("[data-held]")) cell.removeAttribute("data-held");
  if (!pointed || !(press || chording)) return;
  const { cellIndex, parentNode: row } = pointed.parentNode;
  const reach = chording || Number(pointed.dataset.state) ? [-1, 0, 1] : [0];
  for (const down of reach) {
    for (const across of reach) row.parentNode.rows[row.rowIndex + down]?.cells[cellIndex + across]?.firstChild.setAttribute("data-held", "");
  }
}
onSwap(sink);

function release() {
  clearTimeout(press?.timer);
  press = null;
  sink();
}

on("pointerdown", ({ target, button, pointerType, clientX: x, clientY: y }) => {
  preventClick = chording = false;
  release();
  const cell = (pointed = cellOf(target));
  if (!cell || button || !canFlag()) return;
  const hold = () => {
    preventClick = true;
    send(cell, "flag");
  };
  // iOS has no contextmenu event, so a long press is timed here.
  press = { cell, x, y, timer: pointerType === "mouse" ? 0 : setTimeout(hold, 380) };
  sink();
});

on("pointermove", ({ target, clientX, clientY }) => {
  if (press && Math.hypot(clientX - press.x, clientY - press.y) >= 10) clearTimeout(press.timer);
  pointed = cellOf(target);
  sink();
});
on("pointercancel", release);
// A mouse's press lasts until mouseup, which comes after this.
on("pointerup", () => press?.timer && release());

on("mousedown", (event) => {
  chording = canFlag() && cellOf(event.target) && (event.button === 1 || event.buttons === 3);
  if (chording) event.preventDefault();
  sink();
});

on("mouseup", ({ target }) => {
  const cell = cellOf(target);
  // The browser clicks a cell only if the button went down on it too.
  if (cell && (chording || (press && press.cell !== cell))) send(cell, chording ? "chord" : "cell");
  preventClick ||= chording;
  chording = false;
  release();
});

on("contextmenu", (event) => {
  const cell = cellOf(event.target);
  if (!cell || !canFlag()) return;
  event.preventDefault();
  if (!preventClick && !chording) send(cell, "flag");
  preventClick ||= press;
  release();
});

on("click", (event) => {
  if (preventClick && event.detail && cellOf(event.target)) event.preventDefault();
});
