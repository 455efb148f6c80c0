// The position editor, and the ways into a study.
import assert from "node:assert/strict";
import { PHONE, centre, focused, post, start, test } from "./support/chromium.js";
import { hasMoves, link, point } from "./support/games.js";
import { becomes, says, shows } from "./support/wait.js";

const EDITOR = "/xiangqi/editor";
const ENDING = "3k5/9/9/9/9/9/9/9/R8/4K4 w - - 0 1";
const RECORD = "1. h2e2 h9g7 2. h0g2 1-0";

const tool = (name) => `#tools [value=${name}]`;
const hasFen = (page, fen) => shows(page, `#board[data-fen^="${fen}"]`);
const isStudy = (page, moves) => shows(page, `#board[data-status=study][data-moves="${moves}"]`);
const SET_UP_ENDING = [
  "#do-clear",
  ...[tool("red-general"), point("e0"), tool("black-general"), point("d9")],
  ...[tool("red-chariot"), point("a0"), point("i0"), tool("remove"), point("i0")],
  ...[tool("move"), point("a0"), point("a1")],
];

async function editor(site, options, url = EDITOR) {
  const page = await site.visitor(options);
  await page.goto(url);
  return page;
}

test("no quick tap is lost on a slow link, and no page is loaded", async (site) => {
  const network = await site.network();
  const page = await editor(site, PHONE, network.url + EDITOR);
  await page.evaluate(() => (window.loadedOnce = true));
  network.roundTrip = 600;
  for (const selector of SET_UP_ENDING) await page.tap(selector);
  await page.tap(tool("black-horse"));
  await hasFen(page, ENDING);
  assert.ok(await page.evaluate(() => window.loadedOnce));
  assert.ok(await page.isChecked(tool("black-horse")));
  network.roundTrip = 0;
  assert.equal(await page.inputValue("#fen"), ENDING);
  await page.reload();
  await hasFen(page, ENDING);
});

test("with no script a position is set up, and played against the computer", async (site) => {
  const page = await editor(site, { javaScriptEnabled: false });
  for (const selector of SET_UP_ENDING) await page.click(selector);
  await page.click("#play-computer");
  await page.click("button[name=opponent] >> nth=0");
  await shows(page, `#board[data-status=playing][data-fen="${ENDING}"]`);
});

test("the keyboard edits, keeps its place and is told what happened", async (site) => {
  const page = await editor(site);
  await page.focus(point("e0"));
  await page.keyboard.press("Enter");
  await says(page, "#announce", /red general on e0 selected/);
  for (const key of ["ArrowUp", "ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await says(page, "#announce", /from e0 to g1.*cannot be played.*never reach g1/);
  assert.equal(await focused(page), point("g1"));
  for (const key of ["Tab", "ArrowRight", "Shift+Tab", "ArrowLeft", "ArrowLeft", "Space"]) await page.keyboard.press(key);
  await says(page, "#announce", /red general placed on e1.*can be played/);
  await page.focus("#do-flip");
  for (const key of ["ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await shows(page, "#board tr:first-child #c89");
  assert.equal(await focused(page), "#do-flip");
});

test("a FEN is typed, a wrong one is refused, and Back undoes Clear", async (site) => {
  const page = await editor(site);
  await page.fill("#fen", "9/9");
  await page.keyboard.press("Enter");
  await says(page, "#message", /ten ranks/);
  await page.fill("#fen", ENDING);
  await page.keyboard.press("Enter");
  await hasFen(page, ENDING);
  await page.click("#do-clear");
  await becomes(() => page.inputValue("#fen"), /^9\/9/);
  await page.goBack();
  await hasFen(page, ENDING);
  await page.click("#do-study");
  await shows(page, `#board[data-status=study][data-fen="${ENDING}"]`);
});

test("the editor fits one screen of a phone", async (site) => {
  for (const locale of ["en", "zh", "vi"]) {
    const page = await editor(site, { ...PHONE, locale }, `${EDITOR}?fen=9/9/9/9/9/9/9/9/9/9`);
    const size = await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]);
    assert.deepEqual(size, [360, 640]);
  }
});

test("the home card leads to the editor, to a new study, and from a file to a study", async (site) => {
  for (const [name, result] of [["Position editor", "#tools"], ["New study", "form[action='/xiangqi/study']"]]) {
    // A tab that comes back may find the options still folded out.
    const page = await site.visitor();
    await page.goto("/");
    await page.click(".card.xiangqi summary >> nth=0");
    await page.getByRole("link", { name }).click();
    await shows(page, result);
  }
  const page = await site.visitor();
  await page.goto("/");
  await page.click(".card.xiangqi summary >> nth=1");
  await page.fill(".card.xiangqi textarea", RECORD);
  await page.getByRole("button", { name: "Import as a study" }).click();
  await isStudy(page, 0);
});

test("a piece that is moved in a replay opens a study with that move", async (site) => {
  const url = `${await post(await site.visitor(), "/xiangqi/import", { text: RECORD })}?ply=1`;
  const byTaps = async (page) => {
    await page.click(point("b9"));
    await page.click(`${point("c7")}[data-target]`);
  };
  const byDrag = async (page) => {
    const [from, to] = [await centre(page, point("b9")), await centre(page, point("c7"))];
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 4 });
    await page.mouse.up();
  };
  /** @type {[object, typeof byTaps][]} */
  const ways = [[PHONE, byTaps], [{}, byDrag], [{ javaScriptEnabled: false }, byTaps]];
  for (const [options, move] of ways) {
    const page = await site.open(url, options);
    await move(page);
    await isStudy(page, 2);
    await hasFen(page, "r1bakabnr/9/1cn4c1/");
  }
});

test("a watcher opens a study at the move shown with one press", async (site) => {
  const [red, black] = await site.match();
  await post(red, `${red.url()}/move`, { move: "h2e2" });
  await post(black, `${red.url()}/move`, { move: "h9g7" });
  const watcher = await site.open(await link(red, "watch"), PHONE);
  await post(red, `${red.url()}/move`, { action: "resign" });
  await shows(watcher, "#study");
  await watcher.tap("#to-previous");
  await hasMoves(watcher, 1);
  await watcher.tap("#do-study");
  await isStudy(watcher, 1);
});

test("a move that was begun as the game ended opens no study", async (site) => {
  const [red, black] = await site.match();
  await red.click(point("h2"));
  await shows(red, "[data-target]");
  await start(black, `${red.url()}/move`, { action: "resign" });
  await shows(red, "#study");
  assert.equal(await red.locator("#board [aria-pressed], [data-target]").count(), 0);
});
