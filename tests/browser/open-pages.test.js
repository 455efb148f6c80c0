// A page that is left open shows what a reload would, wherever its reader stands in the game.
import assert from "node:assert/strict";
import { PHONE, intercept, post, test } from "./support/chromium.js";
import { FIELD, MATE, cell, hasMoves, link, move } from "./support/games.js";
import { becomes, eventually, isLive, says, shows } from "./support/wait.js";

/** Runs in the page. Lists its markup and that of a fresh load, less what the script adds or counts. */
async function openAndFresh() {
  const fresh = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
  const describe = (element) => {
    const attributes = [...element.attributes]
      .filter(({ name }) => !["data-htmx-powered", "hx-swap-oob", "tabindex"].includes(name))
      .map(({ name, value }) => (["data-down", "data-up"].includes(name) ? name : `${name}=${value.replace(" low", "")}`));
    const texts = [...element.childNodes].filter((node) => node instanceof Text && !element.matches("[data-down], [data-up]"));
    return `${element.localName} ${attributes.sort().join(" ")}: ${texts.map((text) => text.data.trim()).join("")}`;
  };
  const outline = (page, address) => [address, ...[...page.querySelectorAll("title, #here, main :not(.unscripted, .unscripted *, #tabs input)")].map(describe)];
  return [outline(document, location.pathname + location.search), outline(fresh, fresh.querySelector("#here").getAttribute("value"))];
}

async function areFresh(pages, when) {
  for (const [name, page] of Object.entries(pages)) {
    await eventually(async () => {
      const [open, fresh] = await page.evaluate(openAndFresh);
      const first = Math.max(0, fresh.findIndex((line, index) => line !== open[index]));
      const differences = (lines) => [`${name}, ${when}`, lines.length, ...lines.slice(first, first + 3)];
      assert.deepEqual(differences(open), differences(fresh));
    });
  }
}

const path = (page) => new URL(page.url()).pathname;
const act = (page, fields) => post(page, `${path(page)}/move`, fields);

async function play(pages, list) {
  for (const [ply, move] of list.entries()) await act(pages[ply % pages.length], { move });
}

/** Opens the same address in another window of the same browser. */
async function again(page, query = "") {
  const other = Object.assign(await page.context().newPage(), { scripted: true });
  await other.goto(path(page) + query);
  await isLive(other);
  return other;
}

test("every page of a Xiangqi game equals a fresh load, from the invitation to the rematch", async (site) => {
  const red = await site.start("/xiangqi", { minutes: 30, name: "Ann" });
  const black = await site.open(await link(red, "play"));
  const stranger = await site.open(await link(red, "play"));
  const watcher = await site.open(`${await link(red, "watch")}?flip=1&ply=last`);
  const pages = { red, black, stranger, watcher };
  await areFresh(pages, "waiting");

  await act(black, { action: "join", name: "Bo" });
  await areFresh(pages, "joined");
  await play([red, black], ["h2e2", "h9g7", "h0g2"]);
  await areFresh(pages, "live");

  Object.assign(pages, { earlierRed: await again(red, "?ply=1"), earlierWatcher: await again(watcher, "?ply=0") });
  /** @type {[string, () => Promise<unknown>][]} */
  const steps = [
    ["a move", () => act(black, { move: "i9h9" })],
    ["a line of chat", () => post(black, `${path(black)}/chat`, { text: "Hello" })],
    ["a new name", () => act(black, { action: "rename", name: "Bob" })],
    ["an offer", () => act(black, { action: "draw" })],
    ["its refusal", () => act(red, { action: "decline" })],
    ["a departure", () => stranger.goto("/").then(() => delete pages.stranger)],
    ["the end", () => act(red, { action: "resign" })],
    ["a review", () => act(red, { action: "review" }).then(() => red.waitForSelector("#graph", { timeout: 120_000 }))],
    ["a rematch", () => act(black, { action: "again" })],
  ];
  for (const [name, step] of steps) {
    await step();
    await areFresh(pages, `after ${name}`);
  }
  await hasMoves(pages["earlierRed"], 1);
  await hasMoves(pages["earlierWatcher"], 0);
  await shows(red, "#play-on");
});

/** @type {[string, object, object[]][]} */
const PUZZLES = [
  ["lights", { size: 2 }, [{ cell: 0 }, { cell: 1 }, { action: "hint" }, { cell: 2 }, { cell: 3 }, { action: "again" }]],
  ["mines", { board: FIELD }, [{ cell: 6 }, { flag: 0 }, { cell: 18 }, { action: "undo" }, { cell: 4 }, { action: "chances" }, { action: "again" }]],
];
for (const [game, fields, [first, ...rest]] of PUZZLES) {
  test(`every page of ${game} equals a fresh load`, async (site) => {
    const player = await site.start(`/${game}`, fields);
    await act(player, first);
    const watcher = await site.open(await link(player, "watch"));
    const pages = { player, watcher, earlierPlayer: await again(player, "?ply=0"), earlierWatcher: await again(watcher, "?ply=0") };
    for (const action of rest) {
      await act(player, action);
      await areFresh(pages, `after ${JSON.stringify(action)}`);
    }
    await hasMoves(pages.earlierPlayer, 0);
  });
}

test("a player who looks back stays present, is told of the reply, and sees the right clock run", async (site) => {
  const [red, black] = await site.match({ minutes: 5 }, PHONE);
  await play([red, black], ["h2e2", "h9g7", "h0g2"]);
  await hasMoves(red, 3);
  await red.click("#to-previous");
  await hasMoves(red, 2);
  await shows(red, "#seat-black.to-move [data-down]");

  await move(black, "i9h9");
  await says(red, "#replaying", /Your move/);
  await says(red, "#announce", /Your move/);
  await shows(red, "#seat-red.to-move [data-down][data-own]");
  await becomes(() => red.title(), /^●/);
  await hasMoves(red, 2);
  const { y, height } = await red.locator("#replaying").boundingBox();
  assert.ok(y + height <= PHONE.viewport.height);
  await says(black, "#seat-red", /connected/);

  await red.click("#replaying a");
  await move(red, "i0h0");
});

test("a takeback that is accepted from an earlier position gives the live game, at its address", async (site) => {
  const [red, black] = await site.match();
  await play([red, black], ["h2e2", "h9g7", "h0g2", "i9h9"]);
  await hasMoves(black, 4);
  await black.click("#to-previous");
  await black.waitForURL(/ply=3/);
  await act(red, { action: "takeback" });
  await black.click("#do-accept");
  await hasMoves(black, 2);
  await black.waitForURL((url) => !url.search);
  await move(red, "b0c2");
  await move(black, "b9c7");
});

test("a move that overtakes a step's answer is not missed", async (site) => {
  const page = await site.start("/lights");
  await act(page, { cell: 0 });
  await hasMoves(page, 1);
  await intercept(page, /ply=0/, async (route) => {
    const response = await route.fetch();
    await act(page, { cell: 1 });
    await hasMoves(page, 2);
    await route.fulfill({ response });
  }, { times: 1 });
  await page.click("#to-first");
  await says(page, "#replay span", "0 / 2");
});

test("on a slow link, catching up with a move does not undo a step", async (site) => {
  const page = await site.start("/lights");
  for (const number of [0, 1, 2]) await act(page, { cell: number });
  await hasMoves(page, 3);
  await page.click("#to-previous");
  await hasMoves(page, 2);
  const asked = page.waitForRequest(/ply=2/);
  // Never answered.
  await intercept(page, /ply=2/, () => {});
  await act(page, { cell: 3 });
  await asked;
  await page.click("#to-previous");
  await says(page, "#replay span", "1 / 4");
  await page.waitForURL(/ply=1/);
});

test("a review that is started at an earlier position arrives there", async (site) => {
  const page = await site.start("/xiangqi", { side: "both" });
  await play([page], MATE);
  await hasMoves(page, MATE.length);
  await page.click("#to-first");
  await hasMoves(page, 0);
  await page.click("#do-review");
  await page.waitForSelector("#graph", { timeout: 120_000 });
  await hasMoves(page, 0);
});

test("with no script, an earlier position is kept through a refresh and a line of chat", async (site) => {
  const [red, black] = await site.match({}, { javaScriptEnabled: false });
  await play([red, black], ["h2e2", "h9g7", "h0g2"]);
  await red.goto(`${path(red)}?ply=1`);
  await act(black, { move: "i9h9" });
  await says(red, "#replaying", /Your move/);
  await red.fill("#say input", "One moment");
  await red.keyboard.press("Enter");
  await says(red, "#lines", /One moment/);
  await hasMoves(red, 1);
});

async function switchLanguage(page) {
  await page.click("#open-languages");
  await page.click("[name=lang][value=zh]");
  await shows(page, "html[lang^=zh]");
}

test("the switch, a half-written line and the position outlast steps, a reload and another language", async (site) => {
  const page = await site.start("/mines", { board: FIELD });
  await page.click(cell(6));
  await hasMoves(page, 1);
  await page.check("#mode [value=flag]");
  await page.fill("#say input", "I think");
  const isKept = async (moves) => {
    await hasMoves(page, moves);
    await becomes(async () => [await page.isChecked("#mode [value=flag]"), await page.inputValue("#say input")], [true, "I think"]);
  };
  await page.click("#to-previous");
  await isKept(0);
  await switchLanguage(page);
  await isKept(0);
  await page.click("#replaying a");
  await isKept(1);
  await page.reload();
  await isKept(1);
  await isLive(page);
  await page.click(cell(0));
  await shows(page, `${cell(0)}[data-state=flag]`);
});

test("with no script, the switch outlasts steps and another language", async (site) => {
  const page = await site.start("/mines", { board: FIELD }, { javaScriptEnabled: false });
  await page.check("#mode [value=flag]");
  await page.click(cell(18));
  await hasMoves(page, 1);
  await page.click("#to-previous");
  await hasMoves(page, 0);
  await switchLanguage(page);
  await page.click("#replaying a");
  await hasMoves(page, 1);
  assert.ok(await page.isChecked("#mode [value=flag]"));
});

test("a form keeps what its address gave and what was typed through a change of language", async (site) => {
  const fen = "3k5/9/9/9/9/9/9/9/9/RR2K4 w";
  const page = await site.visitor();
  await page.goto(`/xiangqi?fen=${encodeURIComponent(fen)}`);
  await page.fill("[name=name]", "Ann");
  await switchLanguage(page);
  await becomes(() => Promise.all(["fen", "name"].map((name) => page.inputValue(`[name=${name}]`))), [fen, "Ann"]);
});
