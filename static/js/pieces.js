// Xiangqi by mouse and finger: dragging a piece, and a doubled tap.
import { send } from "./clicks.js";
import { cellOf, on } from "./dom.js";
import { held, selectAloud, targetsOf } from "./selection.js";
import { sent, shift } from "./slides.js";

/** @type {{cell: HTMLButtonElement | null, x: number, y: number} | null} */
let drag = null;
let dragged = false;
/** The target of the last click, if it made a move or a premove. @type {any} */
let aimed;
let aimedAt = 0;

function drop() {
  if (dragged && drag?.cell !== sent) shift(drag?.cell);
  drag = null;
}

on("pointerdown", ({ target, button, clientX: x, clientY: y }) => {
  drop();
  dragged = false;
  const cell = cellOf(target);
  if (!button && targetsOf(cell)) drag = { cell, x, y };
});

on("pointermove", ({ clientX, clientY }) => {
  if (!drag) return;
  const [x, y] = [clientX - drag.x, clientY - drag.y];
  if (!dragged && Math.hypot(x, y) < 10) return;
  if (!dragged) selectAloud(drag.cell);
  dragged = true;
  // It may have been captured meanwhile.
  if (drag.cell === held) shift(held, x, y, true);
  else drop();
});

on("pointercancel", drop);
on("pointerup", ({ clientX, clientY }) => {
  const target = cellOf(document.elementFromPoint(clientX, clientY));
  if (drag && dragged && target && target !== drag.cell) send(target);
  drop();
});

on("click", (event) => {
  const cell = cellOf(event.target);
  // A second tap would cancel the premove, or pick up the piece that has just moved. iOS does not count taps.
  const doubled = cell === aimed && (event.detail > 1 || (held && Date.now() - aimedAt < 300));
  if (cell && event.detail && (dragged || doubled)) event.preventDefault();
  aimed = cell?.dataset.target && cell;
  aimedAt = Date.now();
});
