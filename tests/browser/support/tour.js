// Every kind of page in every kind of state, for the tests that must hold on all of them.
import { enter, post, start } from "./chromium.js";
import { FIELD, MATE, cell, hasMoves, link, lose, move, point } from "./games.js";
import { shows } from "./wait.js";

const LONG_NAME = "Wolfeschlegelsteinhausen";
const RECORD = `[Event "The ${LONG_NAME} Memorial Tournament"]\n[Red "${LONG_NAME}"]\n[Black "胡荣华"]\n
1. h2e2 {A comment} h9g7 (1... b9c7) 2. h0g2 {Another} 1-0\n\n[Event "Second"]\n\n1. b2e2 *`;
/** Red could have taken the chariot with either of its own. */
const BLUNDER = '[FEN "3k5/9/9/9/R3r3R/9/9/9/9/5K3 w"]\n1. i5i4 e5a5';

const REPLAY = `Player: ${LONG_NAME}\nBoard:\n${FIELD.replaceAll(".", "0")}\nEvents:\n0 lr (72 8)\n1.2 rc (8 8)\n1.3 rr (8 8)\n14.5 lr (56 56)`;

async function unfold(page) {
  await page.evaluate(() => document.querySelectorAll("details").forEach((details) => (details.open = true)));
}

async function* popup(page, id, name) {
  await page.click(`[popovertarget=${id}] >> nth=0`);
  yield name;
  await page.keyboard.press("Escape");
}

/** Opens a tab, unless its panel is in view on this screen anyway. */
async function tab(page, name) {
  if (await page.isVisible(`#tab-${name}`)) await page.check(`#tab-${name}`);
}

async function* tabs(page, game, names) {
  for (const name of names) {
    await tab(page, name);
    yield `${game}-${name}`;
  }
}

async function clickFor(page, button, result) {
  await page.click(button);
  await shows(page, result);
}

async function* lights(page) {
  await start(page, "/lights");
  await clickFor(page, cell(11), '[data-state="on"]');
  await clickFor(page, "#do-hint", "#hint");
  await unfold(page);
  yield "lights";
  yield* popup(page, "rules", "lights-rules");
  yield* tabs(page, "lights", ["options", "share"]);
  yield* popup(page, "play-link-qr", "qr-code");
  await start(page, "/lights", { size: 14 });
  yield "lights-largest";
  await start(page, "/lights", { size: 12, start: "scramble", wrap: "on", colours: 3, goal: "dark" });
  yield "lights-variant";
  yield* popup(page, "rules", "lights-variant-rules");
  await start(page, "/lights", { board: "001\n011\n111" });
  await clickFor(page, cell(0), ".result");
  await tab(page, "chat");
  await page.fill("#say input", LONG_NAME.repeat(4));
  await clickFor(page, "#say button", "#lines p");
  await page.fill("#say input", " ");
  await clickFor(page, "#say button", "#message p");
  yield "lights-won";
  await clickFor(page, "#to-first", "#replaying");
  yield "replay";
}

async function* mines(page, site) {
  await start(page, "/mines", { board: FIELD });
  await clickFor(page, cell(4), '[data-state="0"]');
  await clickFor(page, "#do-hint", "#hint");
  await unfold(page);
  yield "mines-hint";
  await clickFor(page, "#do-chances", "#chances");
  yield "mines-chances";
  yield* popup(page, "rules", "mines-rules");
  await page.click(cell(19), { button: "right" });
  await clickFor(page, cell(0), '[data-state="hit"]');
  yield "mines-lost";
  yield* tabs(page, "mines", ["options"]);
  await start(page, "/mines", { board: "*..\n...\n..." });
  await clickFor(page, cell(8), "#won");
  await site.server.post(`${new URL(page.url()).pathname}/move`, { action: "again" });
  await shows(page, "#next-link");
  yield "mines-won";
  await start(page, "/mines", { level: "expert" });
  await clickFor(page, cell(95), '[data-state="0"]');
  yield "mines-expert";
  await start(page, "/mines/import", { text: REPLAY });
  yield "mines-replay";
  await clickFor(page, "#analysis-link", "#guesses li");
  yield "mines-analysis";
}

async function* xiangqi(page, site) {
  const friend = await site.visitor();
  await start(friend, "/xiangqi", { side: "black", minutes: 60, name: LONG_NAME, rank: "Master" });
  await enter(page, await link(friend, "play"));
  yield "xiangqi-join";
  await start(page, `${page.url()}/move`, { action: "join", name: "Ann" });
  await move(page, "h2e2");
  await move(friend, "d9e8");
  await move(page, "e2e6");
  await friend.click("#do-draw");
  await post(friend, `${friend.url()}/chat`, { text: "Shall we?" });
  await shows(page, "#lines p");
  await unfold(page);
  yield "xiangqi-offer";
  yield* popup(page, "rules", "xiangqi-rules");
  yield* tabs(page, "xiangqi", ["moves", "options", "share", "game"]);
  await page.click("#do-decline");
  yield* popup(page, "resigning", "xiangqi-resigning");
  const [seat, watch] = [await link(page, "seat"), await link(page, "watch")];
  await page.goto(seat);
  yield "seat";
  await enter(page, watch);
  yield "xiangqi-watching";

  await start(page, "/xiangqi");
  yield "xiangqi-waiting";
  await start(page, "/xiangqi", { side: "both" });
  await post(page, "/me", { pieces: "symbols" });
  await enter(page, page.url());
  await clickFor(page, point("h2"), "[data-target]");
  yield "xiangqi-symbols";
  for (const iccs of MATE) await post(page, `${page.url()}/move`, { move: iccs });
  await hasMoves(page, MATE.length);
  await page.click("#do-review");
  await page.waitForSelector("#graph", { timeout: 120_000 });
  yield "xiangqi-review";
  await post(page, "/me", { pieces: "characters" });
  await page.goto(await post(page, "/xiangqi/import", { text: RECORD }));
  yield "xiangqi-record";
  yield* tabs(page, "record", ["game"]);
}

async function* review(page) {
  await start(page, "/xiangqi/import", { text: BLUNDER });
  await post(page, `${new URL(page.url()).pathname}/move`, { action: "review" });
  await page.waitForSelector("#next-mistake", { timeout: 120_000 });
  await clickFor(page, "#next-mistake", "#punishment");
  yield "review-verdict";
  await clickFor(page, "#try-again", "#verdict:not(:has(#punishment))");
  yield "review-trying";
  await clickFor(page, point("a5"), "[data-target]");
  await clickFor(page, point("e5"), "#verdict.solved");
  yield "review-solved";
}

async function* editor(page) {
  await page.goto("/xiangqi/editor");
  await clickFor(page, point("e0"), "[data-selected]");
  yield "editor";
  await clickFor(page, point("a5"), "#playability.notice");
  yield "editor-unplayable";
}

async function* study(page) {
  await start(page, "/xiangqi/study", { text: RECORD });
  await post(page, `${new URL(page.url()).pathname}/move`, { node: 1, tail: 7, head: 24 });
  await clickFor(page, "#to-next", "#shapes");
  await unfold(page);
  yield "study";
  await clickFor(page, "#do-analyse", "#line-3");
  yield "study-analysis";
  await clickFor(page, "#do-analyse", "#analysis:not([data-depth])");
  yield* tabs(page, "study", ["edit", "chapters", "options"]);
  await enter(page, `${await link(page, "watch")}?node=99`);
  yield "study-watching";
  await page.goto("/xiangqi/study");
  yield "new-study";
}

async function* learning(page, site) {
  const fen = "9/4k4/R8/8p/1R7/9/9/9/9/3K5 w";
  await page.goto("/learn");
  yield "lessons";
  yield* popup(page, "languages", "languages");
  await start(page, "/learn", { lesson: "lesson-horse" });
  yield "lesson";
  await clickFor(page, "#do-hint", "#feedback");
  yield "lesson-hint";
  yield* tabs(page, "lesson", ["options"]);
  await start(page, "/xiangqi/puzzle");
  yield "puzzle";
  await clickFor(page, "#do-solution", "#do-retry");
  yield "puzzle-solution";
  await page.goto("/xiangqi/puzzle");
  yield "puzzles";
  const from = await post(page, "/xiangqi/study", { text: `[Title "${LONG_NAME}"]\n[FEN "${fen}"]\n*\n\n${RECORD}` });
  await page.goto(`/homework?from=${from}`);
  yield "new-homework";
  const [path, pupil] = [await post(page, "/homework", { from }), await site.visitor()];
  await post(await site.visitor(), path, { name: "胡荣华" });
  const sheet = await post(pupil, path, { name: LONG_NAME });
  for (const form of [{ move: "a7e7" }, { action: "hint" }, { move: "b5b8" }, { move: "a7a9" }, { task: 2 }, { move: "b2e2" }]) await post(pupil, `${sheet}/move`, form);
  await page.goto(path);
  yield "homework";
}

async function* players(page, site) {
  const rival = await site.visitor();
  await page.goto("/signup");
  yield "sign-up";
  await post(page, "/signup", { name: LONG_NAME, password: "correct horse" });
  await post(rival, "/signup", { name: "胡荣华", password: "correct horse" });
  const terms = { opponent: "anyone", rated: "on", clock: "10+5" };
  await start(page, "/xiangqi", { ...terms, side: "red" });
  yield "lobby-waiting";
  const game = await post(rival, "/xiangqi", terms);
  await shows(page, "#first-move");
  yield "lobby-first-move";
  await post(page, `${game}/move`, { move: "h2e2" });
  await post(rival, `${game}/move`, { move: "h9g7" });
  await post(rival, "/xiangqi", { opponent: "anyone", days: 14, side: "red" });
  await page.goto("/lobby");
  yield "lobby";
  yield* popup(page, "menu", "menu");
  await post(rival, `${game}/move`, { action: "resign" });
  await enter(page, game);
  yield "rated-result";
  await post(page, "/me/blocks", { name: "胡荣华" });
  for (const path of ["/me/games", "/me/stats", "/me/blocks", "/me/account", "/players", `/players/${LONG_NAME}`]) {
    await page.goto(path);
    await unfold(page);
    yield path.slice(1).replace("/", "-");
  }
}

async function* tournament(page, site) {
  await page.goto("/tournaments");
  yield "new-tournament";
  const path = await post(page, "/tournaments", { name: "Friday evening 周五棋会", clock: "10+5" });
  for (const name of ["许银川", "Ann", "Bao", "Cai", "Dan", "Eve", "Fei"]) await post(await site.visitor(), path, { action: "join", name });
  await page.goto(path);
  yield "tournament-open";
  await post(page, path, { action: "join", name: LONG_NAME });
  await post(page, path, { action: "start" });
  await post(page, path, { action: "enter", name: "老王" });
  await post(page, path, { action: "seat-link", entrant: 1 });
  await post(page, path, { action: "notice", text: "Tea at eight." });
  await page.goto(path);
  const game = await page.getAttribute("#my-game", "href");
  await enter(page, game);
  yield "tournament-board";
  await post(page, `${game}/move`, { action: "resign" });
  await enter(page, game);
  yield "tournament-result";
  await page.goto(path);
  yield "tournament-running";
  await page.goto(`${path}/organise`);
  await unfold(page);
  yield "tournament-organise";
}

async function* races(page, site) {
  await page.goto("/races");
  await unfold(page);
  yield "new-race";
  const path = await post(page, "/races", { level: "intermediate", name: LONG_NAME });
  const rival = await site.visitor();
  for (const guest of [rival, await site.visitor(), await site.visitor()]) await post(guest, path, { action: "join" });
  await page.goto(path);
  yield "race-open";
  await page.click("#start-race");
  await page.waitForSelector("#board");
  yield "race-board";
  const game = page.url();
  await enter(page, await link(page, "watch"));
  yield "race-watched";
  await page.goto(path);
  yield "race-running";
  await clickFor(page, "#end-race", ".replay");
  yield "race-finished";
  await enter(page, game);
  yield "race-board-stopped";

  await page.goto("/daily");
  yield "daily";
  await start(page, "/daily/lights");
  yield "daily-lights";
  await start(page, "/daily/mines");
  await lose(page);
  yield "daily-lost";
  await page.goto("/daily");
  yield "daily-standings";
}

async function* others(page) {
  await page.goto("/");
  yield "home";
  await unfold(page);
  yield "home-options";
  await page.fill(".card.lights [name=size]", "abc");
  await clickFor(page, ".card.lights form:has([name=size]) button", "#message p");
  yield "refused-form";
  await page.goto("/g/missing");
  yield "not-found";
}

/** Takes the page from one state to the next, and yields the name of each. */
export async function* tour(page, site) {
  for (const part of [lights, mines, xiangqi, review, editor, study, learning, players, tournament, races, others]) yield* part(page, site);
}
