// Clicks and the stream, on connections that are slow, refused or cut.
import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { centre, holdMoves, intercept, start, test } from "./support/chromium.js";
import { FIELD, board, cell, hasMoves, link, point } from "./support/games.js";
import { becomes, isLive, says, shows } from "./support/wait.js";

test("twenty fast clicks on a slow connection land in order, while a friend clicks", async (site) => {
  // Every safe cell touches a mine, so each click changes one cell.
  const layout = Array.from({ length: 10 }, (_, row) => (row % 2 ? "." : "*").repeat(10)).join("\n");
  const player = await site.start("/mines", { board: layout });
  const friend = await site.open(await link(player, "play"));
  let sent = 0;
  await intercept(player, "**/move", async (route) => {
    const latency = 100 + ((sent++ * 37) % 51);
    await pause(latency / 2);
    const response = await route.fetch();
    await pause(latency / 2);
    await route.fulfill({ response });
  });
  await player.evaluate(() => {
    const table = document.querySelector("#board");
    window.versions = [];
    new MutationObserver(() => window.versions.push(Number(table.dataset.version))).observe(table, { attributes: true });
  });

  const mine = Array.from({ length: 20 }, (_, click) => (click % 2) * 10 + (click >> 1));
  const theirs = mine.map((number) => number + 40);
  async function clickAll(page, cells) {
    const places = await Promise.all(cells.map((number) => centre(page, cell(number))));
    for (const [click, { x, y }] of places.entries()) await page.mouse.click(x, y, { button: click % 2 ? "left" : "right" });
  }
  await Promise.all([clickAll(player, mine), clickAll(friend, theirs)]);
  for (const page of [player, friend]) await hasMoves(page, 40);
  assert.deepEqual(await board(player), await board(friend));
  const versions = await player.evaluate(() => window.versions);
  assert.deepEqual(versions, versions.toSorted((a, b) => a - b));

  const order = new Set();
  for (let ply = 1; ply <= 40; ply++) {
    const html = await (await fetch(`${player.url()}?ply=${ply}`)).text();
    for (const [, number] of html.matchAll(/value="(\d+)" data-state="(?:flag|\d)"/g)) order.add(Number(number));
  }
  assert.deepEqual([...order].filter((number) => number < 40), mine);
});

test("a click shows as pending at once, through a friend's move, until its answer comes", async (site) => {
  const page = await site.start("/lights");
  const release = await holdMoves(page);
  const pending = () => page.locator("[data-pending]").evaluateAll((cells) => cells.map(({ id }) => id));
  await page.click(cell(0));
  await page.click(cell(5));
  await site.server.post(`${new URL(page.url()).pathname}/move`, { cell: 50 });
  await hasMoves(page, 1);
  assert.deepEqual(await pending(), ["c0", "c5"]);
  assert.ok(await page.locator(cell(5)).evaluate((cell) => Number(getComputedStyle(cell).opacity) < 1));
  release();
  await hasMoves(page, 3);
  await becomes(pending, []);
});

test("a late answer does not replace a newer board", async (site) => {
  const page = await site.start("/lights");
  await intercept(page, "**/move", async (route) => {
    const response = await route.fetch();
    await site.server.post(`${new URL(page.url()).pathname}/move`, { cell: 50 });
    await hasMoves(page, 2);
    await route.fulfill({ response });
  });
  await page.click(cell(0));
  await hasMoves(page, 2);
  await shows(page, `${cell(0)}:not([data-pending])`);
  assert.equal(await page.getAttribute("#board", "data-moves"), "2");
});

test("a refusal is shown beside an intact board, and keeps what was typed", async (site) => {
  const page = await site.start("/xiangqi", { side: "both" });
  const [before, place] = [await board(page), await centre(page, "#board")];
  await page.click(point("b0"));
  await page.click(point("d1"));
  await says(page, "#message", /horse is blocked/);
  assert.deepEqual([await board(page), await centre(page, "#board")], [before, place]);

  await page.fill("#type input", "sideways");
  await page.keyboard.press("Enter");
  await says(page, "#message", /not a move/);
  assert.equal(await page.inputValue("#type input"), "sideways");

  await page.fill("#type input", "C2=5");
  await page.keyboard.press("Enter");
  await hasMoves(page, 1);
  await becomes(() => page.inputValue("#type input"), "");
  await says(page, "#message", "");
});

test("a watcher's click is refused, and the message can be put away", async (site) => {
  const watcher = await site.open(await link(await site.start("/lights"), "watch"));
  await watcher.click(cell(0));
  await says(watcher, "#message", /watch link/);
  await watcher.click("#status");
  await says(watcher, "#message", "");
});

test("a page says that it is offline, and catches up after kill -9", async (site) => {
  const page = await site.start("/lights");
  await page.click(cell(0));
  await hasMoves(page, 1);
  assert.ok(await page.isHidden("#offline"));
  await site.server.kill();
  await page.waitForSelector("#offline");

  await site.server.start();
  await site.server.post(`${new URL(page.url()).pathname}/move`, { cell: 50 });
  await hasMoves(page, 2);
  await page.waitForSelector("#offline", { state: "hidden" });
  await page.click(cell(1));
  await hasMoves(page, 3);
});

test("a piece that was selected before a restart is moved after it", async (site) => {
  const page = await site.start("/xiangqi", { side: "both" });
  await page.click(point("h2"));
  await shows(page, "[data-target]");
  await site.server.kill();
  await site.server.start();
  await isLive(page);
  await page.click(point("e2"));
  await hasMoves(page, 1);
});

test("a 503 on the stream's first connection is retried, and does not replace the board", async (site) => {
  const page = await site.visitor();
  let refused = 0;
  const refuse = (route) => route.fulfill({ status: 503, contentType: "text/html", body: `<p>Refusal ${++refused}</p>` });
  await page.route("**/events", refuse, { times: 1 });
  await start(page, "/lights");
  await site.server.post(`${new URL(page.url()).pathname}/move`, { cell: 0 });
  await hasMoves(page, 1);
  assert.equal(refused, 1);
  assert.doesNotMatch(await page.content(), /Refusal 1/);
});

test("a page goes live however late each of its scripts arrives", async (site) => {
  const page = await site.visitor();
  await page.route(/hx-sse|app\.js/, (route) => pause(300).then(() => route.continue()));
  await start(page, "/lights");
  await site.server.post(`${new URL(page.url()).pathname}/move`, { cell: 0 });
  await hasMoves(page, 1);
});

test("a proxy's error page in answer to a click leaves the board alone", async (site) => {
  const page = await site.start("/lights");
  await intercept(page, "**/move", (route) => route.fulfill({ status: 502, contentType: "text/html", body: "<title>Bad Gateway</title><h1>502</h1>" }));
  await page.click(cell(0));
  await says(page, "#message", /did not reach the server/);
  await hasMoves(page, 0);
  assert.match(await page.title(), /Lights Out/);
});

test("a laptop that wakes from sleep catches up and takes clicks", async (site) => {
  const network = await site.network();
  const page = await site.visitor({ baseURL: network.url });
  await page.clock.install();
  await start(page, "/lights");
  await page.click(cell(0));
  await hasMoves(page, 1);
  network.forgetConnections();
  await site.server.post(`${new URL(page.url()).pathname}/move`, { cell: 50 });
  await page.clock.fastForward("08:00:00");
  await hasMoves(page, 2);
  await page.click(cell(1));
  await hasMoves(page, 3);
});

test("after Again or New game, players and watchers are offered the new board", async (site) => {
  const player = await site.start("/mines", { board: FIELD });
  const friend = await site.open(await link(player, "play"));
  const watcher = await site.open(await link(player, "watch"));
  for (const button of ["#do-again", "#setup button:text('New game')"]) {
    const old = player.url();
    await player.click(button);
    await player.waitForURL((url) => url.href !== old);
    for (const [page, kind] of [[friend, "play"], [watcher, "watch"]]) {
      await page.click("#next-link");
      await page.waitForURL(await link(player, kind));
      await isLive(page);
    }
  }
});

test("chat arrives live as text, and a friend's move spoils nothing that is being typed", async (site) => {
  const player = await site.start("/lights");
  const friend = await site.open(await link(player, "play"));
  await player.fill("#say input", "<b>well");
  await friend.click(cell(0));
  await hasMoves(player, 1);
  await player.keyboard.type(" played</b>\n");
  await says(friend, "#lines", /<b>well played<\/b>/);
  await becomes(() => player.inputValue("#say input"), "");
});

test("the Minesweeper timer runs from the first opening", async (site) => {
  const page = await site.start("/mines", { board: FIELD });
  await says(page, "#time", "0");
  await page.click(cell(6));
  await says(page, "#time", /^[1-9]/);
});
