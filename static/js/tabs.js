// Turns to the tab that the game calls for, and signals chat that is out of sight.
import { on, one, onSwap } from "./dom.js";

/** @type {(selector: string) => any} */
const field = one;
let calledTab = field("#game")?.dataset.tab;

function update() {
  if (!calledTab) return;
  const { tab } = field("#game").dataset;
  if (tab !== calledTab) {
    calledTab = tab;
    // Nobody is taken from a line that they are writing.
    if (!one("#say :focus")) field(`#tab-${tab}`).checked = true;
    one(".qr:popover-open")?.hidePopover();
    scrollTo(0, 0);
  }
  const lines = one("#lines");
  const said = Number(lines?.dataset.said ?? 0);
  const read = field("#read");
  if (lines?.offsetParent || said < read.value) read.value = said;
  document.body.classList.toggle("unread", said > read.value);
}
onSwap(update);
on("change", update);
