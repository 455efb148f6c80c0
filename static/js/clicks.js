// Sends clicks: those that wait go together, and again until the server has answered.
import { cellOf, on, one } from "./dom.js";
import { expectMessage, hangUp, isStreaming } from "./stream.js";
import { digest } from "./swaps.js";

/** Sends a cell under another name, through the same queue as a click.
 * @type {(cell: HTMLButtonElement, name?: string) => void} */
export function send(cell, name = "cell") {
  if (cell.type !== "submit") return;
  cell.name = name;
  cell.form?.requestSubmit(cell);
  cell.name = "cell";
}

// By these two the server knows a click that it has taken already.
const sender = Math.floor(Math.random() * 1e15);
let serial = 0;
/** The queued request that the next click on a cell, or step in a study, can join. @type {any} */
let waiting;

// On the window, so that every other listener has had its say about the click.
addEventListener("htmx:config:request", (/** @type {any} */ event) => {
  const { ctx } = event.detail;
  const { method, submitter, body, headers } = ctx.request;
  // The stream then leaves out what this page's own clicks are answered with.
  headers["Qipan-Updates"] &&= sender;
  if (method !== "POST" || event.defaultPrevented) return;
  serial++;
  if (ctx.typed) ctx.request.timeout = 1e4;
  submitter?.setAttribute("data-pending", submitter.name);
  if (!submitter?.closest("#board, #walk") || waiting?.more.length > 48) waiting = null;
  if (waiting) {
    waiting.more.push(new URLSearchParams(body));
    waiting.submitters.push(submitter);
    return event.preventDefault();
  }
  ctx.serial = serial;
  ctx.more = [];
  ctx.submitters = [submitter];
  if (submitter?.closest("#board, #walk")) waiting = ctx;
});

on("htmx:before:request", ({ detail: { ctx } }) => {
  // What was typed goes back to its field instead.
  if ((ctx.serial || ctx.sourceElement.id === "seek") && !ctx.typed) ctx.fetch = resend;
  if (!ctx.serial) return;
  if (ctx === waiting) waiting = null;
  ctx.sent = Date.now();
  const fields = { sender, serial: ctx.serial, more: ctx.more.join(" "), have: digest(), streaming: isStreaming() && "on" };
  for (const [name, value] of Object.entries(fields)) if (value) ctx.request.body.set(name, value);
});

/** Tries until there is a whole answer, or htmx gives up after a minute.
 * @type {(url: string, request: any) => Promise<Response>} */
async function resend(url, request) {
  for (let tries = 0; ; tries++) {
    try {
      // A button may start slow work, such as a hint, which every try would start again.
      const answer = await fetch(url, { ...request, signal: AbortSignal.timeout(1e3 * (tries + (cellOf(request.submitter) ? 3 : 10))) });
      await answer.clone().text();
      // A proxy answers so while the server restarts.
      if (tries > 6 || !/50[24]/.test(`${answer.status}`)) return answer;
    } catch {
      request.signal.throwIfAborted();
    }
    one("#offline")?.toggleAttribute("data-resending", tries > 1);
    await new Promise((resolve) => setTimeout(resolve, Math.min(tries * 200, 1e3)));
  }
}

on("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx.request.form) one("#offline")?.removeAttribute("data-resending");
  if (!ctx.serial) return;
  // The stream leaves out what was answered, even if the answer was lost.
  if (ctx.text === undefined) hangUp();
  for (const submitter of ctx.submitters) submitter?.removeAttribute("data-pending");
});

// The stream is on another server, and brings the update.
on("htmx:after:request", (event) => {
  const { response, sent } = event.detail.ctx;
  if (response.status !== 204) return;
  event.preventDefault();
  expectMessage(sent);
});
