// The mouse's buttons, fingers, and dragging.
import assert from "node:assert/strict";
import { PHONE, centre, postedMoves, test } from "./support/chromium.js";
import { FIELD, cell, hasMoves, point } from "./support/games.js";
import { becomes, shows } from "./support/wait.js";

/** Real touches, which scroll, tap and hold as a phone's do. */
async function finger(page) {
  const devtools = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  return {
    down: (at) => touch("touchStart", at),
    up: () => touch("touchEnd"),
    async slide(from, to) {
      for (let step = 1; step <= 8; step++) {
        await touch("touchMove", { x: from.x + ((to.x - from.x) * step) / 8, y: from.y + ((to.y - from.y) * step) / 8 });
      }
    },
  };
}

/** Clicks are sent in order, so once a later one has gone, any stray one would be in the list. */
async function sentOnly(page, posted, expected) {
  await page.press("#do-again", "Shift+Tab");
  await page.keyboard.press("Enter");
  await becomes(() => posted, [...expected, "action=undo"]);
}

test("a right-click sets a flag, and another lifts it", async (site) => {
  const page = await site.start("/mines", { board: FIELD });
  for (const state of ["flag", "hidden"]) {
    await page.click(cell(0), { button: "right" });
    await shows(page, `${cell(0)}[data-state="${state}"]`);
  }
});

test("the middle button, both buttons in any order, and a click in flag mode all chord", async (site) => {
  const page = await site.start("/mines", { board: FIELD });
  await page.click(cell(6));
  await page.click(cell(0), { button: "right" });
  await hasMoves(page, 2);
  async function chordsBy(gesture) {
    await page.hover(cell(6));
    await gesture();
    await shows(page, `${cell(4)}[data-state="0"]`);
    await page.click("#do-undo");
    await shows(page, `${cell(4)}[data-state="hidden"]`);
  }
  await chordsBy(() => page.click(cell(6), { button: "middle" }));
  const orders = [["left", "right"], ["right", "left"]];
  for (const down of orders) {
    for (const up of orders) {
      await chordsBy(async () => {
        for (const button of down) await page.mouse.down({ button });
        for (const button of up) await page.mouse.up({ button });
      });
    }
  }
  await page.check("#mode [value=flag]");
  await chordsBy(() => page.click(cell(6)));
});

test("a chord on a hidden cell does not open it", async (site) => {
  const page = await site.start("/mines", { board: FIELD });
  const posted = postedMoves(page);
  await page.hover(cell(0));
  for (const button of ["left", "right"]) await page.mouse.down({ button });
  for (const button of ["right", "left"]) await page.mouse.up({ button });
  await page.click(cell(0), { button: "middle" });
  await sentOnly(page, posted, ["chord=0", "chord=0"]);
  await shows(page, `${cell(0)}[data-state="hidden"]`);
});

for (const menu of ["with", "without"]) {
  test(`a long press flags once, ${menu} a contextmenu event, and a tap still opens`, async (site) => {
    const page = await site.start("/mines", { board: FIELD }, PHONE);
    await page.evaluate(() => window.addEventListener("contextmenu", (event) => event.isTrusted && event.stopPropagation(), true));
    const [touch, posted] = [await finger(page), postedMoves(page)];
    await touch.down(await centre(page, cell(0)));
    await shows(page, `${cell(0)}[data-state="flag"]`);
    // Android sends this while the finger is still down, and iOS never does.
    if (menu === "with") await page.dispatchEvent(cell(0), "contextmenu");
    await touch.up();
    await page.tap(cell(6));
    await sentOnly(page, posted, ["flag=0&set=on", "cell=6"]);
  });
}

test("dragging to scroll opens no cell and sets no flag", async (site) => {
  const page = await site.visitor(PHONE);
  await page.clock.install();
  await page.goto(`${await site.server.post("/mines", { level: "expert" })}?zoom=on`);
  await page.clock.pauseAt(Date.now() + 10_000);
  const [touch, posted] = [await finger(page), postedMoves(page)];
  const from = await centre(page, cell(68));
  await touch.down(from);
  await touch.slide(from, { x: from.x - 150, y: from.y });
  await page.clock.runFor(2000);
  await touch.up();
  await page.clock.resume();
  await becomes(() => page.locator("#frame").evaluate((frame) => frame.scrollLeft > 50), true);
  await sentOnly(page, posted, []);
});

test("a piece is dragged by mouse, which sends one request", async (site) => {
  const page = await site.start("/xiangqi", { side: "both" });
  const posted = postedMoves(page);
  const to = await centre(page, point("e2"));
  await page.hover(point("h2"));
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 5 });
  await shows(page, `${point("e2")}[data-target]`);
  const held = await centre(page, `${point("h2")} .piece`);
  assert.ok(Math.hypot(held.x - to.x, held.y - to.y) < 5, "the piece follows the pointer");
  await page.mouse.up();
  await hasMoves(page, 1);
  assert.deepEqual(posted, ["cell=67&from=70"]);

  // A piece that is selected already stays so.
  await page.click(point("h9"));
  await page.dragAndDrop(point("h9"), point("g7"));
  await hasMoves(page, 2);
  assert.equal(await page.locator("#board [style]").count(), 0);
});

test("a piece is dragged by finger", async (site) => {
  const page = await site.start("/xiangqi", { side: "both" }, PHONE);
  const [touch, posted] = [await finger(page), postedMoves(page)];
  const from = await centre(page, point("h2"));
  await touch.down(from);
  await touch.slide(from, await centre(page, point("h6")));
  await touch.up();
  await hasMoves(page, 1);
  assert.deepEqual(posted, ["cell=34&from=70"]);
});

test("two flags on one cell that cross on the way leave one flag", async (site) => {
  const page = await site.start("/mines", { board: FIELD });
  const posted = postedMoves(page);
  await page.locator(cell(0)).evaluate((button) => {
    for (let times = 0; times < 2; times++) button.dispatchEvent(new MouseEvent("contextmenu", { bubbles: true }));
  });
  await page.click(cell(6));
  await shows(page, `${cell(6)}[data-state="1"]`);
  assert.deepEqual(posted, ["flag=0&set=on", "flag=0&set=on", "cell=6"]);
  await hasMoves(page, 2);
});
