// Comfort only. This script knows no rule of any game, and all three can be played without it.

/** @type {(selector: string, root?: ParentNode) => HTMLElement | null} */
const one = (selector, root = document) => root.querySelector(selector);
/** @type {(name: string, listener: (event: any) => unknown) => void} */
const on = (name, listener) => document.addEventListener(name, listener);
/** @type {(target: any) => HTMLButtonElement | null} */
const cellOf = (target) => target?.closest?.("#board button");
const canFlag = () => Boolean(one("#mode"));

/** Sends a cell under another name, through the same queue as a click.
 * @type {(cell: HTMLButtonElement, name?: string) => void} */
function send(cell, name = "cell") {
  if (cell.type !== "submit") return;
  cell.name = name;
  cell.form?.requestSubmit(cell);
  cell.name = "cell";
}

// A flag says which way it goes, so that two of them do not cancel.
on("htmx:config:request", ({ detail: { ctx } }) => {
  const { submitter, body } = ctx.request;
  if (submitter?.name === "flag") body.set("set", submitter.dataset.state === "flag" ? "off" : "on");
});

// Swaps

let tabStop = "c0";
let swapped = Date.now();
let lastShown = "";
/** @type {Element | null} */
let focused = null;

/** Makes the board one tab stop. @param {ParentNode} root */
function rove(root) {
  for (const cell of root.querySelectorAll("#board button")) {
    cell.setAttribute("tabindex", cell.id === tabStop ? "0" : "-1");
  }
}

// A fragment is always the present board. A page that shows an earlier one, or whose forms no
// longer fit the game, is outdated by it, and asks for itself again.
let fragments = 0;
let outdated = false;

function catchUp() {
  if (outdated) one("#reload")?.dispatchEvent(new Event("outdated"));
}

on("htmx:before:request", ({ detail: { ctx } }) => (ctx.fragments = fragments));

on("htmx:before:swap", (event) => {
  const { ctx, tasks } = event.detail;
  const fragment = tasks[0]?.fragment;
  const next = fragment && one("#board", fragment)?.dataset;
  const now = one("#board")?.dataset;
  if (!next || !now) return;
  // An answer and the stream can overtake each other. Views start afresh when they expire.
  const older = +next.version - Number(now.version) || (Date.now() - swapped > 3e3 ? 0 : next.view - Number(now.view));
  if (one("#main", fragment)) {
    outdated = ctx.fragments < fragments;
    if (outdated && older < 0 && ctx.sourceElement.id === "reload") return event.preventDefault();
  } else {
    if (older < 0) return event.preventDefault();
    fragments++;
    const replaying = Boolean(one("#replaying"));
    outdated ||= replaying || next.status !== now.status || one("#game", fragment)?.dataset.page !== one("#game")?.dataset.page;
    if (replaying) return event.preventDefault();
  }
  swapped = Date.now();
  focused = document.activeElement;
  rove(fragment);
});

/** @param {boolean} yours */
function markTitle(yours) {
  document.title = (yours ? "● " : "") + document.title.replace("● ", "");
}

function afterSwap() {
  // The focused element may have been moved, or be gone.
  if (focused && focused !== document.activeElement) {
    (document.getElementById(focused.id) ?? one(`#${tabStop}`))?.focus({ preventScroll: true });
  }
  focused = null;
  tick();
  markTitle(Boolean(one("[data-your-turn]")));
  const { cue = "", plies } = one("#game")?.dataset ?? {};
  const { moves, status } = one("#board")?.dataset ?? {};
  const before = situation;
  situation = `${status} ${plies} ${one("#offer")?.textContent}`;
  if (before && before !== situation) one("#message")?.replaceChildren();

  const shown = `${status} ${plies} ${moves}`;
  if (lastShown !== shown) {
    // The end is told at an earlier position too.
    const result = cue === "end" || !lastShown.startsWith(`${status} `) ? one(".result") : null;
    if (lastShown) {
      sound(result ? "end" : cue);
      result?.scrollIntoView({ block: "nearest" });
    }
    lastShown = shown;
    const list = one("#move-list");
    const current = one("[aria-current]");
    if (list && current) list.scrollTop += current.getBoundingClientRect().top - list.getBoundingClientRect().top - 70;
  }
  guardTap();
}
on("htmx:after:swap", afterSwap);

// Presses and refusals

/** What a refusal may depend on. */
let situation = "";
let lastPress = { submitter: null, at: 0, situation };
/** When to ask whether the fault that a message names is over. */
let recheck = Infinity;

const clearMessage = () => one("#message:not(.served)")?.replaceChildren();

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
  submitter?.setAttribute("data-pending", "");
  clearMessage();
});

// A press that the game has overtaken is no alarm: the page shows what happened instead.
on("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  ctx.late = ctx.response.status === 409 && !ctx.typed && (ctx.situation !== situation || ctx.text.includes('data-code="stale"'));
  if (ctx.late) event.preventDefault();
});

on("htmx:finally:request", ({ detail: { ctx } }) => {
  const { form, submitter } = ctx.request;
  const { status = 503, headers } = ctx.response ?? {};
  // After a reload has failed, the stream's next message tries again.
  if (status < 400 || ctx.sourceElement.id !== "reload") setTimeout(catchUp);
  const message = one("#message");
  if (!message || !(form || ctx.sourceElement.href)) return;
  submitter?.removeAttribute("data-pending");
  if (status < 400 || ctx.late) {
    message.replaceChildren();
    return message.classList.remove("served");
  }
  const field = form?.querySelector(".typing input");
  if (field) field.value = `${ctx.typed} ${field.value}`.trim();
  if (!ctx.response || !one("p", message)) {
    message.replaceChildren(/** @type {HTMLTemplateElement} */ (one("#unsent")).content.cloneNode(true));
  }
  const wait = Math.max(5, Number(headers?.get("retry-after")) || 0);
  recheck = status === 429 || status > 500 ? Date.now() + wait * 1e3 : Infinity;
});

function checkMessage() {
  const problem = one("#message p");
  if (!problem || Date.now() < recheck) return;
  recheck = Date.now() + 2e3;
  fetch("/healthz").then((answer) => answer.ok && problem.remove(), () => {});
}

/** @type {{control: HTMLElement, x: number, y: number, at: number} | null} */
let tap = null;
let shielded = 0;

on("click", ({ target, detail, clientX: x, clientY: y }) => {
  if (target.id === "shield") return;
  const control = detail && target.closest("main button, #replaying a");
  tap = control ? { control, x, y, at: Date.now() } : null;
  setTimeout(guardTap);
});

/** Covers the place of a tap for a moment, if a second tap there would mean something else. */
function guardTap() {
  const shield = one("#shield");
  if (!shield || !tap || Date.now() - tap.at > 3e3) return;
  const { control, x, y } = tap;
  if (!control.contains(document.elementFromPoint(x, y))) tap = null;
  else if (!("once" in control.dataset)) return;
  shield.style.translate = `${x}px ${y}px`;
  shield.togglePopover(true);
  clearTimeout(shielded);
  shielded = setTimeout(() => shield.togglePopover(false), 500);
}

// The stream

/** @type {{reader?: ReadableStreamDefaultReader} | undefined} */
let stream;
let heard = Date.now();
let polled = "";
let nextPoll = 0;
let polling = new AbortController();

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

on("htmx:sse:after:connection", ({ detail }) => {
  stream = detail.connection;
  polled = "";
  stopPolling();
});

on("htmx:sse:after:message", () => {
  heard = Date.now();
  catchUp();
  // A tab that was opened in the background is never told so, and would hold a connection.
  if (document.hidden) document.dispatchEvent(new Event("visibilitychange"));
});

function hangUp() {
  stream?.reader?.cancel().catch(() => {});
}
addEventListener("offline", hangUp);

// Firefox logs an error for a stream that is open, or opening, when its page is left.
addEventListener("beforeunload", () => {
  hangUp();
  one("#stream")?.dispatchEvent(new Event("htmx:abort"));
});

let lost = 0;

function checkStream() {
  const now = Date.now();
  const source = one("#stream");
  // The server pings, so a long silence is a dead connection, as after a laptop's sleep.
  if (now - heard > 40e3) hangUp();
  lost = !source || document.hidden || stream?.reader ? 0 : lost + 1;
  one("#offline")?.toggleAttribute("hidden", lost < 4);
  if (document.hidden && source?.dataset.poll && now > nextPoll) {
    nextPoll = now + 4e3;
    polled = source.dataset.poll;
    fetch(polled, { signal: polling.signal })
      .then(async (answer) => answer.ok && markTitle((await answer.text()) === "yours"))
      .catch(() => {});
  }
}

// Clocks and sounds

let warned = false;

function tick() {
  const since = Date.now() - swapped;
  const up = one("[data-up]");
  if (up) up.textContent = `${Math.floor((Number(up.dataset.up) + since) / 1e3)}`;
  const down = one("[data-down]");
  if (!down) return;
  const left = Math.floor(Math.max(0, Number(down.dataset.down) - since) / 1e3);
  down.textContent = `${Math.floor(left / 60)}:${`${left % 60}`.padStart(2, "0")}`;
  down.classList.toggle("low", left < 10);
  if (!("own" in down.dataset)) return;
  if (left < 10 && !warned) sound("low");
  warned = left < 10;
}

/** @type {Record<string, number[]>} */
const TUNES = { move: [330], check: [494, 659], low: [880, 880, 880], end: [392, 494, 587] };
/** @type {AudioContext | undefined} */
let audio;
let muted = false;

/** @param {string} cue */
function sound(cue) {
  if (muted || !audio) return;
  let at = audio.currentTime;
  for (const frequency of TUNES[cue] ?? []) {
    const note = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.07, at).exponentialRampToValueAtTime(0.001, at + 0.13);
    note.connect(volume).connect(audio.destination);
    note.start(at);
    note.stop((at += 0.13));
  }
}

// Browsers let sound start only within a click or a key press.
function wakeAudio() {
  if (muted || !window.AudioContext || navigator.userActivation?.isActive === false) return;
  (audio ??= new AudioContext()).resume().catch(() => {});
}
for (const name of ["pointerup", "keydown"]) on(name, wakeAudio);

/** @param {boolean} [toggle] */
function mute(toggle) {
  try {
    if (toggle) {
      muted = !muted;
      localStorage.muted = muted ? "1" : "";
    }
    muted = Boolean(localStorage.muted);
  } catch {
    // With storage blocked, the switch lasts as long as the page.
  }
  one("#mute")?.setAttribute("aria-pressed", `${muted}`);
}

// Sharing

on("click", async ({ target }) => {
  if (target.id === "mute") mute(true);
  const { copy, share, done } = target.dataset ?? {};
  const link = /** @type {HTMLAnchorElement | null} */ (one(`#${copy ?? share}`));
  if (!link) return;
  if (share) return navigator.share({ url: link.href }).catch(() => {});
  try {
    await navigator.clipboard.writeText(link.href);
  } catch {
    // Over plain HTTP there is no clipboard API.
    getSelection()?.selectAllChildren(link);
    if (!document.execCommand("copy")) return;
  }
  const label = (target.dataset.label ??= target.textContent);
  target.textContent = done;
  setTimeout(() => (target.textContent = label), 1500);
});

// Keys

on("focusin", ({ target }) => {
  if (!cellOf(target)) return;
  one(`#${tabStop}`)?.setAttribute("tabindex", "-1");
  target.tabIndex = 0;
  tabStop = target.id;
});

on("keydown", (event) => {
  const { key, target } = event;
  spent = false;
  if (event.altKey || event.ctrlKey || event.metaKey || target.closest("[popover]")) return;
  const cell = cellOf(target);
  const across = Number(key === "ArrowRight") - Number(key === "ArrowLeft");
  const down = Number(key === "ArrowDown") - Number(key === "ArrowUp");
  if (key === "F2") {
    if (!event.repeat) one("[aria-keyshortcuts=F2]")?.click();
  } else if (across && (!cell || one("#replaying")) && !target.closest("input, select, textarea")) {
    one(`#to-${across > 0 ? "next" : "previous"}:not([aria-disabled])`)?.click();
  } else if (cell && (across || down)) {
    const row = target.closest("table").rows[target.closest("tr").rowIndex + down];
    row?.cells[target.parentNode.cellIndex + across]?.firstChild.focus();
  } else if (cell && key.toLowerCase() === "f" && canFlag()) {
    if (!event.repeat) send(cell, "flag");
  } else return;
  event.preventDefault();
});

// Mouse and finger

/** @type {{cell: HTMLButtonElement, x: number, y: number, timer: number, dragging?: boolean} | null} */
let press = null;
// Set once a press has been sent in another way, to swallow the click that follows it.
let spent = false;
let chording = false;

on("pointerdown", ({ target, button, pointerType, clientX: x, clientY: y }) => {
  spent = false;
  release();
  clearMessage();
  const cell = cellOf(target);
  if (!cell || button) return;
  const hold = () => {
    spent = true;
    send(cell, "flag");
  };
  // iOS has no contextmenu event, so a long press is timed here.
  press = { cell, x, y, timer: pointerType !== "mouse" && canFlag() ? setTimeout(hold, 380) : 0 };
});

on("pointermove", ({ clientX, clientY }) => {
  if (!press) return;
  const [x, y] = [clientX - press.x, clientY - press.y];
  if (!press.dragging && Math.hypot(x, y) < 10) return;
  clearTimeout(press.timer);
  if (!("movable" in press.cell.dataset)) return;
  if (!press.dragging && !press.cell.matches("[aria-pressed], [data-pending]")) send(press.cell);
  press.dragging = spent = true;
  one(".piece", press.cell)?.style.setProperty("translate", `${x}px ${y}px`);
});

function release() {
  if (!press) return;
  clearTimeout(press.timer);
  one(".piece", press.cell)?.removeAttribute("style");
  press = null;
}

on("pointercancel", release);
on("pointerup", ({ clientX, clientY }) => {
  const target = cellOf(document.elementFromPoint(clientX, clientY));
  if (press?.dragging && target && target !== press.cell) send(target);
  release();
});

on("mousedown", (event) => {
  chording = canFlag() && Boolean(cellOf(event.target)) && (event.button === 1 || event.buttons === 3);
  if (chording) event.preventDefault();
});

on("mouseup", ({ target }) => {
  const cell = cellOf(target);
  if (chording && cell) send(cell, "chord");
  spent ||= chording;
  chording = false;
});

on("contextmenu", (event) => {
  const cell = cellOf(event.target);
  if (!cell || !canFlag()) return;
  event.preventDefault();
  if (!spent && !chording) send(cell, "flag");
  spent ||= Boolean(press);
  release();
});

on("click", (event) => {
  if (spent && event.detail && cellOf(event.target)) event.preventDefault();
});

// An address such as ?ply=last would show another board after the next move.
history.replaceState(history.state, "", one("#here")?.getAttribute("value") + location.hash);
document.body.classList.toggle("can-share", "share" in navigator);
tabStop = cellOf(one(":target"))?.id ?? one("#board button")?.id ?? tabStop;
rove(document);
mute();
afterSwap();
setInterval(tick, 100);
setInterval(checkStream, 400);
setInterval(checkMessage, 400);
