// Turns to the tab that the game calls for, and signals chat that is out of sight.
import { on, one, onSwap } from "./dom.js";

let lastTab = one("#game")?.dataset.tab;

function update() {
  if (!lastTab) return;
  const tab = one("#game")?.dataset.tab;
  if (tab !== lastTab) {
    lastTab = tab;
    // Nobody is taken from a line that they are writing.
    if (!one("#say :focus")) /** @type {any} */ (one(`#tab-${tab}`)).checked = true;
    one(".qr:popover-open")?.hidePopover();
    scrollTo(0, 0);
  }
  const lines = one("#lines");
  const said = Number(lines?.dataset.said ?? 0);
  /** @type {any} */
  const read = one("#read");
  if (lines?.offsetParent || said < read.value) read.value = said;
  document.body.classList.toggle("unread", said > read.value);
}
onSwap(update);
on("change", update);
