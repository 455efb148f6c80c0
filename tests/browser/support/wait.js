import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";

export const PATIENCE = Number(process.env.QIPAN_PATIENCE_MS ?? 30_000);

/** Tries a check until it stops throwing, and gives its result. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await pause(25);
    }
  }
}

/** Waits until `read` gives the expected value, or a text that matches it. */
export function becomes(read, expected) {
  const compare = expected instanceof RegExp ? assert.match : assert.deepEqual;
  return eventually(async () => compare(await read(), expected));
}

/** Waits for an element, in a page of any engine. */
export function shows(page, selector) {
  const find = (selector) => Boolean(document.querySelector(selector));
  return eventually(async () => assert.ok(await page.evaluate(find, selector), `the page has no ${selector}`));
}

export function says(page, selector, pattern) {
  return becomes(() => page.evaluate((selector) => document.querySelector(selector).textContent, selector), pattern);
}

/** Waits until a game's page has its script running and its stream open. */
export function isLive(page) {
  return becomes(() => page.evaluate(() => Boolean(document.querySelector("#stream")._htmx.sse.reader)), true);
}
