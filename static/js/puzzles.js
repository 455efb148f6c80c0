// Both puzzles: a new game in place, and a hint in view.
import { on, one, onSwap } from "./dom.js";

/** When a new game was asked for, if that was the last press. */
let dealt = 0;

on("htmx:config:request", (event) => {
  const { submitter, body } = event.detail.ctx.request;
  if (!submitter) return;
  if (!submitter.matches("[data-deals]")) return (dealt = 0);
  if (dealt && (Date.now() - dealt < 400 || one("[data-deals][data-pending]"))) return event.preventDefault();
  dealt = Date.now();
  body.set("in_place", "on");
});

// A click that waited behind the new game belongs to that one.
on("htmx:before:request", ({ detail: { ctx } }) => {
  ctx.request.action = ctx.request.form?.getAttribute("hx-post") ?? ctx.request.action;
});

/** @param {string} selector */
const reveal = (selector) => one(selector)?.scrollIntoView({ block: "nearest", inline: "nearest" });

/** The `data-view` of the hint that was last brought into view. @type {unknown} */
let lastHint;

onSwap(() => {
  const hint = one("#hinted") && one("#board")?.dataset.view;
  if (hint && hint !== lastHint) ["#hint", "[data-hint]"].forEach(reveal);
  lastHint = hint;
});

on("change", ({ target }) => target.id === "zoom" && ["#board [tabindex='0']", "[data-hint]"].forEach(reveal));
