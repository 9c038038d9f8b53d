// The odds panel and hints. The tables have one deck, so that the chances can be counted by hand.

import assert from "node:assert/strict";
import { test } from "node:test";

import { openRoom } from "./room.js";
import { tapWire } from "./wire.js";

const room = openRoom();

async function sitWithOdds(stack, { preset = "vegas", ...rules } = {}) {
  const ada = await room.visit();
  await ada.createTable({ preset, rules: { decks: 1, ...rules }, stack });
  await ada.openPanel("Odds");
  await ada.sees(".edge b", "%");
  return ada;
}

test("a whole deck shows the chance of each total, no count, and the least bet", async () => {
  const ada = await sitWithOdds("");
  // Of 52 × 51 deals, 2 × 4 × 16 are naturals, and 16 × 15 + 2 × 4 × 4 make 20.
  await ada.sees(".natural-chance", "4.8%");
  await ada.hearsColumn(".next-totals", "20: 10.3%");
  await ada.hearsColumn(".next-totals", "Blackjack: 4.8%");
  const [running, perDeck, , bet] = await ada.reads(".shoe-figures b");
  assert.deepEqual([running, perDeck, bet], ["0", "0.0", "10"]);
});

test("the hand's odds move with each card, and go with the hand", async () => {
  const ada = await sitWithOdds("Ts 7d 6h Kc 2s");
  await ada.bet(100);
  // 29 of the 49 unseen cards are a six or more.
  await ada.sees(".bust-chance b", "59.2%");
  await ada.hearsColumn(".move-values", "Surrender: −0.500");
  await ada.hearsColumn(".move-values", /^Hit: .*the best$/);
  await ada.hearsColumn(".dealer-finishes", /^Bust: 2\d\.\d%$/);
  const [win, tie, lose] = (await ada.reads(".hand-odds .figures b")).map(parseFloat);
  assert.ok(Math.abs(win + tie + lose - 100) < 0.2);
  assert.deepEqual(await ada.reads(".advised-bet b"), [""]);

  await ada.press("Hit");
  // Only 11 of 48 are an ace, a two or a three.
  await ada.sees(".bust-chance b", "77.1%");
  await ada.sees(".running-count b", "+1");
  assert.deepEqual(await ada.reads(".move-values .label"), ["Hit", "Stand"]);
  await ada.press("Stand");
  await ada.sees(".no-hand");
  assert.deepEqual(await ada.reads(".hand-odds .figures b"), ["", "", "", ""]);
});

test("odds that come late are not shown against the next hand", async () => {
  const ada = await sitWithOdds("Ts 7d 6h Kc 2s");
  const wire = await tapWire(ada);
  await ada.sees(".edge b", "%");
  wire.hold(({ type }) => type === "advice");
  await ada.bet(100);
  await wire.holds(2);
  await ada.press("Hit");
  await ada.sees(".seat.own .total", "18");
  await wire.holds(4);

  wire.release(2);
  await ada.page.locator(".count-chart polyline[points*=' ']").waitFor({ state: "attached" });
  assert.deepEqual(await ada.reads(".bust-chance b"), [""]);
  wire.release();
  await ada.sees(".bust-chance b", "77.1%");
});

test("a hand's odds stay through a step that changes nothing for them", async () => {
  const ada = await sitWithOdds("Ts 7d 6h Kc");
  await ada.bet(100);
  await ada.sees(".bust-chance b", "59.2%");
  await (await room.visit(ada.link)).comeIn("Bob");
  await ada.sees(".seat .name", "Bob");
  assert.deepEqual(await ada.reads(".bust-chance b"), ["59.2%"]);
});

test("insurance is weighed by the tens that are left", async () => {
  const ada = await sitWithOdds("9s Ad 7h 5c");
  await ada.bet(100);
  // Half a bet, at 2 to 1 on 16 cards of 49.
  await ada.hearsColumn(".move-values", "Insure: −0.010");
  await ada.hearsColumn(".move-values", "Decline: 0.000, the best");
  await ada.press("No insurance");
  await ada.hearsColumn(".move-values", "Stand");
  await ada.seesNo(".before-peek");
});

test("the count starts again at the shuffle, and the bank carries on through it and a reload", async () => {
  const ada = await sitWithOdds("Ts Td Th 9d  9s Qd 8h Jc", { reshuffle_below: 46 });
  await ada.standThrough(1, 100);
  // Three tens are gone from 48 cards.
  await ada.hearsLine(".count-chart", /^From 0\.0 to −3\.3;/);
  await ada.standThrough(2, 30);
  await ada.hearsLine(".count-chart", "From 0.0 to 0.0; lowest 0.0, highest 0.0.");
  const bank = "From 10,000 to 10,070; lowest 10,000, highest 10,100.";
  await ada.hearsLine(".bank-chart", bank);
  await ada.page.reload();
  await ada.hearsLine(".bank-chart", bank);
});

test("a dealer who plays against other hands too gets a note, and a watcher gets the shoe's odds", async () => {
  const ada = await sitWithOdds("Ts 9s 7d 6h 9h Kc", { preset: "shark" });
  const bob = await room.visit(ada.link);
  await bob.comeIn("Bob");
  const wes = await room.visit(ada.link);
  await wes.comeIn("Wes", "Just watch");
  await wes.openPanel("Odds");
  await bob.bet(10);
  await ada.bet(10);
  await ada.sees(".others-stand");
  await ada.press("Stand");
  await bob.press("Stand");
  await wes.sees(".running-count b", /[−+]\d/);
  await wes.seesNo(".bank-chart");
});

test("odds are asked for only while their panel shows, and again on a new socket", async () => {
  const ada = await room.visit();
  await ada.createTable();
  const wire = await tapWire(ada);
  await wire.carries({ type: "train", odds: false });
  await ada.openPanel("Odds");
  await wire.carries({ type: "train", odds: true });
  await wire.drop();
  await wire.carries({ type: "train", odds: true });
  await ada.openPanel("Log");
  await wire.carries({ type: "train", odds: false });
});

test("a hint is for one choice, and goes once that is made", async () => {
  const ada = await room.visit();
  await ada.createTable({ stack: "5s 6d 4h Kc Ts" });
  await ada.press("Hint");
  await ada.sees(".given-hint", "Bet 25.");
  await ada.bet(25);
  await ada.sees(".status", "Your turn");
  assert.equal(await ada.page.locator(".given-hint").textContent(), "");
  await ada.press("Hint");
  await ada.sees(".given-hint", /^Double: /);
});

test("a dialog explains the method and its approximations", async () => {
  const ada = await sitWithOdds("");
  await ada.press("How the odds are worked out");
  await ada.sees("dialog p", "Nothing is simulated");
  await ada.sees("dialog h3", "Where it is not exact");
});

test("a table without advice offers none, whatever was chosen elsewhere", async () => {
  const ada = await sitWithOdds("");
  await ada.openPanel("Trainer");
  await ada.choose("Exact play");
  await ada.press("Leave");
  await ada.createTable({ rules: { advice: false }, stack: "Ts Td Th 9d" });
  await ada.openPanel("Odds");
  await ada.sees(".withheld", "allow no advice");
  await ada.standThrough(1);
  await ada.hearsLine(".bank-chart", /to 10,025/);
  assert.deepEqual(await ada.reads(".ask-hint, .start-autopilot, .grading, .advised, #notice:not(:empty)"), []);
  await ada.openPanel("Trainer");
  assert.ok(await ada.page.getByRole("radio", { name: "Exact play" }).isDisabled());
});
