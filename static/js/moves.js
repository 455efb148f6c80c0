// When another board is shown: its sound, and its result and its move in view.
import { on, one, onSwap } from "./dom.js";
import { sound } from "./sounds.js";

let lastShown = "";

onSwap(() => {
  const { cue = "", plies } = one("#game")?.dataset ?? {};
  const { moves, status } = one("#board")?.dataset ?? {};
  const shown = `${status} ${plies} ${moves}`;
  if (lastShown === shown) return;
  // The end is told at an earlier position too.
  const result = cue === "end" || !lastShown.startsWith(`${status} `) ? one(".result") : null;
  if (lastShown) {
    sound(result ? "end" : cue);
    result?.scrollIntoView({ block: "nearest" });
  }
  lastShown = shown;
  scrollToMove();
});

function scrollToMove() {
  const list = one("#move-list");
  const current = one("#move-list [aria-current]");
  // A phone's list may have room for just one line above the move.
  if (list && current) list.scrollTop += current.getBoundingClientRect().top - list.getBoundingClientRect().top - 30;
}
// The list cannot be scrolled until its tab is open.
on("change", scrollToMove);
