// Each state in which a player must read something, with the parts of the page that tell it.
import { enter, post, start } from "./chromium.js";
import { FIELD, MATE, cell, hasMoves, link } from "./games.js";
import { shows } from "./wait.js";

const TURN = "#status h2";
const CLOCKS = ["#seat-red .clock", "#seat-black .clock"];
/** Red's chariot chases a cannon. */
const CHASE = { fen: "3k5/9/c8/9/9/9/9/9/1R7/4K4 w", moves: "b1a1 a7b7 a1b1 b7a7".split(" ") };
const COMMENT = "The central cannon aims at the middle soldier. Black usually answers with the screen horses, which guard it from both sides.";
const RECORD = `[Title "The screen horses"]\n1. h2e2 {${COMMENT}} h9g7 {${COMMENT.repeat(9)}} 2. h0g2 1-0`;

const path = (page) => new URL(page.url()).pathname;
export const act = (page, fields) => post(page, `${path(page)}/move`, fields);

async function play(pages, list) {
  for (const [ply, move] of list.entries()) await act(pages[ply % pages.length], { move });
  await hasMoves(pages[0], list.length);
}

async function* match(page, site) {
  const friend = await site.visitor();
  await start(friend, "/xiangqi", { minutes: 10 });
  await enter(page, await link(friend, "play"));
  yield ["joining", "#join"];
  await start(page, "/xiangqi", { minutes: 30, fen: CHASE.fen });
  yield ["inviting", TURN, "#invite", "#play-link", "[data-copy=play-link]"];
  await start(friend, `${path(page)}/move`, { action: "join" });
  await shows(page, "[data-your-turn]");
  yield ["the turn", TURN, ...CLOCKS, "#actions", "#tabs"];
  await act(friend, { action: "draw" });
  yield ["an offer", TURN, ...CLOCKS, "#offer", "#do-accept", "#do-decline", "#tabs"];
  await act(page, { action: "decline" });
  await play([page, friend], CHASE.moves);
  yield ["a warning", TURN, ...CLOCKS, "#status .notice"];
  await act(friend, { action: "takeback" });
  yield ["a warning and an offer", TURN, ...CLOCKS, "#status .notice", "#offer", "#do-accept"];
  await act(page, { action: "resign" });
  yield ["the result", ".result", ...CLOCKS, "#do-again", "#do-review", "#tabs"];
  await act(friend, { action: "again" });
  yield ["a rematch", ".result", "#next-link"];
}

async function* study(page) {
  await start(page, "/xiangqi", { side: "both", minutes: 30 });
  await play([page], MATE.slice(0, 2));
  await page.click("#do-hint");
  yield ["a hint in Xiangqi", TURN, ...CLOCKS, "#status .notice", "#do-hint", "#tabs"];
  for (const move of MATE.slice(2)) await act(page, { move });
  await page.click("#do-review");
  await page.waitForSelector("#graph", { timeout: 120_000 });
  yield ["a review", ".result", "#graph", "#move-list", "#tabs"];
  await page.click("#move-list :is(.mistake, .blunder) >> nth=-1");
  yield ["a verdict", "#status .notice", "#better", "#punishment", "#try-again", "#next-mistake", "#replay", "#graph", "#move-list", "#tabs"];
  await page.click("#next-mistake");
  yield ["a mistake", "#verdict", "#try-again", "#show-better", "#next-mistake", "#tabs"];
  await page.click("#try-again");
  await shows(page, "#try");
  yield ["another try", "#verdict", "#show-better", "#next-mistake", "#tabs"];
  await enter(page, `${await post(page, "/xiangqi/import", { text: RECORD })}?ply=1`);
  yield ["a comment", "#comment", "#replay", "#tabs"];
  await page.click("#to-next");
  await hasMoves(page, 2);
  yield ["a long comment", "#comment", "#replay", "#tabs"];
}

async function* puzzles(page) {
  await start(page, "/lights");
  yield ["Lights Out", "#counters", TURN, "#actions", "#tabs"];
  await page.click("#do-hint");
  yield ["a hint in Lights Out", "#counters", "#hint", "#actions", "#tabs"];
  await start(page, "/lights", { board: "001\n011\n111" });
  await page.click(cell(0));
  yield ["a win", "#counters", ".result", "#actions", "#tabs"];
  await start(page, "/mines");
  await page.click(cell(40));
  await page.click("#do-hint");
  yield ["a hint's reason", "#counters", "#hint", "#actions"];
  await start(page, "/mines", { board: FIELD });
  await page.click(cell(4));
  await page.click(cell(0));
  yield ["a loss", "#counters", ".result", "#figures", "#actions"];
}

async function* learning(page) {
  await start(page, "/learn", { lesson: "lesson-chariot" });
  yield ["a lesson", "#prompt", "#actions", "#tabs"];
  await post(page, `${page.url()}/move`, { move: "c1c2" });
  await shows(page, "#do-retry");
  yield ["a wrong move in a lesson", "#prompt", "#feedback", "#actions", "#tabs"];
  await start(page, "/xiangqi/puzzle");
  await page.click("#do-solution");
  await shows(page, "#do-retry");
  yield ["a puzzle's solution", "#feedback", "#actions", "#puzzle-rating", "#tabs"];
}

/** Takes the page from one state to the next, and yields the name and the selectors of each. */
export async function* states(page, site) {
  for (const part of [match, study, puzzles, learning]) yield* part(page, site);
}
