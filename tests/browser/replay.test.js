import assert from "node:assert/strict";
import { PHONE, centre, focused, holdMoves, intercept, post, postedMoves, test } from "./support/chromium.js";
import { FIELD, MATE, board, cell, hasMoves, moves } from "./support/games.js";
import { becomes, isLive, says, shows } from "./support/wait.js";

async function lightsAfter(site, presses) {
  const page = await site.start("/lights");
  for (let number = 0; number < presses; number++) await page.click(cell(number));
  await hasMoves(page, presses);
  return page;
}

/** The path of a game with that many moves. */
async function lightsPath(site, presses) {
  const path = await site.server.post("/lights");
  const more = Array.from({ length: presses - 1 }, (_, number) => `cell=${number + 1}`).join(" ");
  await site.server.post(`${path}/move`, { cell: 0, more });
  return path;
}

/** Lists the positions that the page asks for from now on, and answers none until `release`. */
async function holdSteps(page) {
  const asked = [];
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await intercept(page, /ply=/, (route) => {
    asked.push(new URL(route.request().url()).search);
    return released.then(() => route.continue());
  });
  return { asked, release };
}

test("the replay's buttons step through a game, and back to a live board that takes clicks", async (site) => {
  const page = await lightsAfter(site, 3);
  for (const [button, ply] of [["previous", 2], ["first", 0], ["next", 1]]) {
    await page.click(`#to-${button}`);
    await hasMoves(page, ply);
    assert.equal(await focused(page), `#to-${button}`);
  }
  await page.reload();
  await hasMoves(page, 1);

  const path = new URL(page.url()).pathname;
  await site.server.post(`${path}/move`, { cell: 50 });
  await page.click("#to-last");
  await hasMoves(page, 4);
  await page.click(cell(7));
  await hasMoves(page, 5);
  await site.server.post(`${path}/move`, { cell: 60 });
  await hasMoves(page, 6);
});

test("the arrow keys step through a replay", async (site) => {
  const page = await lightsAfter(site, 2);
  await page.click("#status h2");
  for (const [key, ply] of [["ArrowLeft", 1], ["ArrowLeft", 0], ["ArrowRight", 1], ["ArrowRight", 2]]) {
    await page.keyboard.press(key);
    await hasMoves(page, ply);
  }
  await isLive(page);
});

test("a replay plays through to the live board, and can be paused", async (site) => {
  const page = await lightsAfter(site, 8);
  await page.click("#to-play");
  await shows(page, "main:has(#playback) #to-first:not([aria-disabled])");
  await page.click("#to-play");
  await shows(page, "main:has(#reload) #replaying");
  const ply = await page.getAttribute("#board", "data-moves");
  assert.ok(ply > 0);
  assert.equal(new URL(page.url()).search, `?ply=${ply}`);
  await page.click("#to-play");
  await hasMoves(page, 8);
  await page.waitForURL((url) => !url.search);
  await page.click(cell(50));
  await hasMoves(page, 9);
  await site.server.post(`${new URL(page.url()).pathname}/move`, { cell: 60 });
  await hasMoves(page, 10);
});

test("a playback takes a new speed, and goes on after a broken link, from where it stands", async (site) => {
  const network = await site.network();
  const page = await site.open(`${network.url}${await lightsPath(site, 30)}?ply=0&play=1`);
  const asked = [];
  page.on("request", (request) => request.url().includes("/playback") && asked.push(new URL(request.url()).searchParams.get("speed")));
  await page.evaluate(() => {
    window["plies"] = [];
    document.addEventListener("htmx:after:swap", () => window["plies"].push(Number(document.querySelector("#board").dataset.moves)));
  });
  await hasMoves(page, 2);
  await page.selectOption("#speed", "8");
  await becomes(() => page.evaluate(() => window["plies"].includes(8)), true);
  network.cut();
  await page.waitForURL((url) => !url.search);
  const plies = await page.evaluate(() => window["plies"]);
  assert.deepEqual(plies, plies.toSorted((a, b) => a - b));
  assert.equal(new Set(plies.filter((ply) => ply > 1)).size, 29);
  assert.deepEqual(asked.slice(-2), ["8", "8"]);
  assert.deepEqual(await board(page), await board(await site.open(page.url())));
});

test("steps add up however fast they come, and only the latest is fetched", async (site) => {
  const page = await site.open(await lightsPath(site, 20));
  const { asked, release } = await holdSteps(page);
  for (const key of [...Array(12).fill("ArrowLeft"), ...Array(3).fill("ArrowRight")]) await page.keyboard.press(key);
  // Next looks disabled still.
  for (const button of ["next", "next", "previous"]) await page.click(`#to-${button}`, { force: true });
  release();
  await hasMoves(page, 12);
  assert.deepEqual(asked, ["?ply=19", "?ply=12"]);
});

test("the slider follows a drag, and a late answer does not move it", async (site) => {
  const page = await site.open(await lightsPath(site, 20));
  const { x, y, width, height } = await page.locator("#ply").boundingBox();
  await page.mouse.move(x + width - 5, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y + height / 2);
  await hasMoves(page, 10);
  await page.mouse.up();

  const first = await holdSteps(page);
  await page.keyboard.press("ArrowLeft");
  await becomes(() => first.asked, ["?ply=9"]);
  const second = await holdSteps(page);
  await page.keyboard.press("Home");
  await page.locator("#ply").blur();
  first.release();
  await hasMoves(page, 9);
  assert.equal(await page.inputValue("#ply"), "0");
  second.release();
  await hasMoves(page, 0);

  await page.press("#ply", "End");
  await hasMoves(page, 20);
  await site.server.post(`${new URL(page.url()).pathname}/move`, { cell: 60 });
  await becomes(() => page.inputValue("#ply"), "21");
});

test("a step that is refused leaves the slider at the board shown, and one that is lost is sent again", async (site) => {
  const page = await site.open(await lightsPath(site, 3));
  await intercept(page, /ply=/, (route) => route.fulfill({ status: 503, contentType: "text/html", body: "Unavailable" }), { times: 1 });
  await page.click("#to-first");
  await shows(page, "#message .problem");
  await intercept(page, /ply=/, (route) => route.abort(), { times: 1 });
  await page.click("#to-previous");
  await hasMoves(page, 2);
});

test("on a phone the slider takes a tap, in one row with the buttons", async (site) => {
  const page = await site.open(await lightsPath(site, 20), PHONE);
  await page.tap("#ply");
  await hasMoves(page, 10);
  const places = await Promise.all(["#to-first", "#ply", "#to-play", "#speed"].map((part) => centre(page, part)));
  assert.ok(places.every(({ x, y }) => Math.abs(y - places[0].y) < 2 && x > 12 && x < 348), JSON.stringify(places));
});

test("with no script, the slider is a form that keeps the view, and a replay plays through", async (site) => {
  const page = await site.start("/xiangqi", { side: "both" }, { javaScriptEnabled: false });
  const path = new URL(page.url()).pathname;
  for (const move of MATE.slice(0, 3)) await post(page, `${path}/move`, { move });
  await page.goto(`${path}?flip=1`);
  await page.fill("#ply", "1");
  await page.click("#to-ply");
  await hasMoves(page, 1);
  assert.ok(new URL(page.url()).searchParams.has("flip"));
  await page.click("#to-play");
  await hasMoves(page, 3);
});

test("the move list is one tab stop that the arrow keys walk, and the graph leads to a position", async (site) => {
  const page = await site.start("/xiangqi", { side: "both" });
  await moves([page], MATE);
  await page.click("#do-review");
  await page.waitForSelector("#graph", { timeout: 120_000 });
  const stops = await page.evaluate(() => [...document.querySelectorAll("#record *")].filter((it) => it["tabIndex"] >= 0).map((it) => it.id));
  assert.deepEqual(stops, ["move-list"]);
  await page.focus("#move-list");
  for (const [key, ply] of [["ArrowUp", 5], ["ArrowLeft", 4], ["ArrowDown", 6]]) {
    await page.keyboard.press(key);
    await hasMoves(page, ply);
  }
  assert.equal(await focused(page), "#move-list");

  const { width } = await page.locator("#graph").boundingBox();
  await page.click("#graph", { position: { x: (width * 2) / MATE.length, y: 20 } });
  await hasMoves(page, 2);
  assert.equal(new URL(page.url()).search, "?ply=2");
});

test("a click on an earlier position makes no move", async (site) => {
  const page = await site.start("/mines", { board: FIELD });
  await page.click(cell(6));
  await hasMoves(page, 1);
  await page.click("#to-first");
  await hasMoves(page, 0);
  const posted = postedMoves(page);
  await page.click(cell(0));
  await page.click(cell(1), { button: "right" });
  await page.click("#to-last");
  await shows(page, '#board[data-moves="1"][data-status="playing"]');
  assert.deepEqual(posted, []);
});

test("a replay step drops no click that is still waiting", async (site) => {
  const page = await lightsAfter(site, 1);
  const release = await holdMoves(page);
  const posted = postedMoves(page);
  for (const number of [10, 20, 30]) await page.click(cell(number));
  await page.click("#to-first");
  release();
  await becomes(() => posted, ["cell=10", "cell=20", "cell=30"]);
});

test("Xiangqi's move list leads to a position, and play goes on from there", async (site) => {
  const page = await site.start("/xiangqi", { side: "both" });
  await moves([page], MATE);
  await page.click("#move-list a >> nth=1");
  await hasMoves(page, 2);
  await says(page, "#move-list [aria-current]", /P1\+1/);
  const [position] = (await page.getAttribute("#board", "data-fen")).split(" ");
  await page.check("#tab-options");
  await page.click("#play-on button");
  await shows(page, `#board[data-status="playing"][data-moves="0"][data-fen^="${position}"]`);
});
