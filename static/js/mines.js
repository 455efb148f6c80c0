// Minesweeper by mouse and finger: flags and chords.
import { send } from "./clicks.js";
import { cellOf, on, one } from "./dom.js";

export const canFlag = () => Boolean(one("#mode"));

// A flag says which way it goes, so that two of them do not cancel.
on("htmx:config:request", ({ detail: { ctx } }) => {
  const { submitter, body } = ctx.request;
  if (!body.has("flagged")) return;
  body.delete("flagged");
  if (body.has("flag") || body.get("mode") === "flag") body.set("set", submitter.dataset.state === "flag" ? "off" : "on");
});

/** @type {{x: number, y: number, timer: number} | null} */
let press = null;
// Set once a press has been sent in another way, to swallow the click that follows it.
let spent = false;
let chording = false;

function release() {
  clearTimeout(press?.timer);
  press = null;
}

on("pointerdown", ({ target, button, pointerType, clientX: x, clientY: y }) => {
  spent = false;
  release();
  const cell = cellOf(target);
  if (!cell || button || !canFlag()) return;
  const hold = () => {
    spent = true;
    send(cell, "flag");
  };
  // iOS has no contextmenu event, so a long press is timed here.
  press = { x, y, timer: pointerType === "mouse" ? 0 : setTimeout(hold, 380) };
});

on("pointermove", ({ clientX, clientY }) => {
  if (press && Math.hypot(clientX - press.x, clientY - press.y) >= 10) clearTimeout(press.timer);
});
on("pointercancel", release);
on("pointerup", release);

on("mousedown", (event) => {
  chording = canFlag() && Boolean(cellOf(event.target)) && (event.button === 1 || event.buttons === 3);
  if (chording) event.preventDefault();
});

on("mouseup", ({ target }) => {
  const cell = cellOf(target);
  if (chording && cell) send(cell, "chord");
  spent ||= chording;
  chording = false;
});

on("contextmenu", (event) => {
  const cell = cellOf(event.target);
  if (!cell || !canFlag()) return;
  event.preventDefault();
  if (!spent && !chording) send(cell, "flag");
  spent ||= Boolean(press);
  release();
});

on("click", (event) => {
  if (spent && event.detail && cellOf(event.target)) event.preventDefault();
});
