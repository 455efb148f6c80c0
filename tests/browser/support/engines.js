// Three engines behind one interface. A launcher takes the server, and gives the `url` to reach it
// at, the `errors` of all its pages, newPage() and close(). A page has goto(url),
// click(selector, { button }), hover(selector), mouse.down(), mouse.up(), keyboard.press(character),
// evaluate(function, argument) and screenshot().
import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";
import { chromiumOptions, findProgram } from "./programs.js";
import { launchWebKit } from "./webkit.js";

const QUIET_FIREFOX = {
  "app.normandy.enabled": false,
  "app.update.disabledForTesting": true,
  "browser.region.update.enabled": false,
  "browser.safebrowsing.downloads.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "extensions.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "toolkit.telemetry.enabled": false,
};

/** Playwright and Puppeteer report these alike. */
export function collectErrors(page, errors) {
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(String(error)));
  return page;
}

async function launchChromium({ url }) {
  const errors = [];
  const browser = await chromium.launch(chromiumOptions());
  return { url, errors, newPage: async () => collectErrors(await browser.newPage(), errors), close: () => browser.close() };
}

async function launchFirefox({ url }) {
  const errors = [];
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: findProgram("firefox-esr", "firefox"),
    extraPrefsFirefox: QUIET_FIREFOX,
    // Without this, a release build ignores the setting that keeps it from fetching remote settings.
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
    defaultViewport: { width: 1280, height: 800 },
    timeout: 120_000,
  });
  async function newPage() {
    // A tab behind another would be hidden, and give up its stream.
    const page = await (await browser.createBrowserContext()).newPage({ type: "window" });
    // Firefox does not send its own reports of these to the driver.
    await page.evaluateOnNewDocument(() => {
      document.addEventListener("securitypolicyviolation", (event) => console.error(`Content Security Policy: ${event.violatedDirective}`));
    });
    return collectErrors(page, errors);
  }
  return { url, errors, newPage, close: () => browser.close() };
}

export const ENGINES = { Chromium: launchChromium, Firefox: launchFirefox, WebKit: launchWebKit };
