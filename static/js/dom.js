// What every other file uses to read the page.

/** @type {(selector: string, root?: ParentNode) => HTMLElement | null} */
export const one = (selector, root = document) => root.querySelector(selector);
/** @type {(selector: string, root?: ParentNode) => any[]} */
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];
/** @type {(name: string, listener: (event: any) => unknown) => void} */
export const on = (name, listener) => document.addEventListener(name, listener);
/** @type {(target: any) => HTMLButtonElement | null} */
export const cellOf = (target) => target?.closest?.("#board button");

/** Runs now, and after every swap. @param {() => unknown} listener */
export function onSwap(listener) {
  on("htmx:after:swap", listener);
  listener();
}
