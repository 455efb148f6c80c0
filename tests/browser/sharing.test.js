import assert from "node:assert/strict";
import { start, test } from "./support/chromium.js";
import { cell, hasMoves, link } from "./support/games.js";
import { becomes, isLive, says, shows } from "./support/wait.js";

async function copyAndPaste(page, name) {
  await page.check("#tab-share");
  await page.click(`[data-copy="${name}-link"]`);
  await says(page, `[data-copy="${name}-link"]`, "Copied");
  await page.fill("#say input", "");
  await page.keyboard.press("ControlOrMeta+V");
  await becomes(() => page.inputValue("#say input"), await link(page, name));
}

test("a link is copied, and shown as a QR code", async (site) => {
  const page = await site.start("/lights");
  await copyAndPaste(page, "watch");
  await page.click("[popovertarget=play-link-qr] >> nth=0");
  await becomes(() => page.locator("#play-link-qr img").evaluate((image) => image.naturalWidth > 0), true);
});

test("the system's share sheet is offered only where there is one", async (site) => {
  const page = await site.visitor();
  await page.addInitScript(() => delete Navigator.prototype.share);
  await start(page, "/lights");
  await page.check("#tab-share");
  assert.ok(await page.isHidden("[data-share=play-link]"));
  await page.addInitScript(() => (navigator.share = async ({ url }) => void (window.shared = url)));
  await page.reload();
  await page.click("[data-share=play-link]");
  assert.equal(await page.evaluate(() => window.shared), await link(page, "play"));
});

test("copying and every kind of POST work over plain HTTP on a host that is not localhost", async (site) => {
  const host = site.server.url.replace("127.0.0.1", "games.test");
  const page = await site.visitor({ baseURL: host });
  await page.goto("/");
  assert.deepEqual(await page.evaluate(() => [isSecureContext, "clipboard" in navigator]), [false, false]);
  await page.fill('form[action="/me"] [name=name]', "Ann");
  await Promise.all([page.waitForEvent("load"), page.keyboard.press("Enter")]);

  await page.click(".card.lights .primary");
  await isLive(page);
  await page.click(cell(0));
  await hasMoves(page, 1);
  await copyAndPaste(page, "play");
  assert.equal(new URL(await link(page, "play")).origin, host);
  await page.fill("#say input", "Hello");
  await page.click("#say button");
  await says(page, "#lines", /Ann Hello/);

  await page.goto("/xiangqi");
  await page.click(".card .primary");
  await isLive(page);
  const friend = await site.open(await link(page, "play"));
  await friend.click("#join button");
  await shows(page, '#board[data-status="playing"]');
  await friend.context().clearCookies();
  await friend.goto(await link(page, "seat"));
  await friend.click("main button");
  await shows(friend, "[data-your-turn]");

  await page.goto("/xiangqi");
  await page.click('details:has([action$="import"]) summary');
  await page.fill('[action$="import"] textarea', "1. h2e2 h9g7");
  await page.click('[action$="import"] button');
  await shows(page, '#board[data-status="record"]');
});
