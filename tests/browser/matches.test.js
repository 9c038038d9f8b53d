// Matches of fixed length, from the form to a rematch.

import assert from "node:assert/strict";
import { test } from "node:test";

import { seatCrowd } from "./crowd.js";
import { fits, hiddenByScroll } from "./fit.js";
import { PHONE, openRoom } from "./room.js";

const room = openRoom();

async function host(preset, rules, stack) {
  const ada = await room.visit("/", PHONE);
  await ada.draftTable({ preset, stack, rules: { turn_seconds: "", pace_ms: 0, ...rules } });
  await ada.press("Open the table");
  return ada;
}

async function arrive(at, name) {
  const guest = await room.visit(at.link, PHONE);
  await guest.comeIn(name);
  return guest;
}

test("three play two rounds of blackjack: one goes out, the last bets are hidden, and all see the ranking", async () => {
  const ada = await host("casino", { rounds: 2, seats: 3, bank: 100 }, "Ts Th Tc 9c 9s 9h 6d 8d  Js Jh 9d Qs 6h 8c");
  await ada.sees(".match-progress", "A match of 2 rounds");
  await ada.sees(".match-waiting .qr");
  await fits(ada, "match-waiting");
  assert.equal(await hiddenByScroll(ada), 0);
  const [bob, cy] = [await arrive(ada, "Bob"), await arrive(ada, "Cy")];
  await cy.sees(".match-progress", "Round 1 of 2 1 more after this");
  for (const [player, amount] of [[ada, 25], [bob, 25], [cy, 100]]) await player.bet(amount);
  for (const player of [ada, bob, cy]) await player.press("Stand");

  await cy.sees(".status", "You are out of this match");
  assert.deepEqual(await cy.reads(".dock button"), [], "no top-up and no fresh bank");
  await fits(cy, "match-out");
  await bob.sees(".match-progress", "Round 2 of 2 Bets are hidden until all are in");
  await bob.bet(77);
  await bob.sees(".seat.own .next-bet", "77");
  await ada.sees('.seat:has-text("Bob") .note', "plays first · bet hidden");
  const shown = String(await ada.page.locator(".felt, #log-panel").allTextContents());
  assert.doesNotMatch(shown.replaceAll(ada.code, ""), /77|48/, "the table's random code may hold those digits, but nothing else");
  await fits(ada, "match-hidden-bet");
  await ada.bet(25);
  await ada.sees('.seat:has-text("Bob") .stake', "77");
  for (const player of [bob, ada]) await player.press("Stand");

  await ada.sees(".headline", "Bob wins");
  assert.deepEqual(await ada.reads(".match-result .score"), ["202 chips", "100 chips", "out after 1 round"]);
  await fits(ada, "match-over");
  assert.equal(await hiddenByScroll(ada), 0);
  for (const player of [ada, bob, cy]) await player.press("Rematch");
  await cy.hasBank("100");
  await cy.sees(".status", "Place your bet");

  await cy.openPanel("Players");
  await cy.press("Sit out");
  await cy.press("Stop sitting out");
  await cy.seesNo(".come-back");
});

test("the ranking of seven fits a phone, once their last hands have been dealt at normal speed", async (t) => {
  const ada = await host("casino", { rounds: 1 }, "Ts Ts Ts Ts Ts Th Th 9c  Kd 9s 9s 9s 9s 9h 9h 8d");
  await ada.sees(".match-waiting");
  await ada.page.emulateMedia({ reducedMotion: "no-preference" });
  const others = await seatCrowd(t, room.url, ada.code, ["Bob", "Wilhelmina Featherstone", "Dee", "Eli", "Fay", "Gus"]);
  for (const send of others) await send({ type: "bet", amount: 25 });
  await ada.bet(50);
  await ada.sees(".status", "Your turn");
  await ada.press("Stand");
  await ada.sees(".status", "Bob’s turn");
  for (const send of others) await send({ type: "stand" });
  await ada.sees(".headline", "You win!");
  assert.deepEqual(await ada.reads(".match-result .rank"), [..."1222222"]);
  await ada.page.emulateMedia({ reducedMotion: "reduce" });
  await fits(ada, "match-seven-over");
  assert.equal(await hiddenByScroll(ada), 0);
});

test("a match of video poker is played alone, and again", async () => {
  const ada = await host("video-poker", { rounds: 1 }, "Js Jh 2c 5d 9s");
  await ada.sees(".match-progress", "Hand 1 of 1 The last hand");
  await fits(ada, "match-poker");
  await ada.press("Deal");
  await ada.sees(".status", "Tap cards to hold");
  for (const key of "12345") await ada.page.keyboard.press(key);
  await ada.press("Draw");
  await ada.sees(".headline", "The match is over");
  assert.deepEqual(await ada.reads(".match-result .score"), ["1,000 chips"]);
  await fits(ada, "match-poker-over");
  await ada.press("Rematch");
  await ada.sees(".status", "Bet and deal");
});

test("a duel of one round ends with chips in both banks", async () => {
  const ada = await host("duel", { rounds: 1 }, "Ts 9c Kh 8d");
  await ada.press("Add Basic (easy) bot");
  await ada.sees(".match-progress", "Round 1 of 1");
  await ada.bet(10, "Stake");
  await ada.press("Stand");
  await ada.sees(".headline", "You win!");
  assert.deepEqual(await ada.reads(".match-result .score"), ["110 chips", "90 chips"]);
  await fits(ada, "match-duel-over");
});
