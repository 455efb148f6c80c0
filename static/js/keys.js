// The keyboard.
import { send } from "./clicks.js";
import { cellOf, on, one } from "./dom.js";
import { canFlag } from "./mines.js";
import { step } from "./replay.js";

/** Whether the mouse was used last, so that Minesweeper's keys act under it. */
let byMouse = false;
for (const name of ["pointermove", "pointerdown"]) on(name, ({ pointerType }) => (byMouse = pointerType === "mouse"));
on("focusin", ({ target }) => (byMouse &&= target.matches(":hover")));

on("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || target.closest("[popover]")) return;
  const cell = cellOf(target);
  const button = one(`[aria-keyshortcuts="${event.code}"]`);
  if (!button) byMouse &&= /^( |f|Shift)$/i.test(key);
  const aimed = byMouse ? cellOf(one("#board button:hover")) : cell;
  const across = Number(key === "ArrowRight") - Number(key === "ArrowLeft");
  const down = Number(key === "ArrowDown") - Number(key === "ArrowUp");
  if (key === "F2") {
    if (!event.repeat) button?.click();
  } else if (button && (!cell || byMouse) && !target.closest("input, select, textarea")) {
    // On a board that was reached by keyboard, the arrows go from cell to cell instead.
    button.click();
  } else if (across && (!cell || one("#replaying")) && !target.closest("input, select, textarea")) {
    step(across);
  } else if (down && target.closest("#move-list")) {
    step(2 * down);
  } else if (cell && (across || down)) {
    const row = target.closest("table").rows[target.closest("tr").rowIndex + down];
    row?.cells[target.closest("td").cellIndex + across]?.firstChild.focus();
  } else if (canFlag() && (cell || aimed) && (/^f$/i.test(key) || (byMouse && key === " ")) && !target.matches(":read-write, select")) {
    if (aimed && !event.repeat) send(aimed, key === " " && Number(aimed.dataset.state) ? "chord" : "flag");
  } else return;
  event.preventDefault();
});
