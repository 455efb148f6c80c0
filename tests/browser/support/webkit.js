// WebKitGTK's MiniBrowser on a virtual screen, driven over classic WebDriver.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findProgram, firstLine, listen, stop } from "./programs.js";
import { startReporter } from "./reporter.js";
import { eventually } from "./wait.js";

async function freePort() {
  const listener = createServer();
  const port = await listen(listener);
  await once(listener.close(), "close");
  return port;
}

/** A driver runs one browser, and each has a screen of its own so that no window covers another. */
class Page {
  #home = mkdtempSync(join(tmpdir(), "qipan-webkit-"));
  #children = [];
  #url = "";

  async start() {
    const [xvfb, webDriver] = [findProgram("Xvfb"), findProgram("WebKitWebDriver")];
    const screen = spawn(xvfb, ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x960x24"], { stdio: ["ignore", "pipe", "ignore"] });
    this.#children.push(screen);
    const env = {
      PATH: process.env.PATH,
      HOME: this.#home,
      DISPLAY: `:${await firstLine(screen)}`,
      DBUS_SESSION_BUS_ADDRESS: "disabled:",
      DBUS_SYSTEM_BUS_ADDRESS: "disabled:",
      WEBKIT_DISABLE_COMPOSITING_MODE: "1",
    };
    const port = await freePort();
    const driver = spawn(webDriver, [`--port=${port}`], { env, stdio: "ignore" });
    this.#children.unshift(driver);
    const args = ["--automation", "--geometry=1280x960"];

    this.#url = `http://127.0.0.1:${port}`;
    await eventually(() => this.#send("GET", "/status"));
    const capabilities = { alwaysMatch: { "webkitgtk:browserOptions": { args } } };
    const { sessionId } = await this.#send("POST", "/session", { capabilities });
    this.#url += `/session/${sessionId}`;
    return this;
  }

  async #send(method, path, body) {
    const answer = await fetch(this.#url + path, { method, body: JSON.stringify(body) });
    const { value } = await answer.json();
    if (!answer.ok) throw new Error(`WebKit, ${path}: ${value.error} ${value.message}`);
    return value;
  }

  goto(url) {
    return this.#send("POST", "/url", { url });
  }

  evaluate(code, argument = null) {
    return this.#send("POST", "/execute/sync", { script: `return (${code})(arguments[0])`, args: [argument] });
  }

  async click(selector, { button = "left" } = {}) {
    const origin = await this.#send("POST", "/element", { using: "css selector", value: selector });
    await this.evaluate((element) => element.scrollIntoView({ block: "nearest" }), origin);
    const press = ["pointerDown", "pointerUp"].map((type) => ({ type, button: button === "right" ? 2 : 0 }));
    await this.#act("pointer", { type: "pointerMove", origin, x: 0, y: 0 }, ...press);
  }

  async hover(selector) {
    const origin = await this.#send("POST", "/element", { using: "css selector", value: selector });
    await this.#act("pointer", { type: "pointerMove", origin, x: 0, y: 0 });
  }

  mouse = {
    down: () => this.#act("pointer", { type: "pointerDown", button: 0 }),
    up: () => this.#act("pointer", { type: "pointerUp", button: 0 }),
  };

  keyboard = {
    press: (value) => this.#act("key", ...["keyDown", "keyUp"].map((type) => ({ type, value }))),
  };

  #act(device, ...actions) {
    return this.#send("POST", "/actions", { actions: [{ type: device, id: device, actions }] });
  }

  async screenshot() {
    return Buffer.from(await this.#send("GET", "/screenshot"), "base64");
  }

  async close() {
    // A browser that never started has no session to end.
    await this.#send("DELETE", "").catch(() => {});
    for (const child of this.#children) await stop(child);
    rmSync(this.#home, { recursive: true, maxRetries: 5 });
  }
}

export async function launchWebKit(server) {
  const reporter = await startReporter(server);
  const pages = [];
  return {
    url: reporter.url,
    errors: reporter.errors,
    newPage() {
      pages.push(new Page());
      return pages.at(-1).start();
    },
    async close() {
      await Promise.all(pages.map((page) => page.close()));
      reporter.close();
    },
  };
}
