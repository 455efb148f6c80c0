import assert from "node:assert/strict";
import axe from "axe-core";
import { PHONE, start, test } from "./support/chromium.js";
import { cell, hasMoves } from "./support/games.js";
import { tour } from "./support/tour.js";

const WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];

async function violations(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate((runOnly) => window.axe.run({ runOnly, resultTypes: ["violations"], preload: false }), WCAG_22_AA);
  return violations.map(({ id, nodes }) => `${id} at ${nodes.map(({ target }) => target)}: ${nodes[0].failureSummary}`);
}

for (const [look, options] of [
  ["light, on a desktop, in English", { colorScheme: "light" }],
  ["dark, on a phone, in Chinese", { colorScheme: "dark", locale: "zh-CN", ...PHONE }],
]) {
  test(`no page violates WCAG 2.2 AA: ${look}`, async (site) => {
    const page = await site.visitor(options);
    const found = [];
    for await (const name of tour(page, site)) found.push(...(await violations(page)).map((violation) => `${name}: ${violation}`));
    assert.deepEqual(found, []);
  });
}

test("with reduced motion, nothing on any board is animated", async (site) => {
  const page = await site.visitor({ reducedMotion: "reduce" });
  const moving = () =>
    [...document.querySelectorAll("body *")]
      .flatMap((element) => [null, "::before", "::after"].map((part) => getComputedStyle(element, part)))
      .filter((style) => parseFloat(style.transitionDuration) > 0 || style.animationName !== "none").length;
  for (const game of ["/lights", "/mines", "/xiangqi"]) {
    await start(page, game);
    assert.equal(await page.evaluate(moving), 0, game);
  }
});

test("with forced colours, cells in different states still look different", async (site) => {
  const page = await site.visitor({ forcedColors: "active" });
  const look = (number) =>
    page.locator(cell(number)).evaluate((cell) =>
      [null, "::before", "::after"].map((part) => getComputedStyle(cell, part)).map((style) => style.background + style.boxShadow),
    );
  for (const { game, fields, clicks, changed, unchanged } of [
    { game: "/lights", clicks: [0], changed: 0, unchanged: 55 },
    { game: "/mines", fields: { board: "*.*..\n.....\n....." }, clicks: [14], changed: 14, unchanged: 0 },
    { game: "/xiangqi", fields: { side: "both" }, clicks: [70, 67], changed: 70, unchanged: 40 },
  ]) {
    await start(page, game, fields);
    for (const number of clicks) await page.click(cell(number));
    await hasMoves(page, 1);
    assert.notDeepEqual(await look(changed), await look(unchanged), game);
  }
});
