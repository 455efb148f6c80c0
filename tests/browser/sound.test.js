import assert from "node:assert/strict";
import { start, test } from "./support/chromium.js";
import { cell, hasMoves, move, moves } from "./support/games.js";
import { becomes, isLive, shows } from "./support/wait.js";

/** A page that notes the pitch of every tone that it really starts. */
async function listener(site) {
  const page = await site.visitor();
  await page.addInitScript(() => {
    const { start } = OscillatorNode.prototype;
    window.tones = [];
    OscillatorNode.prototype.start = function (...when) {
      window.tones.push(this.frequency.value);
      start.apply(this, when);
    };
  });
  return page;
}

const heard = (page) => page.evaluate(() => window.tones.splice(0).join());

test("a move, a check, low time and the end each have a sound of their own", async (site) => {
  const page = await listener(site);
  await start(page, "/xiangqi", { side: "both", minutes: 5 });
  await page.click("#status h2");
  assert.equal(await heard(page), "");
  await move(page, "h2e2");
  const sounds = [await heard(page)];
  await move(page, "d9e8");
  assert.equal(await heard(page), sounds[0]);
  await move(page, "e2e6");
  sounds.push(await heard(page));
  await page.click("#ask-resign");
  await page.click("#do-resign");
  await shows(page, "#board[data-reason]");
  sounds.push(await heard(page));

  await start(page, "/xiangqi", { side: "both", minutes: 0.2 });
  await moves([page], ["h2e2", "h9g7"]);
  await shows(page, ".clock.low");
  sounds.push((await heard(page)).replace(`${sounds[0]},${sounds[0]}`, ""));
  assert.equal(new Set(sounds.filter(Boolean)).size, 4, sounds.join(" / "));
});

test("the mute switch is remembered", async (site) => {
  const page = await start(await listener(site), "/lights");
  await page.click("#mute");
  await page.reload();
  await isLive(page);
  await shows(page, '#mute[aria-pressed="true"]');
  await page.click(cell(0));
  await hasMoves(page, 1);
  assert.equal(await heard(page), "");
  await page.click("#mute");
  await page.click(cell(0));
  await becomes(() => heard(page), /\d/);
});
