// Keeps a second tap from pressing what has taken the place of the first one's button.
import { on, one, onSwap } from "./dom.js";

/** @type {{control: HTMLElement, x: number, y: number, at: number} | null} */
let tap = null;
let shielded = 0;

on("click", ({ target, detail, clientX: x, clientY: y }) => {
  if (target.id === "shield") return;
  const control = detail && target.closest("main button, #replaying a");
  tap = control ? { control, x, y, at: Date.now() } : null;
  setTimeout(shieldTap);
});

/** Covers the place of a tap for a moment, if a second tap there would mean something else. */
function shieldTap() {
  const shield = one("#shield");
  if (!shield || !tap || Date.now() - tap.at > 3e3) return;
  const { control, x, y } = tap;
  if (!control.contains(document.elementFromPoint(x, y))) tap = null;
  else if (!control.matches("[data-once]")) return;
  shield.style.translate = `${x}px ${y}px`;
  shield.togglePopover(true);
  clearTimeout(shielded);
  shielded = setTimeout(() => shield.togglePopover(false), 500);
}
onSwap(shieldTap);
