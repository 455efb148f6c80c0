// Decides whether what the server sent may be swapped in, and asks again if it is not enough.
import { on, one } from "./dom.js";
import { dropStream, hangUp } from "./stream.js";

/** When the page last took a rendering, and so its clock readings. */
export let swapped = Date.now();

/** Names what a rendering shows. @type {(root?: ParentNode) => string | undefined} */
export const digest = (root) => one("#digest", root)?.dataset.digest;

// An update leaves out what the page has already. A form with unsent text stays as it is, with the place that it names.
htmx.registerExtension("kept", {
  htmx_before_morph_node: (old, { newNode }) => !newNode.matches("[data-kept]") && old.comment?.value === old.comment?.defaultValue,
});

// A fragment is the present board, unless a playback sent it. A page that shows an earlier one, or
// whose forms no longer fit the game, is outdated by it, and asks for itself again.
let fragments = 0;
/** @type {unknown} */
let outdated = false;

function catchUp() {
  if (outdated) one("#reload")?.dispatchEvent(new Event("outdated"));
}
on("htmx:sse:after:message", catchUp);

on("htmx:before:request", ({ detail: { ctx } }) => (ctx.fragments = fragments));

on("htmx:finally:request", ({ detail: { ctx } }) => {
  // After a reload has failed, the stream's next message tries again.
  if (ctx.response?.status < 400 || ctx.sourceElement.id !== "reload") setTimeout(catchUp);
});

on("htmx:before:swap", (event) => {
  const { ctx, tasks } = event.detail;
  const fragment = tasks[0]?.fragment;
  const next = fragment && one("#board", fragment)?.dataset;
  const now = one("#board")?.dataset;
  if (!next || !now) return;
  // An answer and the stream can overtake each other. Views start afresh when they expire.
  const older = Number(next.version) - Number(now.version) || (Date.now() - swapped > 3e3 ? 0 : next.view - Number(now.view));
  if (one("#main", fragment)) {
    outdated = ctx.fragments < fragments;
    if (outdated && older < 0 && ctx.sourceElement.id === "reload") return event.preventDefault();
    if (one("#stream", fragment)?.getAttribute("hx-sse:connect") !== one("#stream")?.getAttribute("hx-sse:connect")) dropStream();
  } else if (ctx.sourceElement.id !== "playback") {
    if (older < 0) return event.preventDefault();
    fragments++;
    const { base = digest(), page } = one("#game", fragment)?.dataset ?? {};
    outdated ||= one("#replaying") || page !== one("#game")?.dataset.page;
    if (one("#replaying")) return event.preventDefault();
    if (base !== digest()) {
      // The stream makes up for an answer that it has overtaken. If it has lost step itself, it starts again.
      if (ctx.sourceElement.id === "stream" && digest(fragment) !== digest()) hangUp();
      return event.preventDefault();
    }
  }
  swapped = Date.now();
});

// Another game takes this one's place. After a refusal the page has a base, which would lead its links to the old one.
on("htmx:after:history:push", () => {
  outdated = false;
  one("base")?.remove();
});

// An address such as ?ply=last would show another board after the next move.
history.replaceState(history.state, "", one("#here")?.getAttribute("value") + location.hash);
