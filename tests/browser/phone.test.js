// Screens 360 pixels wide.
import assert from "node:assert/strict";
import { PHONE, start, test } from "./support/chromium.js";
import { MATE, moves } from "./support/games.js";
import { tour } from "./support/tour.js";
import { becomes, shows } from "./support/wait.js";

const { width: WIDTH, height: HEIGHT } = PHONE.viewport;

async function isOnScreen(page, selector) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  return x >= 0 && y >= 0 && x + width <= WIDTH && y + height < HEIGHT + 1;
}

const pans = (page) => page.locator("#frame").evaluate((frame) => frame.scrollWidth > frame.clientWidth || frame.scrollHeight > frame.clientHeight);

for (const locale of ["en", "zh-CN"]) {
  test(`no page scrolls sideways, in ${locale}`, async (site) => {
    const page = await site.visitor({ ...PHONE, locale });
    const wide = [];
    for await (const name of tour(page, site)) {
      const overflows = (width) =>
        document.documentElement.scrollWidth > width ||
        [...document.querySelectorAll(":popover-open")].some((popup) => popup.scrollWidth > popup.clientWidth);
      if (await page.evaluate(overflows, WIDTH)) wide.push(name);
    }
    assert.deepEqual(wide, []);
  });
}

test("the tools above a board lie side by side, each wide enough for a finger", async (site) => {
  const page = await site.start("/mines", { level: "expert" }, PHONE);
  let taken = 0;
  for (const tool of ["#mode label >> nth=0", "#mode label >> nth=1", "#do-deal", ".zoom label"]) {
    const { x, width } = await page.locator(tool).boundingBox();
    assert.ok(x > taken - 1 && width >= 32, tool);
    taken = x + width;
  }
});

test("Xiangqi, beginner Minesweeper and the default Lights Out fit whole", async (site) => {
  const page = await site.visitor(PHONE);
  for (const game of ["/xiangqi", "/mines", "/lights"]) {
    await start(page, game);
    assert.ok((await isOnScreen(page, "#board")) && !(await pans(page)), game);
  }
});

test("an offer and the result come into view", async (site) => {
  const [red, black] = await site.match({}, PHONE);
  await red.click("#do-draw");
  await becomes(() => isOnScreen(black, "#do-decline"), true);
  await moves([red, black], MATE);
  await becomes(() => isOnScreen(black, ".result"), true);
});

for (const locale of ["en", "zh-CN"]) {
  test(`offers cover no control and no clock, and one offer moves nothing, in ${locale}`, async (site) => {
    const [red, black] = await site.match({ minutes: 10 }, { ...PHONE, locale });
    await moves([red, black], MATE.slice(0, 3));
    await black.click("#to-previous");
    await shows(black, "#replaying");
    const place = () => black.locator("#board").boundingBox();
    const before = await place();
    const covered = () =>
      black.evaluate(() => {
        const offer = document.querySelector("#offer").getBoundingClientRect();
        const overlaps = ({ left, right, top, bottom }) => left < offer.right && right > offer.left && top < offer.bottom && bottom > offer.top;
        const parts = [...document.querySelectorAll(".top :is(a, button), #stage :is(a, button, .clock), #replaying")];
        return parts.filter((part) => overlaps(part.getBoundingClientRect())).map((part) => part.outerHTML);
      });

    await red.click("#do-takeback");
    await shows(black, "#do-accept");
    assert.deepEqual([await covered(), await place()], [[], before]);
    for (const part of ["#offer", "#replay", "#replaying"]) assert.ok(await isOnScreen(black, part), part);
    await red.click("#do-draw");
    await shows(black, "#offer [form=answer-draw]");
    assert.deepEqual(await covered(), []);
  });
}
