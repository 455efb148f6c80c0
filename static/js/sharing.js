// Copies a link or a result, or hands it to the system's share sheet.
import { on, one } from "./dom.js";

document.body.classList.toggle("can-share", "share" in navigator);

on("click", async ({ target }) => {
  const { copy, share, done } = target.dataset ?? {};
  const link = /** @type {HTMLAnchorElement | null} */ (one(`#${copy ?? share}`));
  if (!link) return;
  if (share) return navigator.share({ url: link.href }).catch(() => {});
  try {
    await navigator.clipboard.writeText(link.text);
  } catch {
    // Over plain HTTP there is no clipboard API.
    getSelection()?.selectAllChildren(link);
    if (!document.execCommand("copy")) return;
  }
  target.dataset.label ??= target.textContent;
  target.textContent = done;
  setTimeout(() => (target.textContent = target.dataset.label), 1500);
});
