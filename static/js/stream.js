// Keeps the stream alive, says when it is not, and polls in its place while the tab is hidden.
import { on, one, onSwap } from "./dom.js";
import { markTitle } from "./waiting.js";

/** @type {{reader?: ReadableStreamDefaultReader} | undefined} */
let stream;
let heard = Date.now();
let polled = "";
let nextPoll = 0;
let polling = new AbortController();
/** For how many checks there has been no stream. */
let lost = 0;

export const isStreaming = () => stream?.reader;

/** The stream opens again by itself, and begins with the whole fragment. */
export function hangUp() {
  stream?.reader?.cancel().catch(() => {});
}

/** For a page that is about to bring a stream of another address. Were the element kept, it would connect to the old one again. */
export function dropStream() {
  lost = 0;
  hangUp();
  one("#stream")?.remove();
}

/** The stream has a second to bring something, unless it has since then. @param {number} since */
export function expectMessage(since) {
  if (heard < since) heard = Date.now() - 39e3;
}

onSwap(() => markTitle(one("#game[data-your-turn]")));

/** A poll counts its player as present for a while, so none may follow a stream or a closing page. */
function stopPolling() {
  polling.abort();
  polling = new AbortController();
  heard = Date.now();
  // A page that closes is hidden first.
  nextPoll = heard + 1e3;
}
on("visibilitychange", stopPolling);

addEventListener("pagehide", () => {
  stopPolling();
  if (polled) fetch(`${polled}?closed=1`, { keepalive: true }).catch(() => {});
});

on("htmx:sse:after:connection", ({ target, detail }) => {
  if (target.id !== "stream") return;
  stream = detail.connection;
  polled = "";
  stopPolling();
});

on("htmx:sse:after:message", () => {
  heard = Date.now();
  // A tab that was opened in the background is never told so, and would hold a connection.
  if (document.hidden) document.dispatchEvent(new Event("visibilitychange"));
});

addEventListener("offline", hangUp);

// Checks the stream.
setInterval(() => {
  const now = Date.now();
  const source = one("#stream");
  // The server pings, so a long silence is a dead connection, as after a laptop's sleep.
  if (now - heard > 4e4) hangUp();
  lost = !source || document.hidden || isStreaming() ? 0 : lost + 1;
  one("#offline")?.toggleAttribute("hidden", lost < 4 && !one("[data-resending]"));
  if (document.hidden && source?.dataset.poll && now > nextPoll) {
    nextPoll = now + 4e3;
    polled = source.dataset.poll;
    fetch(polled, { signal: polling.signal })
      .then(async (answer) => answer.ok && markTitle((await answer.text()) === "yours"))
      .catch(() => {});
  }
}, 400);
