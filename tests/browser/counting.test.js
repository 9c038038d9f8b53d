// The trainer for counters: its standard, hints, warnings, drills, bots, the countdown and the shoe's charts.

import assert from "node:assert/strict";
import { test } from "node:test";

import { faultsAt, fits } from "./fit.js";
import { PHONE, openRoom } from "./room.js";
import { tapWire } from "./wire.js";

const room = openRoom();

const SMALLEST = { width: 320, height: 568 };

async function sit(options, viewport) {
  const ada = await room.visit("/", viewport);
  await ada.createTable({ preset: "trainer", ...options });
  await ada.openPanel("Trainer");
  return ada;
}

async function setRamp(ada, ramp) {
  await ada.type("Ramp", ramp);
  await ada.page.keyboard.press("Enter");
}

test("a counter's bets are hinted, warned of and graded by the ramp, which outlasts a reload", async () => {
  const ada = await sit({ rules: { decks: 2 }, stack: `2s 4d 3h 2d 3c 4c 5d 6h  Ts Td Th 9d` }, PHONE);
  await ada.choose("My count");
  await setRamp(ada, "0:10,0:20");
  await ada.sees(".counting .refusal", /^The ramp gives the count 0 twice\.$/);
  await setRamp(ada, "０:10; +2: 1,000");
  await ada.sees(".ramp-story", "Bet 10, then 1,000 from +2.");
  await ada.page.getByLabel("Warn me").check();
  await ada.page.locator(".counting").scrollIntoViewIfNeeded();
  assert.deepEqual(await faultsAt([SMALLEST], ada, "counting-form", []), []);
  await ada.page.reload();
  await ada.bet(10);
  await ada.sees(".latest-grade", "Right");
  await ada.press("Stand");
  await ada.press("Do it anyway");
  await ada.sees(".status", "Place your bet");
  await ada.press("Hint");
  await ada.sees(".given-hint", /^Bet 1,000\./);
  for (const answer of ["Go back", "Do it anyway"]) {
    await ada.bet(10);
    await ada.sees("dialog", "1,000");
    await ada.press(answer);
  }
  await ada.sees(".latest-grade .wrong", "1,000");
  await ada.openPanel("Trainer");
  await ada.sees(".kinds tr", /^Bets\s*1 of 2/);
  await ada.page.locator(".kinds").scrollIntoViewIfNeeded();
  await fits(ada, "record-kinds");

  await setRamp(ada, "");
  await ada.sees(".ramp-story", "With no ramp");
  await setRamp(ada, "0:10,3:50");
  await ada.sees(".ramp-story", "50 from +3");
  await ada.page.getByLabel("System").selectOption("ko");
  await ada.sees(".ramp-story", "With no ramp");
  await ada.openPanel("Odds");
  await ada.sees(".running-count", "KO");
  await ada.seesNo(".true-count");

  await ada.openPanel("Trainer");
  await ada.page.getByLabel("System").selectOption("own");
  await ada.type("Tags", "−1 0 0 0 1 0 0 0 0 0");
  await ada.page.keyboard.press("Enter");
  await ada.openPanel("Odds");
  await ada.sees(".running-count", /\+1\s*Your tags/);
  await ada.sees(".true-count");

  await ada.openPanel("Trainer");
  await ada.page.getByLabel("Index plays").selectOption("none");
  await ada.seesNo(".counting[aria-busy]");
  await ada.page.getByLabel("Lobby").click();
  await ada.press(/^Drill: Index plays/);
  await ada.sees("#notice", /no indices.*in the Trainer panel\.$/);
});

test("the hint and the odds name the graded move, and a warning comes again after Go back", async () => {
  const ada = await sit({ stack: "4s Kd 5h 9c 7d 2c" });
  await ada.page.getByLabel("Warn me").check();
  await ada.openPanel("Odds");
  await ada.bet(10);
  await ada.press("Hit");
  await ada.sees(".graded-move", "basic strategy, which says hit");
  await ada.hearsColumn(".move-values", /Stand.*the best/);
  await ada.press("Hint");
  await ada.sees(".given-hint", /^Hit/);
  for (const answer of ["Go back", "Go back", "Do it anyway"]) {
    await ada.press("Stand");
    await ada.sees("dialog", "basic strategy says hit");
    await ada.press(answer);
  }
  await ada.sees(".results", "19 beats 16");
});

test("the shoe's charts are whole after the panel was closed, a lost socket and a reload", async () => {
  const ada = await sit({ rules: { decks: 1, reshuffle_below: 10 }, stack: "Ts Td Th 9d  2s 4d 3h 2d 3c 4c 5d 6h  Js Jd Jh 9c" });
  const wire = await tapWire(ada);
  const points = (chart) => ada.page.locator(`${chart} polyline`).evaluate((line) => line.points.length);
  await ada.openPanel("Odds");
  await ada.hearsLine(".count-chart", "From 0.0 to 0.0");
  await ada.openPanel("Log");
  for (const round of [1, 2, 3]) await ada.standThrough(round);
  await ada.openPanel("Odds");
  // −3 in 48 cards, +4 in 41, and then +1 or so.
  const whole = /^From 0\.0 to .*; lowest −3\.3, highest \+[56]\.\d\.$/;
  for (const interrupt of [() => {}, () => wire.drop().then(() => wire.carries({ topic: "shoe", type: "advice" })), () => ada.page.reload()]) {
    await interrupt();
    await ada.hearsLine(".count-chart", whole);
    assert.deepEqual([await points(".count-chart"), await points(".edge-chart")], [4, 4]);
  }
});

test("a drill keeps its table's rules, and the index drill shows the count and grades by it", async () => {
  const ada = await sit({ preset: "double-deck", rules: { hole_card: false } }, PHONE);
  const wire = await tapWire(ada);
  for (const [drill, deals] of [["Pairs", "pairs"], ["Index plays", "their index"]]) {
    await ada.openPanel("Trainer");
    await ada.press(new RegExp(`^Drill: ${drill}`));
    await ada.sees(".stacked", deals);
    const { decks, reshuffle_below, hole_card } = wire.sent("create").at(-1).rules;
    assert.deepEqual([decks, reshuffle_below, hole_card], [2, 42, false]);
  }
  await ada.sees(".standard-note", "your count");
  await ada.press("Bet");
  await ada.sees(".shown-count", /True count [+−]?\d+\s*Hi-Lo/);
  assert.deepEqual(await faultsAt([{ width: 568, height: 320 }, SMALLEST], ada, "index-drill", [".shown-count", ".seat.own .card"]), []);
  const standards = [];
  wire.tamper((frame) => frame.type === "grade" && standards.push(frame.standard));
  await ada.press(/^(Stand|No insurance)$/);
  await ada.sees(".latest-grade", /Right|true count/);
  assert.deepEqual(standards, ["count"]);
});

test("bots fill a table, or come to a new one with the rules of a table for one", async () => {
  const ada = await sit({ rules: { decks: 2 } });
  const first = ada.link;
  await ada.page.getByLabel("Bots").selectOption("2");
  await ada.press("Open a table with these rules");
  await ada.page.locator(".seat", { hasText: "bot" }).nth(1).waitFor();
  assert.notEqual(ada.link, first);
  await ada.sees(".cards-left", "104 cards");
  await ada.sees(".standard-note", "basic strategy");

  const bob = await sit({ preset: "vegas", rules: { seats: 4 } });
  await bob.press("Seat them here");
  await bob.page.locator(".seat", { hasText: "bot" }).nth(2).waitFor();
  await bob.seesNo(".practice-bots");
});

test("a deck is counted down from the lobby, by key or by tap, and goes into the record", async () => {
  const ada = await room.visit("/", SMALLEST);
  await ada.press(/Countdown/);
  await ada.choose("Two");
  await ada.press("Start");
  await ada.sees(".progress", "Hi-Lo · 2 of");
  await fits(ada, "countdown");
  let count = 0;
  while (!(await ada.button("Answer").isVisible())) {
    for (const card of await ada.cards(".turn-over")) count += /^[2-6] /.test(card) ? 1 : /^[7-9] /.test(card) ? 0 : -1;
    await ada.page.keyboard.press("Enter");
  }
  // One press too many gives no answer.
  await ada.page.keyboard.press("Enter");
  await ada.sees("dialog .refusal", "whole number");
  assert.deepEqual(await faultsAt([{ width: 568, height: 320 }, SMALLEST], ada, "countdown-answer", ["dialog .quiz"]), []);
  await ada.type("Running count", String(count));
  await ada.press("Answer");
  await ada.sees(".verdict", /^Right: .*, in \d+\.\d s\.$/);
  await fits(ada, "countdown-result");
  await ada.press("Another deck");
  await ada.press(/^Next/);
  await ada.sees(".progress", "4 of");
  await ada.press("Close");
  await ada.press("Your record");
  await ada.sees(".countdowns", /\d+ s\s*1 of 1 right/);
});
