// Tests on the count: where they begin, what they hide, their quizzes, and the commit that their shuffle replaces.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Auditor } from "../../web-client/fairness/auditor.js";
import * as sightings from "../../web-client/games/blackjack/sightings.js";
import { seatCrowd } from "./crowd.js";
import { faultsAt } from "./fit.js";
import { openRoom } from "./room.js";
import { Visitor } from "./visitor.js";
import { tapWire } from "./wire.js";

const room = openRoom();

/** Each round is 20 against 19, which takes 3 off the running count. */
const EASY_WINS = "Ts Td Th 9d  Js Jd Jh 9c  Qs Qd Qh 9h  Ks Kd Kh 9s ".repeat(2);

async function sit(options) {
  const ada = await room.visit();
  await ada.createTable({ preset: "trainer", ...options });
  await ada.openPanel("Trainer");
  return ada;
}

async function otherTab(visitor) {
  const tab = new Visitor(await visitor.page.context().newPage());
  await tab.page.goto(visitor.link);
  await tab.sees(".status", "Place your bet");
  return tab;
}

/** For a fair deal, which may leave nothing to decide. */
async function playRound(visitor, round) {
  await visitor.bet(25);
  await visitor.sees(".round", `Round ${round}`);
  await visitor.sees(".status", /Your turn|Place your bet/);
  if (await visitor.button("Stand").isVisible()) await visitor.press("Stand");
  await visitor.sees(".fairness", `Round ${round} checked`);
}

test("a test hides the cards left, keeps a quiz through a reload, and asks for the true count by the tray", async () => {
  const ada = await sit({ rules: { decks: 2 }, stack: EASY_WINS });
  await ada.choose("My count");
  await ada.page.getByLabel("Test me").check();
  await ada.bet(10);
  await ada.sees(".latest-grade", /^Right Your bet: 10\.$/);
  await ada.press("Stand");
  for (const round of [2, 3]) await ada.standThrough(round, 10);
  await ada.sees(".quiz-question", "after round 3");
  await ada.page.reload();
  await ada.sees(".quiz-question", "after round 3");
  assert.doesNotMatch(await ada.page.locator(".table").evaluate((table) => table.outerHTML), /\b(92|8|12) cards/);
  await ada.sees(".cards-left", "2-deck shoe");
  await ada.type("Running count", "-9");
  await ada.press("Answer");
  await ada.sees(".quiz-outcome", "Right");

  for (const round of [4, 5, 6]) await ada.standThrough(round, 10);
  await ada.sees(".quiz-question", "The running count is −18, and a full tray is 2 decks.");
  await ada.page.locator(".quiz").getByRole("img", { name: "Discard tray: about 0.5 of 2 decks" }).waitFor();
  await ada.openPanel("Log");
  const sizes = [{ width: 1440, height: 900 }, { width: 568, height: 320 }, { width: 390, height: 740 }, { width: 320, height: 568 }];
  assert.deepEqual(await faultsAt(sizes, ada, "quiz-tray", [".quiz .tray", ".quiz .primary", ".place"]), []);
  // −18 in 80 cards.
  await ada.type("True count", "−12");
  await ada.press("Answer");
  await ada.sees(".quiz-outcome", "Right: −18 with 1.5 decks left is a true count of −11.7.");
  await ada.openPanel("Trainer");
  await ada.sees(".true-counts", "1 of 1");
});

test("alone, a test shuffles at once, which raises no alarm, and a second tab loses its odds", async () => {
  const ada = await sit({ rules: { insurance: false } });
  const wes = await room.visit(ada.link);
  await wes.comeIn("Wes", "Just watch");
  await playRound(ada, 1);
  const tab = await otherTab(ada);
  await tab.openPanel("Odds");
  await tab.sees(".true-count b", /\d/);

  await ada.page.getByLabel("Test me").check();
  await ada.sees(".shuffle", "Shuffled");
  await tab.sees(".withheld", "in another tab");
  await playRound(ada, 2);
  for (const other of [tab, wes]) await other.sees(".fairness", "Round 2 checked");
  assert.equal((await tab.page.locator(".advised b, .advised .highest").allTextContents()).join(""), "");
  await tab.page.getByRole("img", { name: "Discard tray: about 0 of 6 decks" }).waitFor();

  await tab.press("End the test");
  await tab.sees(".true-count b", /\d/);
  assert.equal(await ada.page.getByLabel("Test me").isChecked(), false);
});

test("a device that was away while a test shuffled finds no fault with the round that it missed", async () => {
  const ada = await sit({ rules: { insurance: false } });
  await playRound(ada, 1);
  const { link, code } = ada;
  const token = await ada.page.evaluate(() => localStorage.getItem("cardroom.token"));
  await ada.page.goto("about:blank");
  const phone = await room.visit("/", undefined, { storageState: { cookies: [], origins: [{ origin: room.url, localStorage: [{ name: "cardroom.token", value: token }] }] } });
  await phone.returnTo(code);
  await phone.openPanel("Trainer");
  await phone.page.getByLabel("Test me").check();
  await phone.sees(".shuffle", "Shuffled");
  await playRound(phone, 2);
  await ada.page.goto(link);
  await ada.sees(".fairness", "Round 2 checked");
});

test("in company, a test says that it waits for the shuffle", async (t) => {
  const ada = await sit({ preset: "vegas", stack: EASY_WINS });
  await ada.standThrough(1);
  await seatCrowd(t, room.url, ada.code, ["Bob"]);
  await ada.page.getByLabel("Test me").check();
  await ada.sees(".test-notice", "after the next shuffle");
});

test("a shuffle excuses a new commit only between rounds, with no bet or seed of the player's waiting", async () => {
  const ada = await sit({ rules: { insurance: false } });
  const wire = await tapWire(ada);
  await ada.openPanel("Trainer");
  const updates = [];
  wire.tamper((frame) => frame.type === "update" && updates.push(frame));
  await playRound(ada, 1);
  await ada.page.getByLabel("Test me").check();
  await ada.sees(".shuffle", "Shuffled");
  await playRound(ada, 2);

  const at = updates.findIndex(({ events }) => events.some(({ type }) => type === "shuffled"));
  /** `change` is given the update before the shuffle and the shuffle's, and may give the command that a third answers. */
  function faultAfter(change) {
    const [auditor, told] = [new Auditor(sightings), structuredClone(updates.slice(at - 1))];
    told[0].skipped = true;
    const answered = change(told[0], told[1]);
    auditor.follow(told[0]);
    auditor.follow({ ...told[0], skipped: false, events: [] }, answered);
    return told.slice(1).map((update) => auditor.follow(update)).find(Boolean).fault;
  }
  assert.equal(faultAfter(() => undefined), undefined);
  for (const change of [
    () => ({ type: "seed", seed: "abc" }),
    (before) => void (before.view.seats[0].bet = 25),
    (_, shuffle) => void (shuffle.events = []),
    (_, shuffle) => void (shuffle.view.phase = "playing"),
  ]) {
    assert.equal(faultAfter(change), "its commit is not the one shown before it");
  }
});
