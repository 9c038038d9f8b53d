// An open page, when the server is put back to a backup.

import assert from "node:assert/strict";
import { test } from "node:test";

import { fits } from "./fit.js";
import { PHONE, openRoom } from "./room.js";
import { tapWire } from "./wire.js";

const room = openRoom();

async function playPoker(ada, round) {
  await ada.press("Deal");
  await ada.press("Draw");
  await ada.sees(".fairness", `Round ${round} checked`);
}

test("a round in play is void, and those after it are dealt afresh with no cry of forgery", async () => {
  const ada = await room.visit("/", PHONE);
  await ada.createTable({ preset: "video-poker" });
  await playPoker(ada, 1);
  const [credits] = await ada.reads(".credit-meter b");
  await ada.press("Deal");
  await ada.button("Draw").waitFor();
  const restore = await room.backUp();
  await ada.press("Draw");
  for (const round of [3, 4]) await playPoker(ada, round);

  await restore(() => ada.sees("#link-trouble", "Reconnecting"));
  await ada.sees(".voided", /hand 2 is void\. Your stake of \d+ is back in your bank\./);
  await ada.sees(".credit-meter b", new RegExp(`^${credits}$`));
  await ada.sees(".fairness", "restored from a backup");
  await fits(ada, "restored");
  await ada.page.locator(".fairness").click();
  await ada.sees("dialog .restored", /which replaced its commit.*from round 2 on/s);
  await ada.seesNo("dialog .proof-place");
  await fits(ada, "restored-fairness");
  await ada.press("Close");

  await playPoker(ada, 3);
  assert.deepEqual(await ada.reads(".voided, .forgery"), []);
  await ada.openPanel("History");
  await ada.sees("#history-panel .restored", "its number is skipped");
  await ada.sees(".past-round");
  assert.deepEqual(await ada.reads(".past-round h2"), ["Hand 3", "Hand 1"]);
});

test("a blackjack table's result, standings and chart go back with it", async () => {
  const ada = await room.visit();
  await ada.createTable({ stack: "Ts Td Kh 9d ".repeat(4) });
  await ada.standThrough(1, 100);
  const restore = await room.backUp();
  await ada.openPanel("Odds");
  for (const round of [2, 3]) await ada.standThrough(round, 500);
  await ada.sees("#odds-panel small", "+1,100 in 3 rounds");
  await ada.openPanel("Standings");
  await ada.sees(".standings .net", "+1,100");

  await restore(() => ada.sees("#link-trouble", "Reconnecting"));
  await ada.hasBank("10,100");
  await ada.sees(".standings .net", "+100");
  assert.deepEqual(await ada.reads(".results li, .voided"), []);
  await ada.openPanel("Log");
  await ada.sees("#log-panel li", "The table was restored from a backup.");
  await ada.openPanel("Odds");
  await ada.sees("#odds-panel small", "+100 in 1 round");
  await ada.bet(25);
  await ada.sees(".move-values");
});

test("a claim of a restore does not clear a warning", async () => {
  const ada = await room.visit();
  await ada.createTable({ preset: "video-poker" });
  const wire = await tapWire(ada);
  wire.tamper((frame) => frame.events?.find(({ type }) => type === "proof")?.proof.cards.reverse());
  await ada.press("Deal");
  await ada.press("Draw");
  await ada.sees(".forgery", "Round 1 was not dealt as promised");
  wire.tamper(({ view }) => view && Object.assign(view, { restored: { at_ms: 1, from_round: 1 } }));
  await ada.press("Deal");
  await ada.button("Draw").waitFor();
  await ada.page.locator(".fairness").click();
  await ada.sees("dialog .restored");
  await ada.sees("dialog .finding", "Round 1 was not dealt as promised");
});
