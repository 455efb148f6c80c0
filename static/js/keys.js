// The keyboard.
import { send } from "./clicks.js";
import { cellOf, on, one } from "./dom.js";
import { canFlag } from "./mines.js";

on("keydown", (event) => {
  const { key, target } = event;
  if (event.altKey || event.ctrlKey || event.metaKey || target.closest("[popover]")) return;
  const cell = cellOf(target);
  const across = Number(key === "ArrowRight") - Number(key === "ArrowLeft");
  const down = Number(key === "ArrowDown") - Number(key === "ArrowUp");
  if (key === "F2") {
    if (!event.repeat) one("[aria-keyshortcuts=F2]")?.click();
  } else if (across && (!cell || one("#replaying")) && !target.closest("input, select, textarea")) {
    one(`#to-${across > 0 ? "next" : "previous"}:not([aria-disabled])`)?.click();
  } else if (cell && (across || down)) {
    const row = target.closest("table").rows[target.closest("tr").rowIndex + down];
    row?.cells[target.parentNode.cellIndex + across]?.firstChild.focus();
  } else if (cell && key.toLowerCase() === "f" && canFlag()) {
    if (!event.repeat) send(cell, "flag");
  } else return;
  event.preventDefault();
});
