// Makes the board one tab stop, and keeps the focus through a swap.
import { all, cellOf, on, one, onSwap } from "./dom.js";

let tabStop = (cellOf(one(":target")) ?? one("#board button"))?.id;
/** @type {Element | null} */
let focused = null;

/** @param {ParentNode} root */
function rove(root) {
  for (const cell of all("[name=cell]", root)) {
    cell.setAttribute("tabindex", cell.id === tabStop ? "0" : "-1");
  }
}
rove(document);

on("focusin", ({ target }) => {
  if (!cellOf(target)) return;
  one(`#${tabStop}`)?.setAttribute("tabindex", "-1");
  target.setAttribute("tabindex", "0");
  tabStop = target.id;
});

on("htmx:before:swap", ({ detail: { tasks } }) => {
  // A list of moves has the focus as a whole, since its moves come and go.
  focused = one("#move-list:focus-within") ?? document.activeElement;
  for (const { fragment } of tasks) rove(fragment);
});

onSwap(() => {
  // The focused element may have been moved, or be gone.
  if (focused && focused !== document.activeElement) {
    (document.getElementById(focused.id) ?? one(`#${tabStop}`))?.focus({ preventScroll: true });
  }
  focused = null;
});
