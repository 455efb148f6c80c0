// A doubled press on "Play anyone" would look for two opponents.
import { on } from "./dom.js";

let lastSubmit = { submitter: null, at: 0 };

on("submit", (event) => {
  if (event.submitter === lastSubmit.submitter && Date.now() - lastSubmit.at < 600) event.preventDefault();
  lastSubmit = { submitter: event.submitter, at: Date.now() };
});
