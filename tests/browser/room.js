// Gives a test file its own server and browser, and each test visitors who may hit no page error.

import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";

import { chromium } from "playwright-core";

import { FONTS, WIDE_FONT } from "./fonts.js";
import { findProgram } from "./programs.js";
import { startServer } from "./server.js";
import { Visitor } from "./visitor.js";

export const PHONE = { width: 360, height: 740 };
export const SHORT_PHONE = { width: 360, height: 640 };
export const LAPTOP = { width: 1280, height: 680 };
export const DESKTOP = { width: 1440, height: 900 };

/** Resolves to the test's own server, but is no secure context: what a friend on the LAN gets. */
export const LAN_HOST = "cardroom.test";

const PATIENCE_MS = 20_000;

function launchBrowser(font) {
  const args = ["--disable-gpu", "--disable-quic", "--no-proxy-server", `--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1`];
  // The first of these takes a third less time.
  const executablePath = findProgram("CHROMIUM", ["chromium-headless-shell", "chromium", "chromium-browser"]);
  return chromium.launch({ executablePath, args, env: { ...process.env, FONTCONFIG_FILE: font.config } });
}

/** A page reports a rejection in a later task than the one that made it. */
async function closeOnceHeard(context) {
  await Promise.allSettled(context.pages().map((page) => page.evaluate(() => scheduler.postTask(() => {}, { priority: "background" }))));
  await context.close();
}

/** `limits` and `flags` are as for `startServer`. */
export function openRoom({ limits, flags, usualFont = WIDE_FONT } = {}) {
  /** One for each font, launched when it is first needed. */
  const browsers = new Map();
  let font = usualFont;
  let server;
  const problems = [];

  before(async () => {
    server = await startServer({ limits, flags });
  });
  afterEach(async () => {
    font = usualFont;
    for (const browser of await Promise.all(browsers.values())) {
      await Promise.all(browser.contexts().map(closeOnceHeard));
    }
    assert.deepEqual(problems.splice(0), []);
  });
  after(async () => {
    await Promise.allSettled([...browsers.values()].map(async (browser) => (await browser).close()));
    await server?.stop();
  });

  return {
    get url() {
      return server.url;
    },

    /** Declares a test once for each font. Any other test has the wide one. */
    testInEachFont(name, body) {
      for (const each of FONTS) {
        test(`${name}, in ${each.family}`, (t) => {
          font = each;
          return body(t);
        });
      }
    },

    /** Runs `cardroom admin` with these words. */
    order: (...words) => server.order(...words),

    /**
     * Someone with a browser of their own, who has opened an address. Unless told otherwise it deals at once, and takes
     * taps as soon as it has asked for them.
     */
    async visit(address = "/", viewport = DESKTOP, { isHasty = true, ...options } = {}) {
      if (!browsers.has(font)) browsers.set(font, launchBrowser(font));
      const browser = await browsers.get(font);
      const context = await browser.newContext({ viewport, reducedMotion: "reduce", ...options });
      const page = await context.newPage();
      page.setDefaultTimeout(PATIENCE_MS);
      // On the context, so that a second tab is heard too. Unhandled rejections come as errors.
      context.on("weberror", (thrown) => problems.push(thrown.error().stack || String(thrown.error())));
      context.on("response", (response) => {
        if (response.status() >= 400) problems.push(`${response.status()} ${response.url()}`);
      });
      await context.exposeFunction("reportViolation", (text) => problems.push(text));
      await context.addInitScript(() => {
        addEventListener("securitypolicyviolation", ({ violatedDirective, blockedURI }) => {
          window.reportViolation(`CSP: ${violatedDirective} blocked ${blockedURI}`);
        });
      });
      if (isHasty) {
        await context.addInitScript(() => {
          addEventListener("DOMContentLoaded", () => document.body.style.setProperty("--settle-ms", "0"));
        });
      }
      await page.goto(new URL(address, server.url).href);
      return new Visitor(page, font);
    },

    /** Runs `whileDown`, then brings up a server on the same port that remembers nobody. */
    async replaceServer(whileDown) {
      await server.stop();
      await whileDown();
      server = await startServer({ listen: new URL(server.url).host, limits, flags });
    },

    /** Takes a backup. What it gives stops the server, runs `whileDown`, and serves that backup on the same port. */
    async backUp() {
      const data = await server.backUp();
      return async (whileDown) => {
        await server.stop();
        await whileDown();
        server = await startServer({ listen: new URL(server.url).host, data, limits, flags });
      };
    },

    /** Kills the server, runs `whileDown`, then starts it again on the same port and data, with any other flags. */
    async crashServer(whileDown, newFlags = flags) {
      await server.crash();
      await whileDown();
      server = await startServer({ listen: new URL(server.url).host, data: server.data, limits, flags: newFlags });
    },
  };
}
