// The autopilot goes no faster than its player's screen, so that all of it is seen and Stop lands where they are.

import assert from "node:assert/strict";
import { test } from "node:test";

import { startProxy } from "./proxy.js";
import { PHONE, openRoom } from "./room.js";
import { tapWire } from "./wire.js";

const room = openRoom();

/** Six rounds in which basic strategy stands. Each has its own total, and so its own reason. */
const TOTALS = [13, 14, 15, 16, 17, 18];
const STANDS = TOTALS.map((total) => `Ts 6d ${total - 10}h Td 9c`).join(" ");

/** At a table with no pause of its own, which would run far ahead of any screen. */
async function seat(speed, { reducedMotion = "no-preference", ...table } = {}) {
  const ada = await room.visit("/", PHONE, { reducedMotion });
  await ada.page.evaluate((chosen) => localStorage.setItem("cardroom.speed", chosen), speed);
  await ada.createTable({ stack: STANDS, ...table, rules: { pace_ms: 0, ...table.rules } });
  const wire = await tapWire(ada);
  await ada.page.locator(`html[data-speed=${speed}]`).waitFor();
  await ada.openPanel("Players");
  return [ada, wire];
}

/** Notes each text that a selector's element has as a frame is painted. Gives a way to read them. */
async function film({ page }, selector) {
  const texts = await page.evaluateHandle((wanted) => {
    const seen = [];
    (function look() {
      const element = document.querySelector(wanted);
      const text = element?.checkVisibility() && element.textContent;
      if (text && text !== seen.at(-1)) seen.push(text);
      requestAnimationFrame(look);
    })();
    return seen;
  }, selector);
  return () => texts.jsonValue();
}

/** Presses Stop in the first frame that shows this text, however slow the test's own turn is. */
function stopAt({ page }, selector, text) {
  return page.waitForFunction(([wanted, its]) => {
    if (document.querySelector(wanted)?.textContent !== its) return false;
    document.querySelector(".autopilot button").click();
    return true;
  }, [selector, text], { timeout: 60_000 });
}

/** The furthest round that the server has told the page of, on show or not. */
function followRounds(wire) {
  let round = 0;
  wire.tamper(({ view }) => (round = view?.round ?? round));
  return () => round;
}

for (const [speed, reducedMotion] of [["fast"], ["instant"], ["fast", "reduce"]]) {
  test(`every round and reason is shown at ${speed} speed${reducedMotion ? ", with reduced motion" : ""}`, async () => {
    const [ada] = await seat(speed, { reducedMotion });
    const [reasons, banks] = [await film(ada, ".autopilot .why"), await film(ada, ".own-bank b")];
    await ada.startAutopilot("basic", "I stop it");
    for (const round of [2, 3, 4]) await ada.sees(".round", new RegExp(`^Round [${round}-9]$`));
    await ada.screenshot("autopilot");
    const expected = TOTALS.slice(0, 3).flatMap((total) => [
      "Basic strategy bets the same every round.",
      `Basic strategy says stand with hard ${total} against a 6.`,
    ]);
    assert.deepEqual((await reasons()).slice(0, 6), expected);
    assert.deepEqual((await banks()).slice(0, 7), ["10,000", "9,975", "10,025", "10,000", "10,050", "10,025", "10,075"]);
  });
}

test("Stop in mid-deal lands in that hand, and leaves its decision to the player", async () => {
  const [ada, wire] = await seat("slow");
  const serversRound = followRounds(wire);
  await Promise.all([stopAt(ada, ".round", "Round 2"), ada.startAutopilot("basic", "I stop it")]);
  await ada.seesNo(".autopilot");
  await ada.sees(".status", "Your turn");
  assert.equal(serversRound(), 2);
  assert.deepEqual(await ada.cards(".seat.own"), ["10 of spades", "4 of hearts"]);
  await ada.press("Stand");
  await ada.hasBank("10,050");
});

test("Stop on a result deals no other round, though a bot is ready to", async () => {
  const [ada, wire] = await seat("slow", { stack: "Ts Js 6d Th Jh Td 9c" });
  const serversRound = followRounds(wire);
  await ada.addBot("basic");
  await Promise.all([stopAt(ada, ".own-bank b", "10,025"), ada.startAutopilot("basic", "I stop it")]);
  await ada.seesNo(".autopilot");
  await ada.sees(".status", "Place your bet");
  assert.equal(serversRound(), 1);
  await ada.hasBank("10,025");
});

test("the reason for the move that ends its run is shown too", async () => {
  const [ada] = await seat("instant", { rules: { decks: 1, reshuffle_below: 50 }, stack: "Ts Td 9h 8d" });
  await ada.startAutopilot("basic", "The shuffle");
  await ada.sees("#notice", "The autopilot stopped at the shuffle. Basic strategy says stand with hard 19 against a 10.");
});

test("it plays on in a hidden tab, and after the server has refused a report", async () => {
  const [ada, wire] = await seat("instant");
  await ada.page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function spoilOneReport(text) {
      if (text.includes('"shown"')) WebSocket.prototype.send = send;
      send.call(this, text.replace(/"seq":\d+/, '"seq":-1'));
    };
  });
  await ada.startAutopilot("basic", "I stop it");
  await ada.sees(".round", /^Round [2-9]$/);
  assert.equal(wire.sent("shown")[0].seq, -1);
});

for (const [preset, rules] of [["video-poker"], ["duel", { advice: true }], ["cows-and-bulls", { advice: true, seats: 1 }]]) {
  test(`in ${preset}, each move waits until the page has shown the last`, async () => {
    const [ada, wire] = await seat("instant", { preset, rules, stack: "" });
    if (preset === "duel") await ada.addBot("basic");
    const moves = [];
    let lastSeq = 0;
    wire.tamper(({ seq, you }) => {
      if (you?.reason) moves.push({ last: lastSeq, shown: wire.sent("shown").at(-1)?.seq });
      if (you?.reason) lastSeq = seq;
    });
    await ada.press("Autopilot");
    await ada.page.getByLabel("Until").selectOption("I stop it");
    await ada.page.getByRole("dialog").getByRole("button", { name: "Start" }).click();
    await ada.page.locator("#log-panel [data-kind=reason]").nth(1).waitFor({ state: "attached" });
    for (const { last, shown } of moves) assert.ok(shown >= last, `moved with ${shown} shown, after a move at ${last}`);
    assert.ok(moves.length >= 2);
  });
}

test("a Stop that a silent link swallowed is sent again on the next", async (t) => {
  const proxy = await startProxy(t, room.url, "/cards");
  const ada = await room.visit(proxy.url, PHONE);
  await ada.createTable({ rules: { bank: 1_000_000 } });
  await ada.openPanel("Players");
  await ada.startAutopilot("basic", "I stop it");
  proxy.silence();
  await ada.press("Stop the autopilot");
  proxy.mend();
  await Promise.all([proxy.nextSocket(), ada.page.evaluate(() => dispatchEvent(new Event("online")))]);
  await ada.seesNo(".offline");
  await ada.seesNo(".autopilot");
});

test("after a reload the page says that the autopilot has stopped", async () => {
  const ada = await room.visit("/", PHONE);
  await ada.createTable({ rules: { bank: 1_000_000 } });
  await ada.openPanel("Players");
  await ada.startAutopilot("basic", "I stop it");
  await ada.page.reload();
  await ada.sees("#notice", "The autopilot stopped when the connection was lost.");
});
