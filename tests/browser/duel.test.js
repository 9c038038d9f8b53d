// The duel, from the lobby to a rematch.

import assert from "node:assert/strict";
import { test } from "node:test";

import { seatCrowd } from "./crowd.js";
import { fits, hiddenByScroll, isOnFelt } from "./fit.js";
import { DESKTOP, PHONE, openRoom } from "./room.js";

const room = openRoom();

async function duel(stack, { viewport = DESKTOP, rules = {}, listed = false } = {}) {
  const ada = await room.visit("/", viewport);
  await ada.createTable({ preset: "duel", stack, listed, rules: { pace_ms: 0, ...rules } });
  return ada;
}

async function arrive(host, name, choice, viewport = DESKTOP) {
  const guest = await room.visit(host.link, viewport);
  await guest.comeIn(name, choice);
  return guest;
}

for (const viewport of [PHONE, DESKTOP]) {
  room.testInEachFont(`two friends play a match and a rematch at ${viewport.width} pixels`, async () => {
    const ada = await duel("Ts 9c Kh 8d  Js Qc 6h 8c Kc", { viewport });
    assert.equal(await ada.page.getByLabel("Invite link").inputValue(), ada.link);
    assert.deepEqual(await ada.reads(".roster .name"), ["Ada", "Free seat"]);
    await fits(ada, "duel-waiting");
    const bob = await arrive(ada, "Bob", "Sit down", viewport);
    await bob.sees(".status", "Ada names the stake");
    await fits(ada, "duel-stake");
    await ada.bet(10, "Stake");

    await ada.sees(".pot b", "20");
    await bob.sees(".pot b", "20");
    assert.deepEqual(await ada.cards(".seat.own"), ["10 of spades", "king of hearts, seen only by you"]);
    assert.deepEqual(await bob.cards(".rivals"), ["10 of spades", "face-down card"]);
    assert.deepEqual(await ada.reads(".total"), ["9 + ?", "20"]);
    await ada.press("Stand");
    await bob.sees(".rivals .outcome", "Stood");
    await fits(bob, "duel-playing");
    await bob.press("Stand");
    await ada.sees(".showdown", "You took the pot of 20. 20 beats 17.");
    assert.deepEqual(await ada.cards(".rivals"), ["9 of clubs", "8 of diamonds"]);
    await bob.page.reload();
    await bob.sees(".showdown", "Ada took the pot of 20. 20 beats 17.");
    await fits(bob, "duel-showdown");
    assert.equal(await hiddenByScroll(bob), 0);

    await bob.press("All in");
    await bob.press("Stake");
    await bob.sees(".showdown", "Last round: Ada took");
    await bob.openPanel("Chat");
    await fits(bob, "duel-with-chat");
    assert.ok(await isOnFelt(bob, ".seat.own .hand"));
    await bob.openPanel("Chat");
    await bob.press("Hit");
    await ada.sees(".headline", "You win!");
    await bob.sees(".headline", "Ada wins");
    assert.deepEqual(await bob.reads(".match-result .score"), ["200 chips", "0 chips"]);
    assert.deepEqual(await bob.reads(".dock button"), ["Rematch"], "no top-up and no fresh bank");

    await bob.press("Rematch");
    await ada.sees(".readiness", "Ready for a rematch: Bob.");
    await fits(ada, "duel-over");
    await ada.openPanel("History");
    await ada.sees(".past-round", "Nobody else was left in.");
    await ada.openPanel("Standings");
    await ada.sees(".standings .own", "+100");
    await ada.press("Rematch");
    await bob.hasBank("100");
    await bob.seesNo(".match-result");
  });

  room.testInEachFont(`seven seats fit ${viewport.width} pixels`, async (t) => {
    const deal = "2s 9c 8d 7h Tc 5s 4d  3s 9d 8c 7c 6c 5c Ad";
    const ada = await duel(`${deal}  2h 4h Ts  Kd  2c 3c 2d`, { viewport, rules: { seats: 7 } });
    const names = ["Bob", "Wilhelmina Featherstone", "Dee", "Eli", "Fay", "Gus"];
    const others = await seatCrowd(t, room.url, ada.code, names);
    await ada.bet(100, "Stake");
    for (const total of [7, 11, 21]) {
      await ada.press("Hit");
      await ada.sees(".seat.own .total", new RegExp(`^${total}$`));
    }
    await fits(ada, "duel-seven-turn");
    assert.equal(await hiddenByScroll(ada), 0);
    await ada.press("Stand");
    await ada.sees(".status", "Bob’s turn");
    for (const [index, moves] of ["stand", "stand", "stand", "hit", "hit hit hit stand"].entries()) {
      for (const type of moves.split(" ")) await others[index]({ type });
    }
    await ada.sees('.seat:has-text("Eli") .outcome', "Bust");
    await ada.sees(".status", "Gus’s turn");
    await fits(ada, "duel-seven");
    assert.equal(await hiddenByScroll(ada), 0);
    await others[5]({ type: "stand" });
    await ada.sees(".headline", "You win!");
    await fits(ada, "duel-seven-over");
    assert.equal(await hiddenByScroll(ada), 0);
  });
}

test("a tie is dealt again for the same stake, and says so", async () => {
  const ada = await duel("Ts Tc 9h 9d Ks 7c Qs 8c");
  const bob = await arrive(ada, "Bob");
  await ada.bet(20, "Stake");
  await ada.press("Stand");
  await bob.press("Stand");
  await ada.sees(".pot", "Round 2 · Pot 40");
  await ada.sees(".showdown", "Everyone tied, so the round is dealt again for the same stake.");
  await ada.sees(".status", "Bob’s turn");
});

test("against a bot, with advice on, there is a hint and an autopilot but no trainer", async () => {
  const ada = await duel("Ts 9c Kh 8d", { rules: { advice: true, min_bet: 100 } });
  assert.deepEqual(await ada.tabs(), ["Log", "Chat", "Standings", "History", "Players"]);
  assert.deepEqual(await ada.reads(".bot-offers button"), ["Add Basic (easy) bot", "Add Perfect (strong) bot"]);
  await ada.press("Add Basic (easy) bot");
  await ada.press("Stake");
  await ada.sees(".status", "Your turn");
  await ada.press("Hint");
  await ada.sees(".given-hint", "Stand:");
  await ada.press("Autopilot");
  await ada.sees("dialog");
  const options = await ada.page.locator("dialog option").allTextContents();
  assert.deepEqual(options, ["Basic (easy)", "Perfect (strong)", "The end of the round", "I stop it"]);
  await ada.press("Start");
  await ada.sees(".headline", "You win!");
  await ada.sees("#log-panel li", "You won the match.");
  await ada.press("Rematch");
  await ada.sees(".pot, .bet-form");
  await ada.seesNo(".match-result");
});

test("the lobby follows a match's stage, and a watcher takes the seat of a player who gives up", async () => {
  const [ada, bob, wes] = [await room.visit(), await room.visit(), await room.visit()];
  await ada.type("Your name", "Ada");
  await ada.play("duel");
  await ada.sees(".match-waiting");
  const listing = `.open-tables li:has-text("${ada.code}")`;
  await wes.sees(listing, "waiting for players");
  await bob.play("duel");
  await ada.press("Stake");
  await wes.sees(listing, "under way, so watch");
  assert.deepEqual(await wes.reads(`${listing} button`), ["Watch"]);
  await wes.page.locator(listing).getByRole("button", { name: "Watch" }).click();
  await wes.sees(".pot b", "20");
  assert.equal((await wes.cards(".ring")).filter((card) => card === "face-down card").length, 2);
  assert.deepEqual(await wes.reads(".dock button"), []);

  bob.page.once("dialog", (question) => question.accept());
  await bob.press("Leave");
  await bob.sees(listing, "between matches");
  await wes.sees(".match-result", "left the match");
  await wes.press("Take a seat");
  await ada.press("Start without waiting");
  await wes.seesNo(".match-result");
  await wes.hasBank("100");
});

test("the form offers the duel's rules alone, and the host can start before the seats fill", async () => {
  const ada = await room.visit("/", PHONE);
  await ada.draftTable({ preset: "duel", rules: { seats: 4, bank: 250 } });
  assert.deepEqual(await ada.offeredRules(), "advice bank chat decks host_starts min_bet pace_ms rounds seats turn_seconds".split(" "));
  await ada.press("Open the table");
  await ada.press("Add Perfect (strong) bot");
  await ada.press("Start");
  await ada.sees(".status", "Name the stake");
  await ada.press("Rules");
  await ada.sees("dialog li", "250 chips");
});

test("on a phone held sideways, who took the last pot stays on the felt through the next round", async () => {
  const ada = await room.visit("/", { width: 740, height: 300 });
  await ada.createTable({ preset: "duel", stack: "Ts 9c Th 8d Ks 9h Kd 8c" });
  await ada.page.getByRole("button", { name: /Add Basic/ }).click();
  await ada.bet(10, "Stake");
  await ada.press("Stand");
  await ada.sees(".showdown.earlier", /Last round: You/);
  await fits(ada, "duel-last-round");
});
