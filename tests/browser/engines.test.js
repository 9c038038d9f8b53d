// A round of each game, and a game night, in Firefox and in WebKit.

import assert from "node:assert/strict";
import { on, once } from "node:events";
import { mkdir, writeFile } from "node:fs/promises";
import { after, afterEach, before, describe, test } from "node:test";

import { WebSocket } from "ws";

import { Member } from "./club-crowd.js";
import { untimed } from "./club-steps.js";
import { Guest } from "./engines/guest.js";
import { launchFirefox, launchWebKit } from "./engines/launch.js";
import { startWatchfulProxy } from "./engines/watchful-proxy.js";
import { PHONE_FONT } from "./fonts.js";
import { startServer } from "./server.js";

/** For all of one browser's tests, so that a driver that hangs fails them. */
const TIMEOUT_MS = 600_000;

let server;
let proxy;

before(async () => {
  server = await startServer();
  proxy = await startWatchfulProxy(server.url);
});
after(async () => {
  proxy?.stop();
  await server?.stop();
});

/** Hosts an untimed table without playing, until the test ends, and gives its link. */
async function hostTable(t, preset, { rules, stack = "", commands = [] } = {}) {
  const socket = new WebSocket(new URL("ws", server.url.replace(/^http/, "ws")));
  const frames = on(socket, "message");
  t.after(() => socket.terminate());
  await once(socket, "open");
  async function ask(command) {
    socket.send(JSON.stringify({ ...command, id: command.type }));
    for (;;) {
      const frame = JSON.parse((await frames.next()).value[0]);
      assert.notEqual(frame.type, "error", frame.message);
      if (frame.id === command.type) return frame;
    }
  }
  await ask({ type: "hello", name: "Host" });
  const { table } = await ask({
    type: "create",
    preset,
    watch: true,
    rules: { turn_seconds: null, pace_ms: 0, ...rules },
    stack: stack.match(/\S+/g) ?? [],
  });
  for (const command of commands) await ask(command);
  return `${proxy.url}t/${table}`;
}

for (const [engine, launch] of Object.entries({ Firefox: launchFirefox, WebKit: launchWebKit })) {
  describe(engine, { timeout: TIMEOUT_MS }, () => {
    let browser;
    let guest;

    before(async () => {
      browser = await launch(PHONE_FONT);
      guest = new Guest(browser);
    });
    afterEach(async (t) => {
      const folder = new URL(`screenshots/${engine.toLowerCase()}/`, import.meta.url);
      await mkdir(folder, { recursive: true });
      await writeFile(new URL(`${t.name.replace(/\W+/g, "-")}.png`, folder), await browser.picture());
      assert.deepEqual(await guest.problems(), []);
    });
    after(() => browser?.quit());

    test("the lobby and its form open, and an error in the page would be heard", async () => {
      await browser.open(proxy.url);
      await guest.press("Create a table");
      await guest.sees(/Starting bank/);

      await browser.run(() => void import("/assets/page/template.js").then(({ clone }) => clone("no-such-template")));
      await assert.rejects(guest.sees(/what never comes/), /no-such-template/);
      await browser.open(proxy.url);
    });

    test("a round of blackjack is played, with the odds open", async (t) => {
      await guest.sitAt(await hostTable(t, "casino", { stack: "Ts 9c 5s 8d 5h" }));
      await guest.bet(25, "Bet");
      await guest.sees(/Your turn/);
      await guest.press("Odds");
      await guest.sees(/true count/);
      await guest.press("Hit");
      await guest.sees(/You drew 5 of hearts/);
      await guest.press("Stand");
      await guest.sees(/10,025/);
    });

    test("a round of the duel is played", async (t) => {
      const commands = [{ type: "add_bot" }];
      await guest.sitAt(await hostTable(t, "duel", { stack: "Ts 9c 9h Kd", rules: { host_starts: false }, commands }));
      await guest.sees(/Your turn/);
      await guest.press("Stand");
      await guest.sees(/A tie|Tied/);
    });

    test("a hand of video poker is played, and its deal is checked", async (t) => {
      await guest.sitAt(await hostTable(t, "video-poker"));
      await guest.press("Deal");
      await guest.sees(/Tap cards to hold/);
      await browser.type("13");
      await guest.press("Draw");
      await guest.sees(/dealt fairly/);
      await guest.sees(/You held( \w+ of \w+){2}, making/);
    });

    test("a match of Cows & Bulls is played", async (t) => {
      await guest.sitAt(await hostTable(t, "cows-and-bulls", { stack: "9051", rules: { seats: 1, host_starts: false } }));
      await guest.sees(/Your guess/);
      await browser.type("9051");
      await guest.press("Guess");
      await guest.sees(/The secret was/);
    });

    test("a guest at a game night is taken to their table, and on to the podium", async (t) => {
      const cy = await Member.join(t, server.url, "Cy");
      await browser.open(`${proxy.url}c/${cy.code}`);
      await guest.press("Your name");
      await browser.type("Ada");
      await guest.press("Join");
      await guest.sees(/2 here/);
      await cy.send({ type: "create_tournament", games: [untimed("video-poker", { rounds: 1 })], deal: "duplicate" });
      await cy.send({ type: "start_tournament" });
      await guest.press("Deal");
      await guest.sees(/Tap cards to hold/);
      await guest.press("Draw");
      await guest.sees(/share the win[^]*1 round checked: dealt fairly/);
    });
  });
}
