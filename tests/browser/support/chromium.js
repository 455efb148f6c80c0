// The frame of the tests that run in Chromium alone.
import assert from "node:assert/strict";
import { after, test as nodeTest } from "node:test";
import { chromium } from "playwright-core";
import { collectErrors } from "./engines.js";
import { link } from "./games.js";
import { Network } from "./network.js";
import { chromiumOptions } from "./programs.js";
import { Server } from "./server.js";
import { PATIENCE, becomes, isLive } from "./wait.js";

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** What the browser and htmx log about a request that was refused or lost, as many tests intend. */
const FAILED_REQUEST = /^Failed to load resource|^htmx: htmx:(sse:)?error: (Failed to fetch|network error|signal timed out|SSE reconnect)/;

/** A server, and the people who visit it. */
export class Site {
  #browser;
  #contexts = [];
  #errors = [];
  #networks = [];
  server = new Server();

  constructor(browser) {
    this.#browser = browser;
  }

  /** A page in a browser of its own. `options` are those of Playwright's contexts. */
  async visitor(options = {}) {
    const context = await this.#browser.newContext({ baseURL: this.server.url, ...options });
    context.setDefaultTimeout(PATIENCE);
    this.#contexts.push(context);
    const page = collectErrors(await context.newPage(), this.#errors);
    page.scripted = options.javaScriptEnabled ?? true;
    return page;
  }

  async open(url, options) {
    return enter(await this.visitor(options), url);
  }

  async start(path, fields, options) {
    return start(await this.visitor(options), path, fields);
  }

  /** The pages of both players of a new Xiangqi game, Red first. */
  async match(fields, options) {
    const red = await this.start("/xiangqi", fields, options);
    const url = await link(red, "play");
    const black = await this.visitor(options);
    await start(black, `${url}/move`, { action: "join" });
    return [red, black];
  }

  async network() {
    const network = await new Network().start(this.server);
    this.#networks.push(network);
    return network;
  }

  errors() {
    return this.#errors.filter((error) => !FAILED_REQUEST.test(error));
  }

  async close() {
    await Promise.all(this.#contexts.map((context) => context.close()));
    for (const network of this.#networks) network.close();
    await this.server.close();
  }
}

/** Goes to a game's page. */
export async function enter(page, url) {
  await page.goto(url);
  if (page.scripted) await isLive(page);
  return page;
}

/** Posts a form with this page's cookies, and gives the path that it is sent on to. */
export async function post(page, path, form = {}) {
  // Playwright would reuse a connection just as the server closes it.
  const answer = await page.request.post(path, { form, maxRedirects: 0, headers: { connection: "close" } });
  assert.equal(answer.status(), 303);
  return answer.headers().location;
}

export async function start(page, path, form) {
  return enter(page, await post(page, path, form));
}

/** Like `page.route`. Chromium begins to intercept a moment after it says so, and a key press can come first. */
export async function intercept(page, url, handler, options) {
  await page.route(url, handler, options);
  await page.route("**/intercepted", (route) => route.fulfill({ status: 204 }));
  await becomes(() => page.evaluate(async () => (await fetch("/intercepted")).status), 204);
}

/** Keeps this page's moves from reaching the server until the returned function is called. */
export async function holdMoves(page) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await intercept(page, "**/move", (route) => released.then(() => route.continue()));
  return release;
}

/** A list that grows by the fields of each move that this page posts. */
export function postedMoves(page) {
  const posted = [];
  const telling = (form) => [...form].filter(([name, value]) => !/^(sender|serial|more|have|streaming|ignore|zoom)$/.test(name) && value !== "dig");
  page.on("request", (request) => {
    if (!new URL(request.url()).pathname.endsWith("/move")) return;
    const first = new URLSearchParams(request.postData());
    const forms = [first, ...(first.get("more")?.split(" ") ?? []).map((form) => new URLSearchParams(form))];
    posted.push(...forms.map((form) => `${new URLSearchParams(telling(form))}`));
  });
  return posted;
}

export async function centre(page, selector) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export function focused(page) {
  return page.evaluate(() => `#${document.activeElement.id}`);
}

let launched;

/** Declares a test that is given a fresh `Site`, and fails on any error in a page's console. */
export function test(name, run) {
  if (!launched) {
    launched = chromium.launch(chromiumOptions());
    after(async () => (await launched).close());
  }
  nodeTest(name, async (t) => {
    const site = new Site(await launched);
    await site.server.start();
    t.after(() => site.close());
    await run(site, t);
    assert.deepEqual(site.errors(), []);
  });
}
