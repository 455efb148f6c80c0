// Every game, played to its end by real clicks in every engine, with a second page following.
import assert from "node:assert/strict";
import { after, afterEach, before, describe, test } from "node:test";
import { ENGINES } from "./support/engines.js";
import { FIELD, MATE, board, cell, hasMoves, link, moves, point } from "./support/games.js";
import { Server } from "./support/server.js";
import { becomes, isLive, says, shows } from "./support/wait.js";

for (const [name, launch] of Object.entries(ENGINES)) {
  describe(name, () => {
    let server, browser, player, friend;

    before(async () => {
      server = await new Server().start();
      browser = await launch(server);
      player = await browser.newPage();
      friend = await browser.newPage();
    });

    after(async () => {
      await browser?.close();
      await server?.close();
    });

    afterEach(() => assert.deepEqual(browser.errors.splice(0), []));

    async function start(path, button, shared) {
      await player.goto(browser.url + path);
      await player.click(button);
      await isLive(player);
      await friend.goto(await link(player, shared));
      await isLive(friend);
    }

    async function bothEnd(status, words) {
      for (const page of [player, friend]) {
        await shows(page, `#board[data-status="${status}"]`);
        await says(page, "#status", words);
      }
      assert.deepEqual(await board(friend), await board(player));
    }

    test("a race takes its host and a friend to the same board", async () => {
      await player.goto(`${browser.url}/races?game=lights`);
      await player.click("#new-race button");
      await shows(player, "#race");
      await friend.goto(await link(player, "play"));
      await friend.click("#enter button");
      await shows(player, "#start-race");
      await player.click("#start-race");
      for (const page of [player, friend]) await shows(page, '#main #race[data-status="running"]');
      assert.deepEqual(await board(friend), await board(player));
      // These pages are left at once, and WebKit may log a stream that was still opening.
      const others = browser.errors.splice(0).filter((error) => error !== "htmx: htmx:sse:error: Load failed");
      assert.deepEqual(others, []);
    });

    test("Lights Out is won, replayed and started again", async () => {
      await start("/lights?size=3", "details[open] button", "watch");
      for (const [made, number] of [0, 2, 4, 6, 8].entries()) {
        await player.click(cell(number));
        await hasMoves(friend, made + 1);
      }
      await bothEnd("won", /You win|is solved/);

      await player.click("#to-previous");
      await hasMoves(player, 4);
      await player.click("#to-last");
      await shows(player, "#do-again");
      await player.click("#do-again");
      await hasMoves(player, 0);
      await isLive(player);
      await shows(friend, "#next-link");
    });

    test("Xiangqi between two browsers ends in checkmate", async () => {
      await start("/", ".card.xiangqi .primary", "play");
      await friend.click("#join button");
      await shows(friend, "#seat-link");
      await isLive(friend);
      await moves([player, friend], MATE);
      for (const page of [player, friend]) await says(page, "#status", /Red wins by checkmate/);
      assert.deepEqual(await board(friend), (await board(player)).reverse());
    });

    test("a Xiangqi piece is named and dragged, and a premove answers it", async () => {
      await start("/", ".card.xiangqi .primary", "play");
      await friend.click("#join button");
      await shows(friend, "#seat-link");
      await isLive(friend);
      await friend.click(point("h9"));
      await shows(friend, `${point("h9")}[aria-pressed=true]`);
      await says(friend, "#held", "black horse");
      await friend.click(point("g7"));
      await shows(player, "[data-movable]");
      await player.hover(point("h2"));
      await player.mouse.down();
      await player.hover(point("e2"));
      await player.mouse.up();
      for (const page of [player, friend]) await shows(page, '#board[data-moves="2"]:not(:has([style], [aria-pressed], [data-target]))');
    });

    test("a cell opens where the button is released, and Space acts under the mouse", async () => {
      await player.goto(browser.url + (await server.post("/mines", { board: FIELD })));
      await isLive(player);
      await player.hover(cell(24));
      await player.mouse.down();
      await player.hover(cell(6));
      await shows(player, `${cell(6)}[data-held]`);
      await player.mouse.up();
      await hasMoves(player, 1);
      for (const number of [0, 6]) {
        await player.hover(cell(number));
        await player.keyboard.press(" ");
      }
      await shows(player, `#main:not(:has([data-pending])) #board[data-status="playing"][data-moves="3"] ${cell(4)}[data-state="0"]`);
    });

    test("a large board fits whole, and can be zoomed", async () => {
      await player.goto(browser.url + (await server.post("/mines", { rows: 50, cols: 50 })));
      const overflow = () => ["Width", "Height"].map((side) => document.querySelector("#frame")[`scroll${side}`] > document.querySelector("#frame")[`client${side}`]);
      assert.deepEqual(await player.evaluate(overflow), [false, false]);
      await player.click("#zoom");
      await becomes(() => player.evaluate(overflow), [true, true]);
    });

    test("Minesweeper is won with a flag and a chord", async () => {
      await start(`/mines?${new URLSearchParams({ board: FIELD })}`, "form:has(textarea[name=board]) button", "play");
      await player.click(cell(6));
      // WebKit's driver never lets go of the right button, so this is the friend's last click.
      await friend.click(cell(0), { button: "right" });
      await shows(player, `${cell(0)}[data-state="flag"]`);
      for (const number of [6, 19, 23]) await player.click(cell(number));
      await bothEnd("won", /You win/);
    });

    test("an earlier position follows the game, and keeps a half-written line through another language", async () => {
      await start("/lights", "details[open] button", "play");
      await friend.click(cell(0));
      await hasMoves(player, 1);
      await player.click("#to-first");
      await hasMoves(player, 0);
      await player.evaluate(() => (document.querySelector("#say input")["value"] = "I think"));
      await friend.click(cell(1));
      await says(player, "#replaying", /2 moves follow/);
      for (const language of ["zh", "en"]) {
        await player.click("#open-languages");
        await player.click(`[name=lang][value=${language}]`);
        await shows(player, `html[lang^=${language}] #board[data-moves="0"]`);
        await isLive(player);
        await becomes(() => player.evaluate(() => document.querySelector("#say input")["value"]), "I think");
      }
    });

    test("the slider leads to a position, from which Minesweeper plays back to the live board", async () => {
      const path = await server.post("/mines", { board: FIELD });
      for (const number of [6, 1, 5, 12]) await server.post(`${path}/move`, { cell: number });
      await player.goto(browser.url + path);
      await isLive(player);
      await player.click("#ply");
      await shows(player, `#board[data-moves="2"] ${cell(1)}.clicked`);
      await player.click("#to-play");
      await shows(player, 'main:has(#reload) #board[data-moves="4"]');
      assert.equal(await player.evaluate(() => location.search), "");
      await player.click(cell(0));
      await hasMoves(player, 5);
    });

    test("a game is one screen, and a tab opens its panel", async () => {
      await start("/", ".card.xiangqi .primary", "play");
      await friend.click("#join button");
      const inView = (ids) =>
        ids.filter((id) => {
          const { top, bottom, height } = document.getElementById(id).getBoundingClientRect();
          return height > 0 && top >= 0 && bottom <= innerHeight;
        });
      const shown = () => player.evaluate(inView, ["board", "replay", "status", "record", "setup", "share"]);
      await becomes(shown, ["board", "replay", "status", "record"]);
      await player.click("#tab-options");
      await becomes(shown, ["board", "replay", "status", "setup"]);
    });

    test("a script's error and a policy violation would have been seen", async () => {
      await player.goto(browser.url + (await server.post("/lights")));
      await isLive(player);
      await player.evaluate(() => {
        document.body.setAttribute("style", "color: red");
        // The page's own script cannot take this event, which lacks its detail.
        document.dispatchEvent(new Event("htmx:config:request"));
      });
      await becomes(() => browser.errors.join(), /Content.Security.Policy/);
      await becomes(() => browser.errors.join(), /TypeError/);
      browser.errors.length = 0;
    });
  });
}
