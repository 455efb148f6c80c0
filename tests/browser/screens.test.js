// A game is one screen, and the home page starts with what matters.
import assert from "node:assert/strict";
import { PHONE, enter, post, start, test } from "./support/chromium.js";
import { MATE, cell, hasMoves, link, move, point } from "./support/games.js";
import { act, states } from "./support/states.js";
import { becomes, eventually, isLive, says, shows } from "./support/wait.js";

const DESKTOP = { viewport: { width: 1280, height: 800 } };
const SCREENS = { phone: PHONE, desktop: DESKTOP };

/** Runs in the page. Lists the parts that are missing, cut off or covered. */
function outOfView(selectors) {
  return selectors.filter((selector) => {
    const part = document.querySelector(selector);
    const { left, right, top, bottom, width, height } = part?.getBoundingClientRect() ?? new DOMRect();
    const isOnTop = (y) => part.contains(document.elementFromPoint(left + width / 2, y));
    const fits = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight + 0.5;
    return !(height > 12 && fits && isOnTop(top + 3) && isOnTop(bottom - 3));
  });
}

const inView = (page, selectors, when = "") => becomes(async () => [when, await page.evaluate(outOfView, selectors)], [when, []]);
const place = (page, selector = "#board") => page.locator(selector).boundingBox();
const say = (page, text) => post(page, `${page.url()}/chat`, { text });

for (const [screen, options] of Object.entries(SCREENS)) {
  for (const locale of options === PHONE ? ["en", "zh-CN", "vi"] : ["en", "zh-CN"]) {
    test(`the board and what must be read are in view together on a ${screen}, in ${locale}`, async (site) => {
      const page = await site.visitor({ ...options, locale });
      for await (const [name, ...parts] of states(page, site)) {
        await inView(page, ["#frame", ...parts], name);
        assert.equal(await page.evaluate(() => scrollY), 0, name);
      }
    });
  }

  test(`nothing that arrives moves the board, and a message covers nothing, on a ${screen}`, async (site) => {
    const [red, black] = await site.match({ minutes: 30 }, options);
    const before = await place(red);
    const controls = [".brand", "#mute", "#open-languages", "#seat-red .clock", "#seat-black .clock", "#replay", "#status h2"];
    const arrivals = {
      "#message p": () => red.click(point("a0")).then(() => red.click(point("e5"))),
      "#offer": () => act(black, { action: "draw" }),
      "#tabs": () => say(black, "Well?").then(() => shows(red, "#lines p")),
      ".result": () => act(black, { action: "resign" }),
    };
    for (const [part, cause] of Object.entries(arrivals)) {
      await cause();
      await inView(red, [part, ...controls], part);
      assert.deepEqual(await place(red), before, part);
    }
  });

  test(`a comment does not move the list of moves on a ${screen}`, async (site) => {
    const page = await site.start("/xiangqi/import", { text: `1. h2e2 h9g7 {${"A long comment. ".repeat(50)}} 2. h0g2` }, options);
    if (options === PHONE) await page.check("#tab-moves");
    await page.click("#move-list a >> nth=0");
    await hasMoves(page, 1);
    const before = await place(page, "#move-list");
    await page.click("#move-list a >> nth=1");
    await inView(page, ["#frame", "#comment", "#move-list"]);
    assert.deepEqual(await place(page, "#move-list"), before);
  });

  for (const javaScriptEnabled of [true, false]) {
    test(`a refused form is open at its field on a ${screen}, with${javaScriptEnabled ? "" : " no"} script`, async (site) => {
      const page = await site.visitor({ ...options, javaScriptEnabled });
      await enter(page, `${await post(page, "/lights")}?tab=options`);
      await page.fill("[name=size]", "large");
      await page.keyboard.press("Enter");
      await inView(page, ["#message p", "[name=size][aria-invalid]"]);
    });
  }
}

test("every board grows to fill a large screen", async (site) => {
  for (const [width, height] of [[1920, 1080], [3840, 2160]]) {
    const page = await site.visitor({ viewport: { width, height } });
    for (const [game, fields] of [["/xiangqi", { side: "both" }], ["/lights"], ["/mines"], ["/mines", { level: "expert" }]]) {
      await start(page, game, fields);
      await inView(page, ["#frame", "#replay", "#status"], `${game} at ${width}`);
      const board = await place(page, "#frame");
      assert.ok(Math.max(board.height / height, board.width / width) > 0.65, `${game} at ${width} is ${board.width} by ${board.height}`);
    }
  }
});

test("a phone on its side shows the board beside the turn", async (site) => {
  const page = await site.start("/xiangqi", { side: "both", minutes: 5 }, { ...PHONE, viewport: { width: 740, height: 360 } });
  await inView(page, ["#frame", "#seat-red .clock", "#seat-black .clock", "#status h2"]);
});

test("an open tab leaves the board in view, and outlasts a move, a step and a reload", async (site) => {
  const [red, black] = await site.match({ minutes: 30 }, PHONE);
  await red.check("#tab-moves");
  const isOpen = () => inView(red, ["#frame", "#seat-red .clock", "#record", "#tabs"]);
  await move(red, "h2e2");
  await act(black, { move: "h9g7" });
  await hasMoves(red, 2);
  await isOpen();
  await red.click("#to-previous");
  await hasMoves(red, 1);
  await isOpen();
  await red.reload();
  await isOpen();
  await red.check("#tab-game");
  assert.ok(await red.isHidden("#record"));
});

test("the list of moves opens at the move shown", async (site) => {
  const page = await site.visitor(PHONE);
  const text = "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 c3c4 g6g5 h0h6 h7i7 h6g6 i7i8 b0c2 d9e8 a3a4 a6a5 i3i4 i6i5";
  await enter(page, `${await post(page, "/xiangqi/import", { text })}?ply=1`);
  await page.check("#tab-moves");
  await inView(page, ["#move-list [aria-current]"]);
  await page.goto(page.url().replace("ply=1", "ply=0&tab=moves"));
  await inView(page, ["#move-list a"]);
});

test("a review's short list on a phone still shows the move", async (site) => {
  const page = await site.start("/xiangqi/import", { text: "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 c3c4 g6g5 e2e6 g7e6 a3a4 a6a5" }, PHONE);
  const game = new URL(page.url()).pathname;
  await post(page, `${game}/move`, { action: "review" });
  await page.waitForSelector("#next-mistake", { state: "attached", timeout: 120_000 });
  await enter(page, `${game}?ply=8&tab=moves`);
  await inView(page, ["#verdict", "#move-list [aria-current]"]);
});

test("the arrow keys go round the tabs that are shown", async (site) => {
  const page = await site.start("/xiangqi", { side: "both" }, DESKTOP);
  await page.focus("#tab-game");
  for (const panel of ["#setup", "#share", "#record"]) {
    await page.keyboard.press("ArrowRight");
    await inView(page, [panel]);
  }
});

test("chat that is out of sight is signalled to a player and a watcher, until it is read", async (site) => {
  const [red, black] = await site.match({}, PHONE);
  const watcher = await site.open(await link(red, "watch"), PHONE);
  const atDesk = await site.open(await link(red, "watch"), DESKTOP);
  const isSignalled = (page) => page.evaluate(() => document.querySelector("#unread").checkVisibility());
  assert.ok(!(await isSignalled(red)));
  await say(black, "Good luck");
  for (const page of [red, watcher]) {
    await becomes(() => isSignalled(page), true);
    await inView(page, [".unread .tab-chat"]);
    await page.check("#tab-chat");
    await inView(page, ["#frame", "#lines"]);
    await page.check("#tab-game");
    await page.reload();
    await isLive(page);
    assert.ok(!(await isSignalled(page)));
  }
  await inView(atDesk, ["#lines"]);
  assert.ok(!(await isSignalled(atDesk)));

  await act(black, { action: "rename", name: "Bo" });
  await says(red, "#lines", /Bo/);
  assert.ok(!(await isSignalled(red)));
  await say(black, "Your move");
  await becomes(() => isSignalled(red), true);
});

test("a host who is at the link is brought back when the friend joins", async (site) => {
  const host = await site.start("/xiangqi", { minutes: 5 }, PHONE);
  for (const tab of ["game", "share"]) await host.check(`#tab-${tab}`);
  await host.locator("#other-device summary").scrollIntoViewIfNeeded();
  await host.click("[popovertarget=watch-link-qr] >> nth=0");
  assert.ok((await host.evaluate(() => scrollY)) > 0);
  await start(await site.visitor(), `${await link(host, "play")}/move`, { action: "join" });
  await inView(host, ["#frame", "#seat-red .clock", "#seat-black .clock", "#status .urgent", "#actions"]);
  assert.equal(await host.locator(".qr:popover-open").count(), 0);
  await move(host, MATE[0]);
});

test("with no script, a QR code outlasts refreshes, until the friend joins", async (site) => {
  const host = await site.start("/xiangqi", {}, { ...PHONE, javaScriptEnabled: false });
  await host.click("#share a:text('QR code') >> nth=0");
  await host.waitForURL(/waiting=1/);
  await inView(host, ["#play-link-qr img"]);
  await start(await site.visitor(), `${await link(host, "play")}/move`, { action: "join" });
  await inView(host, ["#frame", "#status .urgent"]);
});

test("with no script, a tab, a fold and the rules outlast a refresh", async (site) => {
  const [, black] = await site.match({}, { ...PHONE, javaScriptEnabled: false });
  await black.click(".tab-share a");
  await black.click("#share > a");
  await black.waitForURL(/waiting=1.*show=other-device/);
  await black.click("#other-device a:text('QR code')");
  await black.waitForURL(/waiting=1.*show=seat-link-qr/);
  await black.click("#seat-link-qr a");
  await eventually(async () => assert.ok((await black.isHidden("#seat-link-qr")) && (await black.isVisible("#share"))));
  await black.click(".top a:text('Rules')");
  await inView(black, ["#rules header"]);
  assert.equal(await black.locator("meta[http-equiv=refresh]").count(), 0);
});

for (const locale of ["en", "zh-CN"]) {
  test(`a phone's home page starts every game from its first screen, in ${locale}`, async (site) => {
    const page = await site.visitor({ ...PHONE, locale });
    await page.goto("/");
    await inView(page, [".card.lights .primary", ".card.mines .primary", ".card.xiangqi [value=friend]", ".card.xiangqi [value=computer]"]);
  });
}

test("a game that waits for me is above the cards", async (site) => {
  const [red] = await site.match({}, PHONE);
  await red.goto("/");
  await inView(red, ["#waiting a"]);
  assert.ok((await place(red, "#waiting")).y < (await place(red, ".cards")).y);
  await red.click("#waiting a");
  await shows(red, `${cell(70)}[data-movable]`);
});
