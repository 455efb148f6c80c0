// Races and today's boards.
import assert from "node:assert/strict";
import { PHONE, enter, post, start, test } from "./support/chromium.js";
import { board, cell, hasMoves, link, lose } from "./support/games.js";
import { becomes, isLive, says, shows } from "./support/wait.js";

async function join(page, url, name) {
  await page.goto(url);
  await page.fill("#enter [name=name]", name);
  await page.keyboard.press("Enter");
  await page.waitForSelector("#leave-race");
  return page;
}

async function isAtBoard(page, race) {
  await page.waitForSelector(`#main #race[data-race="${race}"][data-status="running"]`);
  if (page.scripted) await isLive(page);
}

/** Every 3x3 board is lit by pressing, for each dark light, the lights of its line here. */
const CURES = ["02567", "4678", "02378", "2458", "13457", "0346", "01568", "0124", "12368"];

async function lightUp(page) {
  const presses = (await board(page)).flatMap((state, light) => (state === "off" ? [...CURES[light]] : []));
  let moves = 0;
  for (const light of "012345678") {
    if (presses.filter((it) => it === light).length % 2 === 0) continue;
    await page.click(cell(light));
    await page.waitForSelector(`#board[data-moves="${++moves}"]`);
  }
}

test("two phones, one on a slow link, race twice from one link", async (site) => {
  const [ann, network] = [await site.visitor(PHONE), await site.network()];
  await ann.goto("/");
  await ann.click(".card.mines [href^='/races']");
  await ann.fill("[name=name]", "Ann");
  await ann.selectOption("[name=level]", "intermediate");
  await ann.click("#new-race button");
  await ann.waitForSelector("#race");
  network.roundTrip = 300;
  const bao = await join(await site.visitor(PHONE), network.url + new URL(await link(ann, "play")).pathname, "Bao");
  await ann.click("#start-race");
  await says(bao, "#race-status", /Starting in/);
  await Promise.all([ann, bao].map((page) => isAtBoard(page, 1)));
  assert.deepEqual(await board(ann), await board(bao));
  const watcher = await site.open(await link(ann, "watch"));
  assert.deepEqual(await board(watcher), []);

  await lose(ann);
  await shows(bao, '[data-player="Ann"][data-status="lost"]');
  // The standings go on following beside an earlier position.
  await ann.click("#to-first");
  await hasMoves(ann, 0);
  await lose(bao);
  await shows(ann, '#race[data-status="finished"]');
  await ann.click("#to-last");
  for (const page of [ann, bao, watcher]) await shows(page, '[data-state="hit"]');
  await shows(bao, "#play-link");
  assert.deepEqual(await board(watcher), await board(ann));
  for (const page of [ann, bao]) assert.ok(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight));

  await ann.click("#start-race");
  await Promise.all([ann, bao].map((page) => isAtBoard(page, 2)));
  await ann.click("#race-status a");
  await ann.click("#end-race");
  await shows(bao, '#board[data-status="stopped"]');
  await bao.check("#tab-options");
  await bao.click("#do-retry");
  await shows(bao, "#main:not(:has(#race)) #do-hint");
});

test("with no script, an entrant is taken to the board and wins", async (site) => {
  const host = await site.visitor();
  const path = await post(host, "/races", { game: "lights", size: 3 });
  await host.goto(path);
  const page = await join(await site.visitor({ javaScriptEnabled: false }), path, "Bao");
  await host.click("#start-race");
  await Promise.all([host, page].map((page) => isAtBoard(page, 1)));
  await lightUp(page);
  await shows(host, 'li:first-child[data-player="Bao"][data-status="won"]');
  await lightUp(host);
  await shows(host, "#board[data-par]");
  await page.click("#race-status a");
  await page.click('[data-player="Bao"][data-score="1"] .replay');
  await page.waitForSelector('#board[data-status="won"][data-par]');
});

test("a name that is being typed outlasts others' entries, and chat stays in a run", async (site) => {
  const [host, page] = [await site.visitor(), await site.visitor()];
  const path = await post(host, "/races");
  await page.goto(path);
  await page.fill("#enter [name=name]", "An");
  await post(await site.visitor(), path, { action: "join", name: "Dan" });
  await shows(page, '[data-player="Dan"]');
  await page.keyboard.type("n\n");
  await page.waitForSelector('[data-player="Ann"]');
  await post(host, path, { action: "start" });
  await isAtBoard(page, 1);
  await page.fill("#say input", "Too fa");
  await post(host, path, { action: "end" });
  await shows(page, "#play-link");
  await page.keyboard.type("st\n");
  await says(page, "#lines", /Too fast/);
});

test("a daily result is listed on request, and copied without the board", async (site) => {
  const page = await site.visitor({ ...PHONE, permissions: ["clipboard-read", "clipboard-write"] });
  await page.goto("/");
  await page.click("#to-daily");
  await page.click("#daily-mines button");
  await page.waitForSelector("#board");
  await isLive(page);
  await becomes(() => page.textContent("#time").then((seconds) => Number(seconds) > 0), true);
  await lose(page);
  await page.click("#to-daily");
  await page.check("[name=listed]");
  await page.fill("[name=name]", "Ann");
  await page.keyboard.press("Enter");
  await page.waitForSelector('[data-player="Ann"][data-status="lost"]');
  await page.click("[data-copy=result]");
  await becomes(() => page.evaluate(() => navigator.clipboard.readText()), /^Qipan [\d-]+\nMinesweeper: Lost · \d+%, place 1 of 1\nhttp:.*\/daily$/);
  await start(page, "/daily/mines");
  await enter(page, await link(page, "watch"));
  await says(page, "#withheld", /when the day is over/);
});
