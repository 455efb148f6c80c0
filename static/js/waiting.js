// Counts the games that wait for the player, in the menu and the tab's title, and tells of a new one.
import { one } from "./dom.js";

const counter = /** @type {HTMLElement} */ (one("#waiting-count"));
let { others } = counter.dataset;
/** @type {unknown} Whether the game on this page is one of them. */
let yourTurn;

/** @param {unknown} yours */
export function markTitle(yours) {
  yourTurn = yours;
  const count = Number(others ?? 0) + (yours ? 1 : 0);
  try {
    if (document.hidden && count > Number(counter.textContent)) new Notification(counter.title, { tag: "game" }).onclick = () => focus();
  } catch {
    // This browser has none for pages.
  }
  counter.textContent = `${count || ""}`;
  document.title = document.title.replace(/^(● )?(\(\d+\) )?/, ((one("#game") ? yours : count) ? "● " : "") + (count ? `(${count}) ` : ""));
}

setInterval(() => {
  if (!others) return;
  fetch(`/me/waiting?here=${location.pathname}`)
    .then(async (answer) => {
      if (answer.ok) others = await answer.text();
      markTitle(yourTurn);
    })
    .catch(() => {});
}, 2e4);
