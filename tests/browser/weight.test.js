// What a visit costs.
import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { enter, test } from "./support/chromium.js";
import { point } from "./support/games.js";

test("a page's script is under 8 KB gzipped", async (site, t) => {
  for (const path of ["/", await site.server.post("/xiangqi", {})]) {
    const page = await (await fetch(new URL(path, site.server.url))).text();
    const own = [...page.matchAll(/<script[^>]* src="(\/assets\/\w+\.js[^"]*)"/g)];
    assert.equal(own.length, 1);
    const script = await (await fetch(site.server.url + own[0][1])).text();
    assert.ok(script.includes("addEventListener"));
    t.diagnostic(`${gzipSync(script).length} bytes`);
    assert.ok(gzipSync(script).length < 8000);
  }
});

for (const [game, fields] of [["lights", {}], ["mines", {}], ["xiangqi", { side: "both" }]]) {
  test(`a first visit to ${game} is under 100 KB, all from one host, and a second fetches no asset`, async (site, t) => {
    const network = await site.network();
    const page = await site.visitor({ baseURL: network.url });
    const origins = new Set();
    page.on("request", (request) => origins.add(new URL(request.url()).origin));
    await enter(page, await site.server.post(`/${game}`, fields));
    await page.evaluate(() => document.fonts.ready);
    t.diagnostic(`${network.received} bytes`);
    assert.ok(network.received < 100_000);
    assert.deepEqual([...origins], [network.url]);

    await enter(page, await site.server.post(`/${game}`, fields));
    const loads = await page.evaluate(() => performance.getEntriesByType("resource").map((entry) => entry.toJSON()));
    const assets = loads.filter(({ name }) => /\.(js|css|woff2)\?/.test(name));
    assert.ok(assets.length >= 4);
    assert.deepEqual(assets.filter(({ transferSize }) => transferSize > 0), []);
  });
}

test("every Chinese character on an English Xiangqi board is drawn with our own font", async (site) => {
  const page = await site.start("/xiangqi", { side: "both" });
  await page.evaluate(() => document.fonts.ready);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("DOM.enable");
  await devtools.send("CSS.enable");
  const { root } = await devtools.send("DOM.getDocument");
  const { nodeIds } = await devtools.send("DOM.querySelectorAll", { nodeId: root.nodeId, selector: "#board .piece, .brand span" });
  assert.equal(nodeIds.length, 33);
  for (const nodeId of nodeIds) {
    const { fonts } = await devtools.send("CSS.getPlatformFontsForNode", { nodeId });
    assert.deepEqual(fonts.map((font) => font.isCustomFont), [true]);
  }
  assert.match(await page.textContent(point("e0")), /[帥帅]/);
});
