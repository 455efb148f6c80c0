// A press means one thing, however late or often it arrives, and a message goes with its cause.
import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { PHONE, centre, holdMoves, intercept, post, postedMoves, test } from "./support/chromium.js";
import { cell, hasMoves, link, move, moves, point } from "./support/games.js";
import { becomes, says, shows } from "./support/wait.js";

const act = (page, route, fields) => post(page, `${new URL(page.url()).pathname}/${route}`, fields);
const lines = (page) => page.locator("#lines p > bdi").allTextContents();
const isIdle = (page) => shows(page, "body:not(:has([data-pending], #shield:popover-open))");

/** Gives a function that tells every message which the page has shown since. */
async function watchMessages(page) {
  await page.evaluate(() => {
    const message = document.querySelector("#message");
    window["shown"] = "";
    new MutationObserver(() => (window["shown"] += message.textContent)).observe(message, { childList: true });
  });
  return () => page.evaluate(() => window["shown"]);
}

test("on a slow link, Enter twice posts a line once, and the next line starts afresh", async (site) => {
  const page = await site.start("/lights");
  const messages = await watchMessages(page);
  await intercept(page, "**/chat", (route) => pause(400).then(() => route.continue()));
  await page.focus("#say input");
  await page.keyboard.type("one\n\ntwo\nthr");
  await becomes(() => lines(page), ["one", "two"]);
  await isIdle(page);
  assert.deepEqual([await lines(page), await page.inputValue("#say input"), await messages()], [["one", "two"], "thr", ""]);
});

test("a line that was not sent comes back to its field", async (site) => {
  const page = await site.start("/lights");
  await intercept(page, "**/chat", (route) => route.abort());
  await page.fill("#say input", "one");
  await page.keyboard.press("Enter");
  await says(page, "#message", /did not reach/);
  assert.equal(await page.inputValue("#say input"), "one");
});

for (const answered of [true, false]) {
  const when = answered ? "after the first is answered" : "before the first is answered";

  /** Clicks twice on one spot, and waits for all that follows. */
  const clickTwice = async (page, selector, effect) => {
    const { x, y } = await centre(page, selector);
    const release = answered ? () => {} : await holdMoves(page);
    // The clicks are as far apart as a person's, however slow this machine is.
    await page.clock.pauseAt(Date.now() + 5000);
    await page.mouse.click(x, y);
    await page.clock.runFor(100);
    if (answered) await effect();
    await page.mouse.click(x, y);
    release();
    await page.clock.resume();
    await effect();
    await isIdle(page);
  };

  test(`a second click on the winning cell, ${when}, is no alarm`, async (site) => {
    const page = await site.start("/lights", { board: "00\n01" });
    const messages = await watchMessages(page);
    await clickTwice(page, cell(0), () => shows(page, "#board[data-status=won]"));
    assert.equal(await messages(), "");
  });

  test(`a second click on Accept, ${when}, offers nothing`, async (site) => {
    const [red, black] = await site.match();
    await moves([red, black], ["h2e2", "h9g7", "h0g2"]);
    await red.click("#do-takeback");
    await black.click("#do-accept", { trial: true });
    const messages = await watchMessages(black);
    await clickTwice(black, "#do-accept", () => hasMoves(black, 2));
    assert.deepEqual([await messages(), await black.locator("#offer, #resigning:popover-open").count()], ["", 0]);
  });

  test(`a second click on Decline, ${when}, leaves the other offer standing`, async (site) => {
    const [red, black] = await site.match();
    await moves([red, black], ["h2e2", "h9g7", "h0g2"]);
    for (const action of ["takeback", "draw"]) await act(red, "move", { action });
    await shows(black, "#offer [form=answer-draw]");
    await black.click("#do-decline", { trial: true });
    await clickTwice(black, "#do-decline", () => shows(black, "#offer:not(:has([form=answer-takeback]))"));
    await black.reload();
    await shows(black, "#offer [form=answer-draw]");
  });

  test(`a second click on Take back, ${when}, takes back no more`, async (site) => {
    const page = await site.start("/xiangqi", { opponent: "computer", level: 1 });
    await moves([page], ["a0a1", "e0e1"]);
    await hasMoves(page, 4);
    const messages = await watchMessages(page);
    await clickTwice(page, "#do-takeback", () => hasMoves(page, 2));
    assert.equal(await messages(), "");
  });
}

test("a second tap never lands on what has taken the place of Decline", async (site) => {
  const [red, black] = await site.match({}, PHONE);
  await moves([red, black], ["h2e2", "h9g7"]);
  await act(red, "move", { action: "draw" });
  await black.tap("#do-decline", { trial: true });
  const { x, y } = await centre(black, "#do-decline");
  const posted = postedMoves(black);
  await black.clock.pauseAt(Date.now() + 5000);
  await black.touchscreen.tap(x, y);
  await shows(black, "#game:not(:has(#offer))");
  const isShielded = () => black.evaluate(([x, y]) => document.elementFromPoint(x, y).id === "shield", [x, y]);
  assert.ok(await isShielded());
  await black.touchscreen.tap(x, y);
  await black.clock.resume();
  await isIdle(black);
  assert.deepEqual([posted.length, await black.isVisible("#resigning")], [1, false]);
  await becomes(isShielded, false);
});

test("chat and an offer do not get a move refused", async (site) => {
  const [red, black] = await site.match();
  const messages = await watchMessages(red);
  await red.click(point("h2"));
  await shows(red, "[data-target]");
  const release = await holdMoves(red);
  await red.click(point("e2"));
  await act(black, "chat", { text: "Well?" });
  await act(black, "move", { action: "draw" });
  await shows(red, "#offer");
  release();
  await hasMoves(red, 1);
  assert.equal(await messages(), "");
});

test("a friend's click does not get mine refused, and one that wins first is no alarm", async (site) => {
  const page = await site.start("/lights", { size: 2 });
  const friend = await site.open(await link(page, "play"));
  const messages = await watchMessages(page);
  async function clickAfter(theirs, mine, moves) {
    const release = await holdMoves(page);
    await page.click(cell(mine));
    for (const number of theirs) await act(friend, "move", { cell: number });
    await hasMoves(page, moves);
    release();
    await isIdle(page);
  }
  await clickAfter([1], 0, 1);
  await hasMoves(page, 2);
  await clickAfter([2, 3], 2, 4);
  assert.equal(await messages(), "");
});

test("“not your turn” outlasts a line of chat, and goes when the turn comes", async (site) => {
  const [red, black] = await site.match();
  await black.fill("#type input", "h9g7");
  await black.keyboard.press("Enter");
  await says(black, "#message", /not your turn/);
  await act(red, "chat", { text: "Patience" });
  await says(black, "#lines", /Patience/);
  await says(black, "#message", /not your turn/);
  await move(red, "h2e2");
  await says(black, "#message", "");
});

test("a message about the network or the database goes when the server is well again", async (site) => {
  const page = await site.start("/lights");
  await site.server.kill();
  await page.fill("#say input", "Hello");
  await page.keyboard.press("Enter");
  await says(page, "#message", /did not reach/);
  await site.server.start();
  await says(page, "#message", "");

  let asked = 0;
  await intercept(page, /move|healthz/, (route) => {
    asked++;
    return route.fulfill({ status: 503, contentType: "text/html", body: '<p class="problem">The database is failing.</p>' });
  });
  await page.click(cell(0));
  await becomes(() => asked > 2, true);
  await says(page, "#message", /database/);
  await page.unrouteAll();
  await says(page, "#message", "");
});
