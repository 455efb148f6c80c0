// Selects a Xiangqi piece, marks the points that the server has listed for it, and sends its move or premove.
import { send } from "./clicks.js";
import { all, cellOf, on, one, onSwap } from "./dom.js";
import { added, plies, sent, showSent } from "./slides.js";

/** The cell of the selected piece. @type {any} */
export let held;
/** The cell that it is to go to when the turn comes. @type {any} */
let premove;
/** Set while the premove is being sent. */
let due = false;

/** Nothing, unless this player may pick up the cell's piece. @type {(cell: any) => number[] | undefined} */
export const targetsOf = (cell) => JSON.parse(one("#board")?.dataset.targets ?? "{}")[cell?.value];
const mayMove = () => !sent && one("[data-your-turn]");

/** Marks the board as the server would, and gives the words for it. With no cell, nothing is selected.
 * @type {(cell?: any, to?: any) => string} */
function select(cell, to) {
  // When a game ends its cells lack a form for a moment, so a move that was begun opens no study.
  const targets = cell?.form && targetsOf(cell);
  held = targets && cell;
  premove = held && to;
  /** @type {any} */
  const label = one("#held");
  for (const point of all("[data-fen] button")) {
    if (point.dataset.target) point.ariaLabel = point.ariaLabel.replace(/,[^,]*$/, "");
    point.removeAttribute("data-target");
    point.ariaPressed = point === held || null;
    point.toggleAttribute("data-premove", point === premove);
    if (!premove && targets?.includes(Number(point.value))) {
      point.dataset.target = mayMove() ? (point.dataset.state ? "capture" : "move") : "later";
      point.ariaLabel += label.dataset[point.dataset.target];
    }
  }
  // A cell's label begins as "h2: red cannon".
  const [place, name = ""] = held?.ariaLabel.split(/: |,/) ?? [];
  label?.replaceChildren(name);
  const values = [name, place, premove ? premove.ariaLabel.slice(0, 2) : targets?.length];
  const words = label?.dataset[premove ? "ready" : held ? (mayMove() ? "selected" : "early") : "none"];
  return words?.replace(/#(.)/g, (/** @type {string} */ _, /** @type {number} */ index) => values[index]);
}

/** @type {(cell?: any, to?: any) => void} */
export function selectAloud(cell, to) {
  /** @type {any} */ (one("#announce")).textContent = select(cell, to);
}

on("htmx:config:request", (event) => {
  const { submitter, body } = event.detail.ctx.request;
  const cell = cellOf(submitter);
  if (cell?.name !== "cell" || !one("[data-targets]")) return;
  const { target } = cell.dataset;
  if (due || (held && mayMove() && !targetsOf(cell))) {
    // A point that is not listed is sent too, for the server to say why.
    body.set("from", held.value);
    if (due) body.set("premove", plies);
    if (target) showSent(held, cell);
    if (target || due) select();
  } else if (held || targetsOf(cell)) {
    event.preventDefault();
    selectAloud(target ? held : cell !== held && cell, target && cell);
  } else if (!one("#board [data-pending]")) {
    // While a move is on its way the list is old, and the server selects: one player may have both seats.
    event.preventDefault();
  }
});

// A takeback or an earlier position ends the selection, and so does the piece's capture.
onSwap(() => {
  const to = premove;
  due = to && added > 0 && mayMove();
  select(!(added < 0) && (held ?? one("#board [aria-pressed]")), !due && to);
  if (due && held) send(to);
  due = false;
});

// A hidden tab gives up its stream, unless a premove waits for the turn.
addEventListener("visibilitychange", (event) => premove && event.stopPropagation(), true);
