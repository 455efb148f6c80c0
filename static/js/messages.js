// Shows a refusal for as long as its cause lasts, and keeps what was typed.
import { on, one, onSwap } from "./dom.js";

/** What a refusal may depend on. */
let situation = "";
let lastPress = { submitter: null, at: 0, situation };
/** When to ask whether the fault that a message names is over. */
let recheck = Infinity;

const clearMessage = () => one("#message:not(.served)")?.replaceChildren();
// No sooner, since the controls below it then move.
on("click", clearMessage);

onSwap(() => {
  const before = situation;
  situation = `${one("#board")?.dataset.status} ${one("#game")?.dataset.plies} ${one("#offer")?.textContent}`;
  if (before && before !== situation) one("#message")?.replaceChildren();
});

on("htmx:config:request", (event) => {
  const { ctx } = event.detail;
  const { form, submitter } = ctx.request;
  if (!form) return;
  const field = form.querySelector(".typing input");
  if (field) {
    // The field is emptied at once, for the next line and against a second Enter.
    if (!field.value) return event.preventDefault();
    ctx.typed = field.value;
    field.value = "";
  }
  const doubled = submitter === lastPress.submitter && Date.now() - lastPress.at < 600;
  ctx.situation = doubled ? lastPress.situation : situation;
  lastPress = { submitter, at: Date.now(), situation: ctx.situation };
  clearMessage();
});

// A press that the game has overtaken is no alarm: the page shows what happened instead.
on("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  ctx.late = ctx.response.status === 409 && !ctx.typed && (ctx.situation !== situation || ctx.text.includes('data-code="stale"'));
  if (ctx.late) event.preventDefault();
});

on("htmx:finally:request", ({ detail: { ctx } }) => {
  const { form } = ctx.request;
  const status = ctx.response?.status ?? 503;
  const message = one("#message");
  if (!message || !(form || ctx.sourceElement.href)) return;
  if (status < 400 || ctx.late) {
    message.replaceChildren();
    return message.classList.remove("served");
  }
  const field = form?.querySelector(".typing input");
  if (field) field.value = `${ctx.typed} ${field.value}`.trim();
  if (!ctx.response || !one("p", message)) {
    message.replaceChildren(/** @type {HTMLTemplateElement} */ (one("#unsent")).content.cloneNode(true));
  }
  recheck = status === 429 || status > 500 ? Date.now() + 5e3 : Infinity;
});

// A message about a fault goes when the fault does.
setInterval(() => {
  const message = one("#message p");
  if (!message || Date.now() < recheck) return;
  recheck = Date.now() + 2e3;
  fetch("/healthz").then((answer) => answer.ok && message.remove()).catch(() => {});
}, 400);
