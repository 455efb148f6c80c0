// Tabs and history. Playwright keeps every page visible and turns the back/forward cache off, so
// these tests drive Chromium with Puppeteer.
import assert from "node:assert/strict";
import { after, afterEach, before, beforeEach, test } from "node:test";
import puppeteer from "puppeteer-core";
import { cell, hasMoves, link, move } from "./support/games.js";
import { chromiumOptions } from "./support/programs.js";
import { Server } from "./support/server.js";
import { becomes, eventually, isLive, says, shows } from "./support/wait.js";

let server, browser, context;

before(async () => {
  server = await new Server().start();
  browser = await puppeteer.launch({ ...chromiumOptions(), defaultViewport: { width: 1280, height: 800 }, timeout: 120_000 });
});
after(async () => {
  await browser?.close();
  await server?.close();
});
beforeEach(async () => (context = await browser.createBrowserContext()));
afterEach(() => context.close());

async function openTab(path, options) {
  const page = await context.newPage(options);
  await page.goto(server.url + path);
  return page;
}

const isHidden = (page) => page.evaluate(() => document.hidden);

/** The page is whole, has caught up with `moves`, takes a click, and follows a friend's. */
async function isCurrent(page, path, moves) {
  await shows(page, "header.top ~ main #share");
  await hasMoves(page, moves);
  await isLive(page);
  await page.click(cell(0));
  await hasMoves(page, moves + 1);
  await server.post(`${path}/move`, { cell: 50 });
  await hasMoves(page, moves + 2);
}

test("Back, Forward and reload end on a whole, current page", async () => {
  const path = await server.post("/lights");
  const page = await openTab(path);
  await isCurrent(page, path, 0);
  await Promise.all([page.waitForNavigation(), page.click(".brand")]);
  await server.post(`${path}/move`, { cell: 50 });
  await page.goBack();
  await isCurrent(page, path, 3);
  await page.reload();
  await isCurrent(page, path, 5);

  await Promise.all([page.waitForNavigation(), page.click("#do-again")]);
  const next = new URL(page.url()).pathname;
  await page.goBack();
  await isCurrent(page, path, 7);
  await page.goForward();
  await isCurrent(page, next, 0);
});

test("a tab that is duplicated after a replay is a whole, current page", async () => {
  const path = await server.post("/lights");
  const page = await openTab(path);
  await isCurrent(page, path, 0);
  await page.click("#to-previous");
  await hasMoves(page, 1);
  await page.click("#to-next");
  await isCurrent(page, path, 2);
  await isCurrent(await openTab(page.url().slice(server.url.length)), path, 4);
  await page.bringToFront();
  await isCurrent(page, path, 6);
});

for (const background of [false, true]) {
  test(`eight tabs, opened in the ${background ? "background" : "front"}, all take clicks`, async () => {
    const path = await server.post("/lights");
    const tabs = [await openTab(path)];
    while (tabs.length < 8) tabs.push(await openTab(path, { background }));
    await becomes(async () => (await Promise.all(tabs.map(isHidden))).filter(Boolean).length, 7);
    for (const [visited, tab] of tabs.entries()) {
      await tab.bringToFront();
      await isCurrent(tab, path, 2 * visited);
    }
  });
}

/** Black's tab is hidden, and has been told of Red's move. */
async function hideBlack(t) {
  const elsewhere = await browser.createBrowserContext();
  t.after(() => elsewhere.close());
  const red = await elsewhere.newPage();
  await red.goto(server.url);
  await Promise.all([red.waitForNavigation(), red.click(".card.xiangqi .primary")]);
  const black = await openTab(new URL(await link(red, "play")).pathname);
  await Promise.all([black.waitForNavigation(), black.click("#join button")]);
  await isLive(black);

  await openTab("/");
  await becomes(() => isHidden(black), true);
  await eventually(async () => assert.equal(await black.evaluate(() => document.querySelector("#stream")._htmx.sse.reader), null));
  await move(red, "h2e2");
  await becomes(() => black.title(), /^●/);
  await hasMoves(black, 0);
  await red.reload();
  assert.match(await red.$eval("#seat-black", (seat) => seat.textContent), /connected/);
  return { red, black };
}

test("a hidden tab gives up its stream, but gets the title's mark and stays present", async (t) => {
  const { red, black } = await hideBlack(t);
  await black.bringToFront();
  await move(black, "h9g7");
  await black.close();
  await says(red, "#seat-black", /away/);
});

test("a tab that is closed while hidden is no longer present", async (t) => {
  const { red, black } = await hideBlack(t);
  await black.close();
  await says(red, "#seat-black", /away/);
});
