// The keyboard, and what a screen reader is told.
import assert from "node:assert/strict";
import { focused, test } from "./support/chromium.js";
import { FIELD, cell, hasMoves, link, move, point } from "./support/games.js";
import { becomes, says, shows } from "./support/wait.js";

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test("the board is one tab stop, which remembers its cell", async (site) => {
  const page = await site.start("/lights");
  await page.focus("#open-menu");
  await press(page, "Tab");
  assert.equal(await focused(page), cell(0));
  await press(page, "ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight", "ArrowRight", "Enter");
  await hasMoves(page, 1);
  await press(page, "Tab");
  assert.equal(await focused(page), "#to-first");
  await press(page, "Shift+Tab");
  assert.equal(await focused(page), cell(12));
});

test("Enter and Space open, F flags, and F2 starts a new game", async (site) => {
  const page = await site.start("/mines", { board: FIELD });
  await page.focus(cell(0));
  await press(page, "f", "ArrowRight", "Enter", "ArrowDown", "Space");
  await hasMoves(page, 3);
  for (const [number, name] of [[0, "Row 1, column 1: flag"], [1, "Row 1, column 2: 1"], [6, "Row 2, column 2: 1"], [7, "Row 2, column 3: hidden"]]) {
    assert.equal(await page.getByRole("button", { name, exact: true }).getAttribute("value"), `${number}`);
  }
  await says(page, "#announce[aria-live]", /Row 2, column 2: 1/);
  const old = page.url();
  await press(page, "F2");
  await page.waitForURL((url) => url.href !== old);
  await hasMoves(page, 0);
});

test("the rules list the keys, and hold the arrows while they are open", async (site) => {
  const page = await site.start("/mines", { board: FIELD });
  await page.click(cell(6));
  await hasMoves(page, 1);
  await page.press("[popovertarget=rules] >> nth=0", "Enter");
  await says(page, "#rules:popover-open", /←.*Enter.*Space.*F2/s);
  await press(page, "Tab", "ArrowLeft", "Escape");
  await page.press(cell(0), "f");
  await hasMoves(page, 2);
});

test("arrows follow the board as Black sees it", async (site) => {
  const [red, black] = await site.match();
  await move(red, "h2e2");
  await black.focus(point("b9"));
  await press(black, "Enter", "ArrowUp", "ArrowUp", "ArrowLeft", "Enter");
  await shows(red, `${point("c7")}[data-state="n"]`);
});

test("the focus survives another player's move", async (site) => {
  const page = await site.start("/mines", { board: FIELD });
  const friend = await site.open(await link(page, "play"));
  await page.focus(cell(4));
  await friend.click(cell(4));
  await hasMoves(page, 1);
  assert.equal(await focused(page), cell(4));
  await page.focus("#do-undo");
  await friend.click(cell(0));
  await shows(page, '#board[data-status="lost"]');
  assert.equal(await focused(page), "#do-undo");
});

test("when the focused button goes away, the board gets the focus", async (site) => {
  const [red, black] = await site.match();
  await black.focus(point("e6"));
  await red.click("#do-draw");
  await black.focus("#do-accept");
  await move(red, "h2e2");
  await becomes(() => focused(black), point("e6"));
});

test("the live region tells of a selection, the opponent's move, a check and the end", async (site) => {
  const [red, black] = await site.match();
  const region = await black.$("#announce[aria-live=polite]");
  const announces = (words) => becomes(() => region.textContent(), words);
  await move(red, "h2e2");
  await announces(/cannon from h2 to e2.*Your move/is);
  await black.click(point("d9"));
  await announces(/advisor on d9 selected/);
  await black.click(point("e8"));
  await move(red, "e2e6");
  await announces(/takes the.*soldier on e6.*Check!/s);
  await red.click("#ask-resign");
  await red.click("#do-resign");
  await announces(/Black wins/);
});
