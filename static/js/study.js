// A study: its comment form, and arrows drawn with the right button.
import { send } from "./clicks.js";
import { cellOf, on, one } from "./dom.js";

// Text that is stored no longer holds its form back.
on("htmx:after:request", ({ detail: { ctx } }) => {
  const comment = ctx.request.form?.comment;
  if (comment && ctx.response.status < 400) comment.defaultValue = ctx.request.body.get("comment");
});

for (const name of ["pointerdown", "pointerup", "contextmenu"]) {
  on(name, (event) => {
    const cell = cellOf(event.target);
    if (!cell || !one("#write") || event.button !== 2) return;
    event.preventDefault();
    if (name !== "contextmenu") send(cell, name === "pointerup" ? "head" : "tail");
  });
}
