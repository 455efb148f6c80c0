// Xiangqi at the table: clocks, offers, seats and the computer.
import assert from "node:assert/strict";
import { enter, test } from "./support/chromium.js";
import { MATE, hasMoves, link, move, moves, point } from "./support/games.js";
import { becomes, isLive, says, shows } from "./support/wait.js";

test("a timed game has a ticking clock, offers, a resignation and a rematch", async (site) => {
  const red = await site.start("/xiangqi", { minutes: 5, name: "Ann" });
  const watcher = await site.open(await link(red, "watch"));
  const black = await site.open(await link(red, "play"));
  await black.fill("#join [name=name]", "Bo");
  await black.click("#join button");
  await says(red, "#seat-black", /Bo\s+connected/);
  await says(red, "#watchers", /1 watching/);

  await moves([red, black], ["h2e2", "h9g7"]);
  for (const page of [red, black, watcher]) await says(page, "#seat-red .clock", /^4:([0-4]\d|5[0-7])$/);
  await says(red, "#seat-black .clock", "5:00");

  await red.click("#do-draw");
  await says(watcher, "#offer", /Red offers a draw/);
  await black.click("#do-decline");
  await says(red, "#status", /Black declined the draw/);

  await move(red, "e2e6");
  await red.click("#do-takeback");
  await black.click("#do-accept");
  for (const page of [red, black, watcher]) await hasMoves(page, 2);

  await black.click("#ask-resign");
  await black.click("#resigning :text('Play on')");
  await black.click("#ask-resign");
  await move(red, "h0g2");
  await shows(black, '#board[data-moves="3"][data-status="playing"]');
  await black.click("#do-resign");
  for (const page of [red, black, watcher]) await says(page, "#status", /Red wins: Black resigned/);

  await black.click("#do-again");
  for (const page of [red, watcher]) await page.click("#next-link");
  for (const page of [red, black, watcher]) await says(page, "#seat-red", /Bo/);
  await isLive(black);
  await moves([black, red], ["b2e2", "b9c7"]);
  await hasMoves(watcher, 2);
  assert.equal(await watcher.locator("#play-link").count(), 0);
});

test("a flag falls on both screens", async (site) => {
  const players = await site.match({ minutes: 0.05 });
  await moves(players, ["h2e2", "h9g7"]);
  for (const page of players) {
    await says(page, "#status", /Red ran out of time/);
    await says(page, "#seat-red .clock", "0:00");
  }
});

test("the title is marked on your turn alone", async (site) => {
  const players = await site.match();
  const marks = () => Promise.all(players.map(async (page) => (await page.title()).startsWith("●")));
  await becomes(marks, [true, false]);
  await move(players[0], "h2e2");
  await becomes(marks, [false, true]);
});

test("each player sits at the bottom, and moves and captures have their own mark and cursor", async (site) => {
  const [red, black] = await site.match();
  const top = async (page, name) => (await page.locator(point(name)).boundingBox()).y;
  assert.ok((await top(red, "e0")) > (await top(red, "e9")));
  assert.ok((await top(black, "e9")) > (await top(black, "e0")));

  await red.click(point("h2"));
  await shows(red, `${point("h9")}[data-target="capture"]`);
  const look = (name) => red.locator(point(name)).evaluate((cell) => [getComputedStyle(cell).cursor, getComputedStyle(cell, "::after").width]);
  const [step, capture] = [await look("h3"), await look("h9")];
  step.forEach((value, index) => assert.notEqual(value, capture[index]));
});

test("the board stays in its place through an offer, a check and a capture", async (site) => {
  const [red, black] = await site.match();
  const place = await red.locator("#board").boundingBox();
  await moves([red, black], ["h2e2", "d9e8", "e2e6"]);
  await black.click("#do-draw");
  await shows(red, "#offer");
  assert.deepEqual(await red.locator("#board").boundingBox(), place);
});

test("the seat link moves a player to another device", async (site) => {
  const [red, black] = await site.match();
  await red.check("#tab-share");
  await red.click("summary:text('another device')");
  const seat = await link(red, "seat");
  const phone = await site.visitor();
  await phone.goto(seat);
  await phone.click("main button");
  await isLive(phone);
  await move(phone, "h2e2");
  for (const page of [red, black]) await hasMoves(page, 1);
  assert.ok(!(await black.content()).includes(seat.split("/").at(-1)));
});

test("the computer answers, and gives a hint", async (site) => {
  const page = await site.start("/xiangqi", { opponent: "computer", level: 1 });
  await move(page, "c3c4");
  await hasMoves(page, 2);
  await page.click("#do-hint");
  await page.waitForSelector("#arrow");
  await page.click('[data-hint="from"]');
  await page.click('[data-hint="to"]');
  await hasMoves(page, 4);
});

test("a finished game is reviewed, and a bad move shows the better one", async (site) => {
  const page = await site.start("/xiangqi", { side: "both" });
  await moves([page], MATE);
  await page.click("#do-review");
  await page.waitForSelector("#graph", { timeout: 120_000 });
  await page.click("#move-list :is(.mistake, .blunder) >> nth=-1");
  await says(page, "#status", /Better was/);
  await page.waitForSelector("#arrow");
});

test("two viewers of one game each have their own language and pieces", async (site) => {
  const english = await site.start("/xiangqi", { side: "both" });
  const chinese = await enter(await site.visitor({ locale: "zh-CN" }), await link(english, "watch"));
  await english.check("#tab-options");
  await english.click("[name=pieces][value=symbols]:visible");
  await shows(english, "#board .symbol");
  await isLive(english);
  await move(english, "h2e2");
  await says(chinese, "#move-list", /炮二平五/);
  await says(chinese, point("e2"), /[炮砲]/);
  await shows(english, `${point("e2")} svg`);
  await chinese.click("#open-languages");
  await chinese.click("[name=lang][value=en]");
  await says(chinese, "#status", /Black to move/);
});
