// Xiangqi in the hand: selecting, moving, premoves, slides, and what is written beside the board.
import assert from "node:assert/strict";
import { PHONE, centre, enter, holdMoves, intercept, post, postedMoves, test } from "./support/chromium.js";
import { hasMoves, link, move, moves, point } from "./support/games.js";
import { becomes, says, shows } from "./support/wait.js";

const act = (page, route, fields) => post(page, `${new URL(page.url()).pathname}/${route}`, fields);
const MARKS = "#board :is([aria-pressed], [data-target], [data-premove], [style])";
const isUnmarked = (page) => becomes(() => page.locator(MARKS).count(), 0);

/** The fields that say which move each request made. */
function sentMoves(page) {
  const posted = postedMoves(page);
  return () => posted.map((body) => body.match(/\b(cell|from|premove|action)=\w+/g).join("&"));
}

async function premove(page, iccs) {
  await page.click(point(iccs.slice(0, 2)));
  await page.click(point(iccs.slice(2)));
  await shows(page, `${point(iccs.slice(2))}[data-premove]`);
}

/** Gives a function that tells the cells whose pieces have begun to slide since it was last called. */
async function watchSlides(page) {
  await page.evaluate(() => {
    window["slides"] = [];
    document.addEventListener("transitionrun", (/** @type {any} */ { propertyName, target }) => {
      if (propertyName === "translate") window["slides"].push(`#${target.parentNode.id}`);
    });
  });
  return () =>
    page.evaluate(async () => {
      for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
      await Promise.allSettled(document.getAnimations().map(({ finished }) => finished));
      return window["slides"].splice(0);
    });
}

test("a click, Enter or Space selects with no request, and marks what the server would", async (site) => {
  const page = await site.start("/xiangqi", { side: "both" });
  const sent = sentMoves(page);
  const marks = () =>
    page.locator("#board button, #held").evaluateAll((all) => all.map((it) => [it.ariaLabel, it.ariaPressed, it.dataset.target, it.textContent]));
  const unmarked = await marks();
  const seen = [];
  for (const press of [() => page.click(point("h2")), () => page.press(point("h2"), "Enter"), () => page.press(point("h2"), " ")]) {
    await press();
    seen.push([await marks(), await page.textContent("#announce")]);
    await press();
    assert.deepEqual(await marks(), unmarked);
  }
  assert.deepEqual(sent(), []);

  await act(page, "move", { cell: 70 });
  await enter(page, page.url());
  const served = await (await page.request.get(page.url())).text();
  assert.equal(served.match(/data-target=/g).length, 12);
  for (const [marked, said] of seen) {
    assert.deepEqual(marked, await marks());
    assert.ok(served.includes(said));
    for (const [label] of marked.filter(([, , target]) => target)) assert.ok(served.includes(`aria-label="${label}"`));
  }
  await page.click(point("e2"));
  await hasMoves(page, 1);
  assert.deepEqual(sent(), ["cell=67&from=70"]);
});

test("a selection outlasts chat, an offer and a watcher, and an illegal move is explained", async (site) => {
  const [red, black] = await site.match();
  await red.click(point("b0"));
  await act(black, "chat", { text: "Well?" });
  await act(black, "move", { action: "draw" });
  await site.open(await link(red, "watch"));
  await shows(red, "#game:has(#offer):has(#watchers)");
  await red.click(point("d1"));
  await says(red, "#message", /leg/);
  await says(red, "#held", "red horse");
  await red.click(`${point("c2")}[data-target=move]`);
  await hasMoves(black, 1);
  await isUnmarked(red);
});

test("a piece stands on its target while its move is on the way, and goes back if that is refused", async (site) => {
  const page = await site.start("/xiangqi", { side: "both" });
  let answer;
  const answered = new Promise((resolve) => (answer = resolve));
  const refusal = { status: 429, contentType: "text/html", body: '<p class="problem">Too many moves.</p>' };
  await intercept(page, "**/move", (route) => answered.then(() => route.fulfill(refusal)));
  const standsOn = (name) => async () => {
    const [piece, place] = [await centre(page, `${point("h2")} .piece`), await centre(page, point(name))];
    return Math.hypot(piece.x - place.x, piece.y - place.y) < 2;
  };
  await page.click(point("h2"));
  await page.click(point("e2"));
  await becomes(standsOn("e2"), true);
  await shows(page, `${point("e2")}[data-pending]`);
  answer();
  await becomes(standsOn("h2"), true);
});

test("with both seats, a move that is made while the last is on its way is not lost", async (site) => {
  const page = await site.start("/xiangqi", { side: "both" });
  const release = await holdMoves(page);
  for (const name of ["h2", "e2", "h9", "g7"]) await page.click(point(name));
  release();
  await hasMoves(page, 2);
  await isUnmarked(page);
});

test("a premove is shown and spoken, and is one request when the turn comes", async (site) => {
  const [red, black] = await site.match();
  const sent = sentMoves(black);
  await premove(black, "h9g7");
  await says(black, "#announce", /Premove: black horse from h9 to g7/);
  await act(red, "chat", { text: "Wait" });
  await says(black, "#lines", /Wait/);
  assert.deepEqual(sent(), []);
  await move(red, "h2e2");
  await hasMoves(red, 2);
  await isUnmarked(black);
  assert.deepEqual(sent(), ["cell=24&from=7&premove=1"]);
});

test("a tap cancels a premove, but the second of a double tap does not", async (site) => {
  const [red, black] = await site.match({}, PHONE);
  await black.tap(point("h9"));
  const { x, y } = await centre(black, point("g7"));
  await black.clock.pauseAt(Date.now() + 5000);
  for (let taps = 0; taps < 2; taps++) await black.touchscreen.tap(x, y);
  await black.clock.resume();
  await shows(black, "#board [data-premove]");
  await black.tap(point("e4"));
  await isUnmarked(black);
  await move(red, "h2e2");
  await move(black, "a6a5");
  await shows(red, `#board[data-moves="2"] ${point("h9")}[data-state]`);
});

test("a premove recaptures, and is dropped quietly if it is illegal or its piece is taken", async (site) => {
  const [red, black] = await site.match();
  const isDropped = async (plies) => {
    await shows(black, `#main:not(:has([data-pending])) #board[data-moves="${plies}"]`);
    await isUnmarked(black);
    assert.equal(await black.textContent("#message"), "");
  };
  await premove(black, "i9h9");
  await move(red, "a3a4");
  await isDropped(1);
  await move(black, "a6a5");
  await premove(black, "a5a4");
  await move(red, "a4a5");
  await isDropped(3);
  await move(black, "c6c5");
  await premove(black, "i9h9");
  await red.click(point("h2"));
  await red.click(point("h9"));
  await shows(red, `#board[data-moves="6"] ${point("h9")}[data-state=r]`);
});

test("a takeback, a look at an earlier position and the end each drop a premove", async (site) => {
  const [red, black] = await site.match();
  await moves([red, black], ["h2e2", "h9g7"]);
  const sent = sentMoves(black);
  await premove(black, "a6a5");
  await act(black, "move", { action: "takeback" });
  await act(red, "move", { action: "accept" });
  await hasMoves(black, 1);
  await isUnmarked(black);
  await act(black, "move", { move: "b9c7" });
  await hasMoves(black, 2);
  await premove(black, "a6a5");
  await black.click("#to-previous");
  await hasMoves(black, 1);
  await isUnmarked(black);
  await black.click("#to-last");
  await hasMoves(black, 2);
  await premove(black, "a6a5");
  await act(red, "move", { action: "resign" });
  await shows(black, ".result");
  await isUnmarked(black);
  assert.deepEqual(sent(), []);
});

test("a premove is played in a hidden tab", async (site) => {
  const [red, black] = await site.match();
  await premove(black, "h9g7");
  await black.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await move(red, "h2e2");
  await hasMoves(red, 2);
  await becomes(() => black.evaluate(() => Boolean(document.querySelector("#stream")._htmx.sse.reader)), false);
});

test("a premove that is chosen while a move is on its way follows the computer's reply", async (site) => {
  const page = await site.start("/xiangqi", { opponent: "computer", level: 1 });
  const release = await holdMoves(page);
  await page.click(point("a3"));
  await page.click(point("a4"));
  // No reply can make this one illegal.
  await premove(page, "e0e1");
  release();
  await shows(page, `#board[data-moves="4"] ${point("e1")}[data-state=K]`);
});

test("a piece slides once for its player, the opponent and a replay, and not after a drag", async (site) => {
  const [red, black] = await site.match();
  const slides = [await watchSlides(red), await watchSlides(black)];
  const release = await holdMoves(red);
  await red.click(point("h2"));
  await red.click(point("e2"));
  assert.deepEqual(await slides[0](), [point("h2")]);
  release();
  for (const page of [red, black]) await hasMoves(page, 1);
  assert.deepEqual([await slides[0](), await slides[1]()], [[], [point("e2")]]);

  await black.dragAndDrop(point("h9"), point("g7"));
  for (const page of [red, black]) await hasMoves(page, 2);
  assert.deepEqual([await slides[0](), await slides[1]()], [[point("g7")], []]);

  for (const [step, plies, name] of [["previous", 1, "h9"], ["next", 2, "g7"]]) {
    await red.click(`#to-${step}`);
    await hasMoves(red, plies);
    assert.deepEqual(await slides[0](), [point(name)]);
  }
});

test("nothing slides when motion is reduced", async (site) => {
  const [red, black] = await site.match({}, { reducedMotion: "reduce" });
  const slides = await watchSlides(red);
  await moves([red, black], ["h2e2", "h9g7"]);
  await hasMoves(red, 2);
  assert.deepEqual(await slides(), []);
});

test("a running clock shows hours, and tenths under ten seconds", async (site) => {
  const page = await site.start("/xiangqi", { side: "both", minutes: 61 });
  await moves([page], ["h2e2", "h9g7"]);
  await says(page, "#seat-red .clock", /^1:00:[0-5]\d$/);
  // After such a silence the page opens a new stream, which would bring the server's reading.
  await intercept(page, /\/events/, () => {});
  await page.clock.pauseAt(Date.now() + 120_000);
  await says(page, "#seat-red .clock", /^5[89]:\d\d$/);
  const [minutes, seconds] = (await page.textContent("#seat-red .clock")).split(":").map(Number);
  await page.clock.fastForward((minutes * 60 + seconds - 5) * 1000);
  await says(page, "#seat-red .clock", /^0:05\.\d$/);
});

test("a selected piece is named on a phone, with a script or none, and the board stays put", async (site) => {
  for (const [javaScriptEnabled, locale, name] of [[true, "en", "red elephant"], [false, "zh-CN", "红相"]]) {
    const page = await site.start("/xiangqi", { side: "both", minutes: 5, name: "A rather long name for a player" }, { ...PHONE, javaScriptEnabled, locale });
    const place = await page.locator("#board").boundingBox();
    await page.tap(point("c0"));
    await page.waitForSelector(`#held:text-is("${name}")`);
    assert.deepEqual(await page.locator("#board").boundingBox(), place);
  }
});

test("fifteen captured pieces lie side by side, beside a clock on a phone", async (site) => {
  const page = await site.start("/xiangqi", { side: "both", minutes: 90 }, PHONE);
  await moves([page], ["h2h9"]);
  const edges = await page.locator("#taken-red").evaluate((row) => {
    while (row.children.length < 15) row.append(row.firstChild.cloneNode(true));
    return [...row.children, row.parentNode.querySelector(".clock")].map((it) => it.getBoundingClientRect()).flatMap(({ left, right }) => [left, right]);
  });
  assert.deepEqual(edges, edges.toSorted((a, b) => a - b));
  assert.ok(edges[1] - edges[0] >= 13);
});

test("the piece font serves file numerals and moves, but no name, chat or comment", async (site) => {
  const page = await site.start("/xiangqi/import", { text: '[Red "馬兵"]\n\n1. 炮二平五 {马进中}' });
  await enter(page, `${page.url().split("?")[0]}?ply=1&notation=chinese`);
  const usesOurs = (selector) => page.locator(selector).first().evaluate((it) => getComputedStyle(it).fontFamily.includes("Qipan Pieces"));
  for (const selector of [".files i", "#move-list a", ".language:lang(zh)"]) assert.ok(await usesOurs(selector), selector);
  for (const selector of [".who b", "#comment", "#about dd", "body"]) assert.ok(!(await usesOurs(selector)), selector);
});
