// How soon a click shows, and what it costs, through a relay that delays both ways: `npm run benchmark`.
import { setTimeout as pause } from "node:timers/promises";
import { chromium } from "playwright-core";
import { Site, centre, enter } from "./support/chromium.js";
import { EXPERT, cell, hasMoves, link } from "./support/games.js";
import { chromiumOptions } from "./support/programs.js";

const [ROUND_TRIP, BURSTS, CLICKS, APART] = [80, 10, 10, 60];

/** In the page: notes each release, each redraw, and the frame in which a cell is first open. */
function observe() {
  Object.assign(window, { released: {}, painted: {}, redraws: 0 });
  document.addEventListener("pointerup", (event) => (window.released[/** @type {Element} */ (event.target).id] = event.timeStamp), true);
  document.addEventListener("htmx:after:swap", () => window.redraws++);
  const note = (/** @type {any[]} */ changes) => {
    const inFrame = () => changes.forEach(({ target }) => (window.painted[target.id] ??= performance.now()));
    requestAnimationFrame(() => setTimeout(inFrame));
  };
  new MutationObserver(note).observe(document, { subtree: true, attributeFilter: ["data-state"] });
}

/** @param {Site} site */
async function visit(site, path) {
  const network = await site.network();
  network.roundTrip = ROUND_TRIP;
  const page = await site.visitor({ viewport: { width: 1280, height: 800 } });
  await page.addInitScript(observe);
  await enter(page, network.url + path);
  await pause(500);
  await page.evaluate(() => (window.redraws = 0));
  network.received = 0;
  return { page, network };
}

/** Gives each click's wait, in round trips. @param {Site} site */
async function burst(site, apart) {
  const path = await site.server.post("/mines", { board: EXPERT.layout });
  const player = await visit(site, path);
  const watcher = apart > ROUND_TRIP && (await visit(site, new URL(await link(player.page, "watch")).pathname));
  const cells = EXPERT.numbers.slice(0, CLICKS).map(cell);
  const places = await Promise.all(cells.map((selector) => centre(player.page, selector)));
  await Promise.all(places.map(({ x, y }, index) => pause(index * apart).then(() => player.page.mouse.click(x, y))));
  await hasMoves(player.page, CLICKS);
  await pause(4 * ROUND_TRIP);
  const waits = await player.page.evaluate(() => Object.entries(window.released).map(([id, at]) => window.painted[id] - at));
  const costs = [];
  for (const { page, network } of watcher ? [player, watcher] : [player]) {
    costs.push(`${network.received / CLICKS} bytes and ${(await page.evaluate(() => window.redraws)) / CLICKS} redraws`);
    await page.close();
  }
  return { waits: waits.map((wait) => wait / ROUND_TRIP), costs };
}

const browser = await chromium.launch(chromiumOptions());
const site = new Site(browser);
await site.server.start();
const bursts = [];
for (let round = 0; round < BURSTS; round++) bursts.push(await burst(site, APART));
const waits = bursts.flatMap(({ waits }) => waits).sort((a, b) => a - b);
const at = (share) => waits[Math.floor(share * (waits.length - 1))].toFixed(2);
console.log(`${waits.length} clicks in bursts, in round trips: median ${at(0.5)}, p90 ${at(0.9)}, worst ${at(1)}`);
console.log(`A click in a burst: ${bursts[0].costs[0]}`);
const { costs } = await burst(site, 4 * ROUND_TRIP);
console.log(`A click alone: ${costs[0]}. Its watcher: ${costs[1]}`);
await site.close();
await browser.close();
