// Goes to the position that the steps, the slider, the move list or the graph ask for.
// Steps add up in the slider, and only the latest position is fetched.
import { on, one, onSwap } from "./dom.js";

const slider = () => /** @type {HTMLInputElement} */ (one("#ply"));

/** The ply that is wanted, until the page shows it. @type {string | null} */
let wantedPly = null;
/** Its address, until the request leaves the queue that it shares with the clicks. */
let wantedQuery = "";

/** @type {(ply: string | number, play?: boolean) => void} */
function seek(ply, play) {
  const queued = wantedQuery;
  slider().value = ply === "last" ? slider().max : `${ply}`;
  wantedPly = slider().value;
  // The game may have gone on by the time that its end is asked for.
  wantedQuery = `${one("#to-last")?.getAttribute("href")}${play ? "&play=1" : ""}`;
  if (wantedPly !== slider().max) wantedQuery = wantedQuery.replace("last", wantedPly);
  if (!queued) slider().form?.requestSubmit();
}

/** @param {number} plies */
export function step(plies) {
  if (!slider()) return;
  const before = slider().value;
  slider().value = `${Number(before) + plies}`;
  if (slider().value !== before) seek(slider().value);
}

on("click", (event) => {
  const link = event.target.closest("#replay a, #replaying a, #record a");
  const [, ply, play] = link?.getAttribute("href").match(/ply=(\w+)(&play)?/) ?? [];
  if (!ply || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.rel) step(link.rel === "next" ? 1 : -1);
  else seek((link.id === "to-play" && wantedPly) || ply, play);
});

on("input", ({ target }) => {
  if (target.id === "ply") seek(target.value);
  if (target.id === "speed" && one("#playback")) seek(slider().value, true);
});
on("finished", () => seek("last"));

on("htmx:before:request", ({ detail: { ctx } }) => {
  if (ctx.sourceElement.id !== "seek") return;
  // The board stands still from now, and not from when the answer comes.
  one("#playback")?.remove();
  ctx.request.action = wantedQuery || ctx.request.action;
  wantedQuery = "";
});

function placeSlider() {
  if (slider()) slider().value = wantedPly ?? slider().defaultValue;
}
onSwap(placeSlider);

on("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx.sourceElement.id === "seek" && !wantedQuery) wantedPly = null;
  placeSlider();
});
