import assert from "node:assert/strict";
import { PHONE, test } from "./support/chromium.js";
import { hasMoves } from "./support/games.js";
import { isLive, shows } from "./support/wait.js";

test("a board with every variant is chosen on the home page, and won at par by its hints", async (site) => {
  const page = await site.visitor(PHONE);
  await page.goto("/");
  const form = page.locator("form[action='/lights']");
  await form.locator("summary").click();
  await form.locator("[name=size]").fill("3");
  for (const name of ["start", "wrap", "colours", "goal"]) await form.locator(`[name=${name}]`).check();
  await form.locator(".primary").click();
  await page.waitForSelector('#board[data-wrap][data-colours="3"][data-goal="dark"]');
  await isLive(page);
  const par = Number(await page.getAttribute("#board", "data-par"));
  for (let move = 1; move <= par; move++) {
    await page.click("#do-hint");
    await page.click("[data-hint]");
    await hasMoves(page, move);
  }
  await shows(page, '#board[data-status="won"]');
  assert.equal(await page.locator('#board [data-state="off"]').count(), 9);
});
