// Both puzzles: a new game in place, and a hint in view.
import { on, one, onSwap } from "./dom.js";

/** When a new game was asked for, if that was the last press. */
let dealtAt = 0;

on("htmx:config:request", (event) => {
  const { submitter, body } = event.detail.ctx.request;
  if (!submitter) return;
  if (!submitter.matches("[data-deals]")) return (dealtAt = 0);
  if (dealtAt && (Date.now() - dealtAt < 400 || one("[data-deals][data-pending]"))) return event.preventDefault();
  dealtAt = Date.now();
  body.set("in_place", "on");
});

// A click that waited behind a new game, or behind a step in a study, is sent to where that has led.
on("htmx:before:request", ({ detail: { ctx } }) => {
  ctx.request.action = ctx.request.form?.getAttribute("hx-post") ?? ctx.request.action;
});

/** @param {string} selector */
const reveal = (selector) => one(selector)?.scrollIntoView({ block: "nearest" });

/** The `data-view` of the hint that was last brought into view. @type {unknown} */
let lastHint;

onSwap(() => {
  const hint = one("#hinted") && one("#board")?.dataset.view;
  if (hint && hint !== lastHint) ["#hint", "[data-hint]"].forEach(reveal);
  lastHint = hint;
});

on("change", ({ target }) => target.id === "zoom" && ["#board [tabindex='0']", "[data-hint]"].forEach(reveal));
