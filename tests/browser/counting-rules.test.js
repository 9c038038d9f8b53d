// Real casinos' rules: in the create form, and at a table with no hole card.

import assert from "node:assert/strict";
import { test } from "node:test";

import { fits } from "./fit.js";
import { PHONE, openRoom } from "./room.js";

const room = openRoom();

const MOVES = ".controls .moves button";

/** Gives each step's caption and the cards of its rows. */
async function replayed(ada, round) {
  await ada.openPanel("History");
  await ada.press(`Replay round ${round}`);
  const steps = [];
  for (;;) {
    const cards = await ada.page.locator(".replay-rows > *").evaluateAll((rows) => rows.map((row) => row.querySelectorAll(".card").length));
    steps.push(`${(await ada.reads("dialog .caption"))[0]} ${cards}`);
    if (steps.at(-1).startsWith("The result")) break;
    await ada.page.locator("dialog .next").click();
  }
  await ada.page.keyboard.press("Escape");
  return steps;
}

test("the form changes the rules that cannot go with a choice, and says so", async () => {
  const ada = await room.visit("/", PHONE);
  const field = (name) => ada.page.locator(`[name=${name}]`);
  await ada.draftTable({ preset: "vegas", rules: { dealer: "chase", reshuffle_below: 100, penetration: "５０ %", hole_card: false } });
  await ada.sees(".fitted-rules", "“The dealer” is now “Draws to 17, stands on soft 17” and “Surrender” is now “Not allowed”.");
  assert.equal(await field("reshuffle_below").inputValue(), "");
  await field("surrender").selectOption("late");
  await ada.sees(".fitted-rules", "“Hole card” is now on.");
  await field("surrender").selectOption("early_ten");
  assert.equal(await field("hole_card").isChecked(), false);
  await fits(ada, "create-fitted");
  await ada.press("Open the table");
  await ada.sees(".status", "Place your bet");
  await ada.page.locator(".show-rules").click();
  await ada.sees("dialog", /\b156\b/);
});

test("with no hole card the dealer draws its second card last, and insurance waits for it", async () => {
  const ada = await room.visit();
  await ada.createTable({ preset: "european", stack: "6s Ad 5h 9c Kd  Ts 7d 6h Kc" });
  await ada.openPanel("Odds");
  await ada.bet(100);
  await ada.hearsColumn(".move-values", "Insure");
  await ada.seesNo(".before-peek");
  await ada.press("Insure for 50");
  // 96 tens in 309 cards.
  await ada.hearsColumn(".dealer-finishes", "Blackjack: 31.1%");
  assert.deepEqual(await ada.cards(".dealer"), ["ace of diamonds"]);
  await ada.press("How the odds are worked out");
  assert.doesNotMatch((await ada.reads("dialog"))[0], /peek/);
  await ada.press("Close");
  await ada.press("Double");
  await ada.sees(".results", "In all, you lost 100.");

  await ada.bet(10);
  await ada.press("Hit");
  await ada.sees(".results", "bust with 26");
  await ada.openPanel("Log");
  const dealing = (await ada.reads("#log-panel li")).filter((line) => /got|drew|Dealer/.test(line));
  assert.deepEqual(dealing.map((line) => line.replace(/[♣♦♥♠]\uFE0E/g, "")), [
    "Dealer shows A (soft 11).", "You got 6 5 (11).", "You drew 9 (20).", "Dealer drew K (21).",
    "Dealer shows 7 (7).", "You got 10 6 (16).", "You drew K (26).",
  ]);
  assert.deepEqual((await replayed(ada, 1)).slice(-3), ["Ada: double 1,3", "The dealer draws 2,3", "The result 2,3"]);
  await ada.openPanel("Log");
  assert.deepEqual(await replayed(ada, 2), ["The deal 1,2", "Ada: hit 1,3", "The result 1,3"]);
});

test("fair rounds with no hole card are checked, when dealt out a card at a time too", async () => {
  const ada = await room.visit("/", PHONE, { reducedMotion: "no-preference" });
  await ada.createTable({ preset: "european", rules: { insurance: false } });
  await ada.bet(10);
  await ada.sees(".round", "Round 1");
  await ada.sees(".dock:not(.dealing) .status", /Your turn|Place your bet/);
  await ada.seesNo(".dealing");
  if (await ada.button("Stand").isVisible()) await ada.press("Stand");
  await ada.sees(".fairness", "Round 1 checked");
  assert.equal(await ada.page.locator(".dealer .card:not([data-suit])").count(), 0);
});

test("a split ace that gets another may only stand or split again", async () => {
  const ada = await room.visit();
  await ada.createTable({ preset: "trainer", rules: { resplit_aces: true }, stack: "As 6d Ah Td Ac 9s 8s 7s Kc" });
  await ada.bet(10);
  await ada.press("Split");
  await ada.sees(".status", "hand 1");
  assert.deepEqual((await ada.reads(MOVES)).map((name) => name.trim()), ["Stand", "Split"]);
  await ada.press("Split");
  await ada.sees(".results", "Hand 3 won 10");
  assert.deepEqual((await replayed(ada, 1)).slice(0, 3), ["The deal 2,2", "Ada: split 2,3", "Ada: split 2,4"]);
});

test("a mistake on three cards is drilled with three, and so is hard 20", async () => {
  for (const [stack, moves, situation] of [
    ["4s Kd 5h 9c 7d", ["Hit", "Stand"], "Hard 16 against 10"],
    ["4s 9d 6h 9c Kd Kh", ["Hit", "Hit"], "Hard 20 against 9"],
  ]) {
    const ada = await room.visit();
    await ada.createTable({ preset: "trainer", rules: { surrender: "none", double: "none" }, stack });
    await ada.bet(10);
    await ada.press(moves[0]);
    await ada.sees(".latest-grade", "Right");
    await ada.press(moves[1]);
    await ada.sees(".latest-grade .wrong", situation);
    await ada.openPanel("Trainer");
    await ada.press(/^Drill: My mistakes/);
    await ada.sees(".stacked", "got wrong");
    await ada.bet(10);
    await ada.press("Stand");
    await ada.sees(".latest-grade", situation);
    assert.equal((await replayed(ada, 1))[0], "The deal 2,3");
  }
});
