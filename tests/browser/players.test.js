// Accounts, the lobby and the count of waiting games.
import assert from "node:assert/strict";
import { PHONE, enter, post, start, test } from "./support/chromium.js";
import { link, move, moves } from "./support/games.js";
import { isLive, shows } from "./support/wait.js";

const PASSWORD = "correct horse";

async function signUp(page, name) {
  await page.goto("/lobby");
  await page.click("#open-menu");
  await page.click("#menu [href^='/signup']");
  await page.fill("[autocomplete=username]", name);
  await page.fill("[autocomplete=new-password]", PASSWORD);
  await page.keyboard.press("Enter");
  await page.waitForURL("**/lobby");
  return page;
}

test("two accounts meet in the lobby, play a rated game and both see the change", async (site) => {
  const [lin, bao] = [await signUp(await site.visitor(), "Lin"), await signUp(await site.visitor(PHONE), "宝")];
  const reader = await site.visitor();
  await reader.goto("/lobby");
  await lin.check("[name=rated]");
  await lin.selectOption("[name=side]", "red");
  await lin.dblclick("[value=anyone]");
  await bao.click("[data-seek] button");
  await Promise.all([lin, bao].map(isLive));
  await shows(reader, "#running [data-key]");
  await shows(lin, "#first-move");
  await moves([lin, bao], ["h2e2", "h9g7"]);
  await bao.click("#ask-resign");
  await bao.click("#do-resign");
  for (const page of [lin, bao]) await shows(page, '#seat-red [data-rating-change="162"]');
  await shows(reader, "#lobby:not(:has(#running, [data-seek]))");
});

test("with no script, a player signs up, opens a game and plays the computer instead", async (site) => {
  const page = await signUp(await site.visitor({ javaScriptEnabled: false }), "Lin");
  await page.click("[value=anyone]");
  await page.click("#do-computer");
  await page.waitForSelector('#board[data-status="playing"]');
  await page.goto("/me/games");
  await page.click('[data-status="aborted"] button');
  await page.waitForSelector('#my-games:not(:has([data-status="aborted"]))');
});

test("an open page counts the games that wait, and a hidden one tells of them", async (site) => {
  const [red, black] = await site.match({ days: 3 });
  await move(red, "h2e2");
  const game = await link(red, "play");
  await red.clock.install();
  await red.addInitScript(() => {
    Object.defineProperty(document, "hidden", { value: true });
    Object.assign(window, { Notification: function (/** @type {string} */ text) { window.shared = text; } });
  });
  await red.goto("/players");
  assert.doesNotMatch(await red.title(), /●/);
  await move(black, "h9g7");
  await red.clock.fastForward(20_000);
  await red.waitForFunction(() => document.title.startsWith("● (1) ") && window.shared === "Waiting for you");
  assert.equal(await red.textContent("#waiting-count"), "1");

  await start(black, "/xiangqi", { side: "both" });
  await post(red, `${game}/move`, { move: "h0g2" });
  await enter(black, game);
  assert.match(await black.title(), /^● \(2\) /);
  await move(black, "b9c7");
  await black.waitForFunction(() => document.title.startsWith("(1) "));
});

test("a new password takes the seat from a page that is open elsewhere", async (site) => {
  const [laptop, phone] = [await signUp(await site.visitor(), "Lin"), await site.visitor(PHONE)];
  await post(phone, "/login", { name: "Lin", password: PASSWORD });
  await start(phone, "/xiangqi", { side: "both" });
  await post(laptop, "/me/password", { password: PASSWORD, new_password: "battery staple" });
  await shows(phone, "#watching");
});
