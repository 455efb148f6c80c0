// Dragging a Xiangqi piece.
import { send } from "./clicks.js";
import { cellOf, on, one } from "./dom.js";

/** @type {{cell: HTMLButtonElement, x: number, y: number} | null} */
let grip = null;
let dragged = false;

function drop() {
  if (grip) one(".piece", grip.cell)?.removeAttribute("style");
  grip = null;
}

on("pointerdown", ({ target, button, clientX: x, clientY: y }) => {
  dragged = false;
  drop();
  const cell = cellOf(target);
  if (cell && !button && "movable" in cell.dataset) grip = { cell, x, y };
});

on("pointermove", ({ clientX, clientY }) => {
  if (!grip) return;
  const [x, y] = [clientX - grip.x, clientY - grip.y];
  if (!dragged && Math.hypot(x, y) < 10) return;
  if (!dragged && !grip.cell.matches("[aria-pressed], [data-pending]")) send(grip.cell);
  dragged = true;
  one(".piece", grip.cell)?.style.setProperty("translate", `${x}px ${y}px`);
});

on("pointercancel", drop);
on("pointerup", ({ clientX, clientY }) => {
  const target = cellOf(document.elementFromPoint(clientX, clientY));
  if (grip && dragged && target && target !== grip.cell) send(target);
  drop();
});

on("click", (event) => {
  if (dragged && event.detail && cellOf(event.target)) event.preventDefault();
});
