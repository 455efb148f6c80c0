// What a click costs on the wire, and that it counts once however the link behaves.
import assert from "node:assert/strict";
import { centre, enter, holdMoves, intercept, post, test } from "./support/chromium.js";
import { EXPERT, board, cell, hasMoves, link, move } from "./support/games.js";
import { becomes, shows } from "./support/wait.js";

/** A page that reaches this game through a wire of its own, and counts its redraws. */
async function behindNetwork(site, path, page) {
  const network = await site.network();
  page ??= await site.visitor();
  await page.addInitScript(() => {
    window.redraws = 0;
    document.addEventListener("htmx:after:swap", () => window.redraws++);
  });
  await enter(page, network.url + path);
  // The stream begins with the whole fragment.
  await becomes(() => page.evaluate(() => document.fonts.ready.then(() => window.redraws > 0)), true);
  return { page, network };
}

/** The redraws and bytes of each viewer, from `act` until its board has that many moves. */
async function cost(viewers, act, moves) {
  const before = viewers.map(({ network }) => network.received);
  for (const { page } of viewers) await page.evaluate(() => (window.redraws = 0));
  await act();
  for (const { page } of viewers) await shows(page, `#main:not(:has([data-pending])) #board[data-moves="${moves}"]`);
  const spent = async ({ page, network }, index) => ({ redraws: await page.evaluate(() => window.redraws), bytes: network.received - before[index] });
  return Promise.all(viewers.map(spent));
}

function assertCheap(costs, what, t) {
  t.diagnostic(`${what}: ${JSON.stringify(costs)}`);
  for (const { redraws, bytes } of costs) assert.ok(redraws === 1 && bytes <= 3000, `${what}: ${redraws} redraws, ${bytes} bytes`);
}

test("an expert click costs the player and a watcher 3 kB and one redraw, be it a flood or a loss", async (site, t) => {
  const player = await behindNetwork(site, await site.server.post("/mines", { board: EXPERT.layout }));
  const watcher = await behindNetwork(site, new URL(await link(player.page, "watch")).pathname);
  const clicks = { flood: [EXPERT.opening], number: [EXPERT.numbers[0]], flag: [EXPERT.mines[0], "right"], loss: [EXPERT.mines[1]] };
  for (const [ply, [what, [number, button]]] of Object.entries(clicks).entries()) {
    assertCheap(await cost([player, watcher], () => player.page.click(cell(number), { button }), ply + 1), what, t);
  }
  assert.deepEqual(await board(watcher.page), await board(await site.open(player.page.url())));
});

test("a Xiangqi move and a light cost as little", async (site, t) => {
  const lights = await behindNetwork(site, await site.server.post("/lights"));
  assertCheap(await cost([lights], () => lights.page.click(cell(55)), 1), "a light", t);
  const page = await site.visitor();
  const xiangqi = await behindNetwork(site, await post(page, "/xiangqi", { side: "both", minutes: "10" }), page);
  await move(page, "h2e2");
  assertCheap(await cost([xiangqi], () => move(page, "h9g7"), 2), "a move", t);
});

test("a capture costs each of two players as little, with their moves and premoves listed", async (site, t) => {
  const players = [];
  for (const page of await site.match({ minutes: 10 })) players.push(await behindNetwork(site, new URL(page.url()).pathname, page));
  const plies = ["h2e2", "h9g7", "h0g2", "i9h9", "i0h0", "b9c7", "b0c2", "a9a8", "a0a1", "a8d8", "e2e6", "c7e6"];
  for (const [ply, iccs] of plies.slice(0, -1).entries()) await cost(players, () => move(players[ply % 2].page, iccs), ply + 1);
  assertCheap(await cost(players, () => move(players[1].page, plies.at(-1)), plies.length), "a capture", t);
});

test("a click makes the browser work out the style of its own cells, and not of the board", async (site) => {
  const page = await site.start("/mines", { board: EXPERT.layout });
  const browser = page.context().browser();
  const clickNumber = async (ply) => {
    await page.click(cell(EXPERT.numbers[ply]));
    await shows(page, `#main:not(:has([data-pending])) #board[data-moves="${ply + 1}"]`);
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
  };
  await clickNumber(0);
  await browser.startTracing(page, { categories: ["devtools.timeline"] });
  await clickNumber(1);
  const { traceEvents } = JSON.parse(`${await browser.stopTracing()}`);
  const restyled = traceEvents.filter(({ name }) => name === "UpdateLayoutTree").map(({ args }) => args.elementCount ?? 0);
  const most = Math.max(...restyled);
  assert.ok(most > 0 && most < 200, `${most} elements at once`);
});

test("the clicks that wait go together", async (site) => {
  const page = await site.start("/lights");
  let requests = 0;
  page.on("request", (request) => (requests += Number(request.method() === "POST")));
  const release = await holdMoves(page);
  for (const number of [0, 5, 5, 50, 99]) await page.click(cell(number));
  release();
  await hasMoves(page, 5);
  assert.equal(requests, 2);
});

test("no click is lost, doubled or reordered on a link that loses requests, answers and the stream", async (site) => {
  const path = await site.server.post("/mines", { board: EXPERT.layout });
  const { page, network } = await behindNetwork(site, path);
  const fates = ["after", "before", "", "after", "after", "", "before", "after"];
  network.roundTrip = 40;
  network.breaks = (text) => (text.startsWith("POST") ? fates.shift() : "");
  // Unlike an opening, an undo would do something else the second time.
  const clicked = EXPERT.numbers.slice(0, 12);
  for (const [index, number] of clicked.entries()) {
    const { x, y } = await centre(page, cell(number));
    await page.mouse.click(x, y);
    if (index === 5) await page.click("#do-undo");
    if (index === 9) network.cut();
  }
  await shows(page, `#main:not(:has([data-pending])) ${cell(clicked[11])}:not([data-state=hidden])`);
  await hasMoves(page, 11);
  const order = new Set();
  for (let ply = 1; ply <= 11; ply++) {
    const html = await (await fetch(`${site.server.url}${path}?ply=${ply}`)).text();
    for (const [, number] of html.matchAll(/value="(\d+)" data-state="\d"/g)) order.add(Number(number));
  }
  assert.deepEqual([...order], clicked.toSpliced(5, 1));
  assert.ok(fates.length < 4, "too few requests were broken");
});

test("clicks that are made while the server is down land when it is back", async (site) => {
  const page = await site.start("/lights");
  await site.server.kill();
  for (const number of [0, 0, 7]) await page.click(cell(number));
  await page.waitForSelector("#offline");
  await site.server.start();
  await hasMoves(page, 3);
  await page.waitForSelector("#offline", { state: "hidden" });
});

test("a click outlasts a proxy that has no server for a moment", async (site) => {
  const page = await site.start("/lights");
  await intercept(page, "**/move", (route) => route.fulfill({ status: 502, body: "Bad Gateway" }), { times: 2 });
  await page.click(cell(0));
  await hasMoves(page, 1);
});

test("a typed move whose answer is lost still shows", async (site) => {
  const page = await site.start("/xiangqi", { side: "both" });
  await intercept(page, "**/move", (route) => route.fetch().then(() => route.abort()));
  await page.fill("#type input", "h2e2");
  await page.keyboard.press("Enter");
  await hasMoves(page, 1);
});

test("a page that an update does not fit starts again from the whole fragment", async (site) => {
  const page = await site.start("/lights");
  await page.evaluate(() => {
    document.querySelector("#digest").setAttribute("data-digest", "1");
    document.querySelector("#c99").setAttribute("data-state", "on");
  });
  await site.server.post(`${new URL(page.url()).pathname}/move`, { cell: 0 });
  await hasMoves(page, 1);
  await shows(page, `${cell(99)}[data-state=off]`);
});
