// Minesweeper for fast hands, and both puzzles' boards on small and large screens.
import assert from "node:assert/strict";
import { PHONE, centre, enter, holdMoves, postedMoves, start, test } from "./support/chromium.js";
import { EXPERT, FIELD, cell, hasMoves, link } from "./support/games.js";
import { becomes, isLive, says, shows } from "./support/wait.js";

const TURNED = { ...PHONE, viewport: { width: 640, height: 360 } };

/** The hidden cells that have lost the raised look of cell 24. */
function sunk(page) {
  return page.evaluate(() => {
    const look = (cell) => getComputedStyle(cell).boxShadow;
    const cells = [...document.querySelectorAll("#board [data-state=hidden]")];
    return cells.filter((cell) => look(cell) !== look(document.querySelector("#c24"))).map((cell) => Number(cell.id.slice(1)));
  });
}

/** Whether all of each element is on the screen, and not cut off by the board's frame. */
function inView(page, ...selectors) {
  const shown = (selector) =>
    new Promise((resolve) => new IntersectionObserver(([entry]) => resolve(entry.intersectionRatio > 0.995)).observe(document.querySelector(selector)));
  return becomes(async () => {
    const hidden = [];
    for (const selector of selectors) if (!(await page.evaluate(shown, selector))) hidden.push(selector);
    return hidden;
  }, []);
}

const widthOf = async (page, selector) => (await page.locator(selector).boundingBox()).width;

/** Waits until `act` has brought another game, with its stream. */
async function deals(page, act) {
  const old = await link(page, "play");
  await act();
  await becomes(async () => (await link(page, "play")) !== old, true);
  await isLive(page);
}

test("a held cell sinks, follows the mouse, and opens where the button is released", async (site) => {
  const page = await site.start("/mines", { board: FIELD });
  const [posted, release] = [postedMoves(page), await holdMoves(page)];
  await page.hover(cell(0));
  await page.mouse.down();
  await becomes(() => sunk(page), [0]);
  await page.hover("#mines-left");
  await becomes(() => sunk(page), []);
  await page.mouse.up();

  await page.hover(cell(0));
  await page.mouse.down();
  await page.hover(cell(6));
  await becomes(() => sunk(page), [6]);
  await page.mouse.up();
  await page.hover(cell(12));
  await shows(page, `${cell(6)}[data-pending]`);
  assert.deepEqual(await sunk(page), [6]);
  release();
  await hasMoves(page, 1);
  assert.deepEqual([posted, await sunk(page)], [["cell=6"], []]);
});

test("a held chord sinks the hidden neighbours that have no flag", async (site) => {
  const page = await site.start("/mines", { board: FIELD });
  await page.click(cell(6));
  for (const number of [0, 1]) await page.click(cell(number), { button: "right" });
  await hasMoves(page, 3);
  for (const buttons of [["left"], ["middle"], ["left", "right"], ["right", "left"]]) {
    await page.hover(cell(6));
    for (const button of buttons) await page.mouse.down({ button });
    await becomes(() => sunk(page), [2, 5, 7, 10, 11, 12]);
    await page.hover(cell(4));
    await becomes(() => sunk(page), `${buttons}` === "left" ? [4] : [3, 4, 8, 9]);
    await page.hover(cell(6));
    for (const button of buttons) await page.mouse.up({ button });
    await becomes(() => sunk(page), []);
  }
  await hasMoves(page, 3);
});

test("Space and F act under the mouse until the keyboard moves on, and never in a field", async (site) => {
  const page = await site.start("/mines", { board: FIELD });
  const posted = postedMoves(page);
  await page.click(cell(6));
  await hasMoves(page, 1);
  for (const [place, key] of [[cell(0), "Space"], [cell(18), "f"], ["#mines-left", "Space"], [cell(6), "Space"]]) {
    await page.hover(place);
    await page.keyboard.press(key);
  }
  await shows(page, `${cell(4)}[data-state="0"]`);
  await page.click("#say input");
  await page.hover(cell(24));
  await page.keyboard.type("f f");
  assert.equal(await page.inputValue("#say input"), "f f");
  await page.focus(cell(18));
  for (const key of ["ArrowRight", "Space"]) await page.keyboard.press(key);
  await becomes(() => posted, ["cell=6", "flag=0&set=on", "flag=18&set=on", "chord=6", "cell=19"]);
});

for (const [game, fields] of [["mines", { level: "intermediate" }], ["lights", { size: 4 }]]) {
  test(`a new game of ${game} comes in place, in one request, and all of the page follows`, async (site) => {
    const page = await site.start(`/${game}`, fields);
    const [old, watcher] = [page.url(), await site.open(await link(page, "watch"))];
    await page.click(cell(0));
    await hasMoves(page, 1);
    assert.ok((await centre(page, "#do-deal")).y < (await page.locator("#board").boundingBox()).y);
    const requests = [];
    page.on("request", (request) => request.url().includes("/g/") && requests.push(request.url().split("/").at(-1)));
    await deals(page, () => page.dblclick("#do-deal"));
    await hasMoves(page, 0);
    assert.equal(page.url(), await link(page, "play"));
    await says(watcher, "#next-game", /new game/);
    assert.equal(await link(watcher, "next"), new URL(await link(page, "watch")).pathname);

    await site.server.post(`${new URL(old).pathname}/move`, { action: "undo" });
    await site.server.post(`${new URL(page.url()).pathname}/move`, { cell: 5 });
    await hasMoves(page, 1);
    assert.deepEqual(requests, ["move", "events"]);
    await page.fill("#say input", "Here");
    await page.keyboard.press("Enter");
    await says(page, "#lines", /Here/);
    await page.reload();
    await says(page, "#lines", /Here/);
    await page.evaluate(() => history.back());
    await shows(page, '#board[data-moves="0"]');
    await shows(page, "#next-link");
    assert.equal(page.url(), old);
  });
}

test("clicks go to the game that was meant, F2 twice deals once, and the switch stays", async (site) => {
  const page = await site.start("/mines");
  const old = page.url();
  await page.check("#mode [value=flag]");
  const [posted, release] = [postedMoves(page), await holdMoves(page)];
  await deals(page, async () => {
    for (const number of [0, 1]) await page.click(cell(number));
    for (const key of ["F2", "F2"]) await page.keyboard.press(key);
    for (const number of [2, 3, 4]) await page.click(cell(number));
    release();
  });
  const flags = (page) => page.locator("#board [data-state=flag]").evaluateAll((cells) => cells.map((cell) => cell.id));
  await becomes(() => flags(page), ["c2", "c3", "c4"]);
  assert.deepEqual(await flags(await site.open(old)), ["c0", "c1"]);
  assert.equal(posted.filter((form) => form.includes("again")).length, 1);
  assert.ok(await page.isChecked("#mode [value=flag]"));
});

test("F2 at an earlier position brings the new game live", async (site) => {
  const page = await site.start("/mines", { board: FIELD });
  await page.click(cell(6));
  await hasMoves(page, 1);
  await page.click("#to-first");
  await shows(page, "#replaying");
  await deals(page, () => page.keyboard.press("F2"));
  await page.click(cell(4));
  await shows(page, `${cell(4)}[data-state="0"]`);
  assert.equal(page.url(), await link(page, "play"));
});

test("after a loss right flags look unlike errors, and Retry comes in place", async (site) => {
  const page = await site.start("/mines", { board: FIELD });
  for (const number of [0, 1]) await page.click(cell(number), { button: "right" });
  await page.click(cell(18));
  await shows(page, ".result");
  const isRed = (number) =>
    page.locator(cell(number)).evaluate((cell) => {
      const [red, green] = getComputedStyle(cell).backgroundColor.match(/\d+/g).map(Number);
      return red > green;
    });
  assert.deepEqual(await Promise.all([0, 1, 18, 24].map(isRed)), [false, true, true, true]);
  await page.evaluate(() => (window.shared = "the same page"));
  await deals(page, () => page.click("#do-retry"));
  await shows(page, '#board[data-status="playing"][data-assisted]');
  assert.equal(await page.evaluate(() => window.shared), "the same page");
});

/** A cell that is certain to be safe, by a hint on a copy of the position, which leaves the game unassisted. */
async function safeCell(site, page) {
  const text = await (await fetch(`${page.url()}/export?format=mine`)).text();
  const copy = await site.server.post("/mines/import", { text });
  await site.server.post(`${copy}/move`, { action: "hint" });
  return (await (await fetch(site.server.url + copy)).text()).match(/value="(\d+)"[^>]*data-hint="safe"/)[1];
}

test("a new best time says so to the one who made it, and the list follows, with no page asked for", async (site) => {
  const page = await site.start("/mines", { no_guess: "on" });
  const friend = await site.open(page.url());
  const pages = [];
  page.on("request", (request) => request.url() === page.url() && pages.push(request));
  for (let ply = 1; !(await page.$("#won")); ply++) {
    await page.click(cell(ply === 1 ? 40 : await safeCell(site, page)));
    await hasMoves(page, ply);
  }
  await says(page, "#status #new-best", /new best time/);
  await says(page, "#best", /Beginner, no guessing/);
  await friend.fill("#say input", "Well done");
  await friend.keyboard.press("Enter");
  for (const reader of [page, friend]) await says(reader, "#lines", /Well done/);
  assert.match(await page.textContent("#new-best"), /new best time/);
  assert.deepEqual([await friend.textContent("#new-best"), pages], ["", []]);
});

for (const [name, screen] of Object.entries({ upright: PHONE, turned: TURNED })) {
  test(`on a phone, ${name}, every board is seen whole, and can be zoomed to play`, async (site) => {
    const page = await site.visitor(screen);
    const custom = [[50, 50], [50, 4], [4, 50]].map(([rows, cols]) => ({ rows, cols, mines: 20 }));
    const boards = [{}, { level: "intermediate" }, { level: "expert" }, ...custom].map((fields) => ["/mines", fields]);
    for (const [game, fields] of [...boards, ["/lights", {}], ["/lights", { size: 14 }]]) {
      await start(page, game, fields);
      await inView(page, "#board", "#counters");
      if (await page.isVisible("#zoom")) await page.tap("#zoom");
      assert.ok((await widthOf(page, cell(0))) >= 24, JSON.stringify(fields));
      await page.locator("#board button").last().scrollIntoViewIfNeeded();
      await inView(page, "#board tr:last-child td:last-child", "#counters");
    }
  });
}

test("a hint scrolls into view, with its reason and the counters", async (site) => {
  const page = await site.start("/mines", { board: EXPERT.layout }, PHONE);
  await page.tap("#zoom");
  await page.tap(cell(EXPERT.opening));
  await hasMoves(page, 1);
  for (let times = 0; times < 2; times++) {
    await page.locator(cell(479)).scrollIntoViewIfNeeded();
    await page.tap("#do-hint");
    await shows(page, "#main:not(:has([data-pending])) #hint");
    await inView(page, "[data-hint]", "#hint", "#counters", "#frame");
  }
});

test("with no script, the zoom outlasts a click and a new game, and a hint comes into view", async (site) => {
  const page = await site.start("/mines", { board: EXPERT.layout }, { ...PHONE, javaScriptEnabled: false });
  const press = (selector) => Promise.all([page.waitForNavigation(), page.tap(selector)]);
  await page.tap("#zoom");
  await press(cell(EXPERT.opening));
  await press("#do-hint");
  const [frame, hinted] = await Promise.all(["#frame", "[data-hint]"].map((selector) => page.locator(selector).boundingBox()));
  assert.ok(hinted.width >= 24 && hinted.x >= frame.x && hinted.x + hinted.width <= frame.x + frame.width);
  await press("#do-deal");
  assert.ok((await widthOf(page, cell(0))) >= 24);
  await page.tap("#zoom");
  await press("#do-hint");
  assert.ok((await widthOf(page, "#board")) <= 360);
});

test("expert fits a laptop with no zoom, and both puzzles grow with the screen", async (site) => {
  const page = await site.visitor();
  for (const [game, fields] of [["/mines", { level: "expert" }], ["/mines", {}], ["/lights", {}]]) {
    await enter(page, await site.server.post(game, fields));
    for (const [width, height] of [[1280, 800], [1920, 1080], [3840, 2160]]) {
      await page.setViewportSize({ width, height });
      await inView(page, "#board", "#counters");
      const board = await page.locator("#board").boundingBox();
      assert.ok(board.width > 0.6 * width || board.height > 0.7 * height, `${game} is ${board.width} by ${board.height} at ${width}`);
      assert.ok(!(await page.isVisible("#zoom")));
    }
  }
});
