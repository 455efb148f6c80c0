// Studies: walking the tree, editing together, and drawing.
import assert from "node:assert/strict";
import { PHONE, centre, enter, holdMoves, post, test } from "./support/chromium.js";
import { hasMoves, link, move, point } from "./support/games.js";
import { becomes, isLive, says, shows } from "./support/wait.js";

const DESKTOP = { viewport: { width: 1280, height: 800 } };
const OFF = { javaScriptEnabled: false };
/** The main line has the nodes 1 to 4, and the variations begin at 5 and 7. */
const LESSON = { text: "1. h2e2 {The centre} h9g7 (1... h7e7 2. h0g2) (1... b9c7) 2. h0g2 i9h9 *" };
const LONG = { text: "h0g2 h9g7 g2h0 g7h9 ".repeat(100) };

const isAt = (page, node, chapter = 1) => shows(page, `#board[data-chapter="${chapter}"][data-node="${node}"]`);
const path = (page) => new URL(page.url()).pathname;

async function goTo(page, node) {
  await page.click(`#tree [value="1.${node}"]`);
  await isAt(page, node);
}

test("the arrow keys walk the tree, and the address follows", async (site) => {
  const page = await site.start("/xiangqi/study", LESSON, DESKTOP);
  for (const [key, node] of [["Right", 1], ["Right", 2], ["Down", 5], ["Right", 6], ["Down", 7], ["Up", 5], ["Left", 1]]) {
    await page.keyboard.press(`Arrow${key}`);
    await isAt(page, node);
  }
  await says(page, "#announce", /1\. C2=5.*The centre.*3 lines/s);
  assert.equal(await page.locator("#tree button:not([tabindex='-1'])").count(), 0);
  await page.reload();
  await isAt(page, 1);
});

test("no step is dropped, however fast they come", async (site) => {
  const page = await site.start("/xiangqi/study", LONG, DESKTOP);
  await goTo(page, 1);
  const release = await holdMoves(page);
  for (const key of [...Array(70).fill("ArrowRight"), "ArrowLeft"]) await page.keyboard.press(key);
  release();
  await isAt(page, 70);
  await page.keyboard.press("ArrowRight");
  await isAt(page, 71);
  assert.ok(await page.isHidden("#offline"));
  await isLive(page);
  await post(page, `${path(page)}/move`, { node: 71, comment: "Heard" });
  await says(page, "#notes", /Heard/);
});

test("after a move with the mouse the arrows step, and on the board by keyboard they do not", async (site) => {
  const page = await site.start("/xiangqi/study", {}, DESKTOP);
  await move(page, "h2e2");
  await page.keyboard.press("ArrowLeft");
  await isAt(page, 0);
  await page.keyboard.press("Tab");
  await page.focus(point("b2"));
  for (const key of ["Enter", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await isAt(page, 2);
  await says(page, "#tree", /C2=5\s+\( 1\. C8=7/);
  assert.equal(await page.title(), "Study · Untitled · Qipan");
});

test("a half-typed comment outlasts steps and others' edits, and lands on its own move", async (site) => {
  const ann = await site.start("/xiangqi/study", LESSON, DESKTOP);
  const bao = await site.open(path(ann), DESKTOP);
  for (const page of [ann, bao]) await goTo(page, 2);
  await ann.fill("#write textarea", "Screen ");
  await bao.fill("#write textarea", "Solid");
  await bao.click("#do-comment");
  await bao.click("#mark-1");
  await shows(ann, '#mark-1[aria-pressed="true"]');
  await ann.keyboard.type("horses");
  await goTo(ann, 4);
  await ann.click("#do-comment");
  await isAt(ann, 2);
  for (const page of [ann, bao]) await becomes(() => page.inputValue("#write textarea"), "Solid\nScreen horses");
  await goTo(ann, 1);
  assert.equal(await ann.inputValue("#write textarea"), "The centre");
});

test("whoever stands on a deleted move is told, and can undo it", async (site) => {
  const ann = await site.start("/xiangqi/study", LESSON, DESKTOP);
  const bao = await site.open(`${path(ann)}?chapter=1&node=6`, DESKTOP);
  await goTo(ann, 5);
  await ann.click("#do-delete");
  await shows(bao, "#lost");
  await bao.click("#do-undo");
  await isAt(bao, 5);
  await bao.click("#do-promote");
  await says(ann, "#tree", /The centre 1… C8=5/);
});

test("a watcher follows the leader, wanders off and comes back", async (site) => {
  const coach = await site.start("/xiangqi/study", LESSON, DESKTOP);
  const pupil = await site.open(await link(coach, "watch"), PHONE);
  await goTo(coach, 3);
  await isAt(pupil, 3);
  await pupil.tap("#to-previous");
  await isAt(pupil, 2);
  await goTo(coach, 6);
  await pupil.tap("#do-follow");
  await isAt(pupil, 6);
  await goTo(coach, 1);
  await isAt(pupil, 1);
  await pupil.check("#tab-options");
  await pupil.tap("#copy-study button");
  await shows(pupil, "#leading");
  await isAt(pupil, 1);
});

test("the right button draws arrows and rings", async (site) => {
  const page = await site.start("/xiangqi/study", {}, DESKTOP);
  const [from, to] = [await centre(page, point("h2")), await centre(page, point("e2"))];
  await page.mouse.move(from.x, from.y);
  await page.mouse.down({ button: "right" });
  await page.mouse.move(to.x, to.y);
  await page.mouse.up({ button: "right" });
  await page.click(point("e6"), { button: "right" });
  await says(page, "#announce", /Green arrow from h2 to e2\. Green ring on e6\./);
  await hasMoves(page, 0);
});

for (const [how, options] of Object.entries({ "by touch": PHONE, "with no script": { ...PHONE, ...OFF } })) {
  test(`a lesson is prepared on a phone, ${how}`, async (site) => {
    const page = await site.start("/xiangqi/study", {}, options);
    const tab = (name) => page.click(`.tab-${name} :is(input, a):visible`);
    await move(page, "h2e2");
    await tab("edit");
    await page.click("#pen-red");
    await shows(page, '#pen-red[aria-pressed="true"]');
    await page.click(point("h9"));
    await shows(page, "#shapes circle");
    await page.click(point("g7"));
    await shows(page, "#shapes > path.red");
    await page.click("#pen-red");
    await move(page, "h9g7");
    await page.fill("#write textarea", "As drawn");
    await page.click("#do-comment");
    await says(page, "#notes", /As drawn/);
    await tab("chapters");
    await page.click("#add-chapter summary");
    await page.fill("#add-chapter textarea", LESSON.text);
    await page.click("#add-chapter button");
    await isAt(page, 0, 2);
    await page.click("#to-last");
    await isAt(page, 4, 2);
  });
}

for (const [screen, options] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
  test(`the board, the comment, the steps and the move shown are on one screen of a ${screen}`, async (site) => {
    const page = await site.start("/xiangqi/study", LONG, options);
    await enter(page, await post(page, `${path(page)}/move`, { node: 200, comment: "A long comment. ".repeat(50) }));
    for (const part of ["#frame", "#comment", "#walk", "#tree [aria-current]", "#tabs"]) {
      const { y, height } = await page.locator(part).boundingBox();
      assert.ok(y >= 0 && height > 12 && y + height <= options.viewport.height, part);
    }
    assert.equal(await page.evaluate(() => document.documentElement.scrollHeight - innerHeight), 0);
  });
}
