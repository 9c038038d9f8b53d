// Seats that programs play: bots and the autopilot.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, openRoom } from "./room.js";
import { tapWire } from "./wire.js";

const room = openRoom();

test("the host seats a bot, which is marked, plays, and can be removed", async () => {
  const ada = await room.visit();
  await ada.createTable({ rules: { pace_ms: 0 }, stack: "Ts Js Td Th Jh 9d" });
  await ada.openPanel("Players");
  await ada.addBot("counter");
  await ada.sees('.seat:has-text("Counter Bot") .badge', "bot");
  await ada.sees('.players li:has-text("Counter Bot") .badge', "bot");
  await ada.standThrough(1);
  await ada.openPanel("Standings");
  await ada.sees('.standings tr:has-text("Counter Bot"):has-text("+25") .badge', "bot");
  assert.deepEqual(await ada.reads(".standings .badge"), ["bot"]);

  const bob = await room.visit(ada.link);
  await bob.comeIn("Bob", "Just watch");
  await bob.openPanel("Players");
  assert.deepEqual(await bob.reads("#players-panel button"), ["Rename"]);
  await ada.openPanel("Players");
  await ada.press("Remove Counter Bot");
  await bob.seesNo(".seat .badge:not(:empty)");
});

test("at a standing table a bot can be removed, and gives way once the people have gone", async () => {
  const ada = await room.visit("/t/CASINO");
  await ada.comeIn("Ada");
  const wes = await room.visit("/t/CASINO");
  await wes.comeIn("Wes", "Just watch");
  await ada.openPanel("Players");
  await ada.addBot("basic");
  await ada.addBot("perfect");
  await ada.press("Remove Basic Bot");
  await wes.sees("#log-panel li", "Basic Bot was removed by the host.");
  await ada.press("Leave");
  await wes.sees("#log-panel li", "Perfect Bot left, to keep the table free for people.");
});

test("the autopilot plays until the shuffle, and says why it moved and why it stopped", async () => {
  const ada = await room.visit();
  await ada.createTable({ rules: { pace_ms: 0, decks: 1, reshuffle_below: 50 }, stack: "Ts Td 9h 8d" });
  await ada.startAutopilot("basic", "The shuffle");
  await ada.sees("#notice", "The autopilot stopped at the shuffle.");
  await ada.hasBank("10,025");
  assert.deepEqual(await ada.reads("#log-panel :is([data-kind=reason], [data-kind^=autopilot])"), [
    "You turned on the autopilot: basic, until the shuffle.",
    "Autopilot: Basic strategy bets the same every round.",
    "Autopilot: Basic strategy says stand with hard 19 against a 10.",
    "You came off the autopilot at the shuffle.",
  ]);
  await ada.sees(".bet-form");
});

test("on a phone, Stop stays in one place while the autopilot plays", async () => {
  const ada = await room.visit("/", PHONE);
  await ada.createTable({ rules: { pace_ms: 100 } });
  await ada.openPanel("Players");
  await ada.startAutopilot("perfect", "I stop it");
  await ada.sees(".seat.own .badge", "autopilot");
  const place = await ada.button("Stop the autopilot").boundingBox();
  await ada.sees(".autopilot .why", /edge|worth/);
  await ada.sees(".round", /^Round ([3-9]|\d\d+)$/);
  assert.deepEqual(await ada.button("Stop the autopilot").boundingBox(), place);
  await ada.page.mouse.click(place.x + place.width / 2, place.y + place.height / 2);
  await ada.seesNo(".autopilot");
  await ada.seesNo(".seat.own .badge");
});

test("a test stops the autopilot and wipes its reasons", async () => {
  const ada = await room.visit();
  await ada.createTable({ rules: { pace_ms: 100 } });
  await ada.startAutopilot("counter", "I stop it");
  await ada.sees("#log-panel li", "a true count of");
  await ada.openPanel("Trainer");
  await ada.page.getByLabel("Test me").check();
  await ada.seesNo(".autopilot");
  assert.doesNotMatch(await ada.page.locator("main").textContent(), /a true count of|strategy says/);
});

test("a page that comes back says that the autopilot stopped with the connection", async () => {
  const ada = await room.visit();
  await ada.createTable();
  const wire = await tapWire(ada);
  await ada.startAutopilot("basic", "I stop it");
  await wire.drop();
  await ada.sees("#notice", "The autopilot stopped when the connection was lost.");
});
