// Firefox and WebKit log an error for a stream that is open, or opening, when its page is left.
import { all, on } from "./dom.js";

on("htmx:sse:after:connection", ({ detail }) => {
  addEventListener("beforeunload", () => detail.connection.reader?.cancel().catch(() => {}));
});

addEventListener("beforeunload", () => {
  for (const source of all("[id$=stream]")) source.dispatchEvent(new Event("htmx:abort"));
});
