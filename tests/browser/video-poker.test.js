// Video poker: the machine, its help, the advisor and the trainer.

import assert from "node:assert/strict";
import { test } from "node:test";

import { fits, hiddenByScroll, isOnFelt } from "./fit.js";
import { DESKTOP, PHONE, openRoom } from "./room.js";
import { tapWire } from "./wire.js";

const room = openRoom();

const FOUR_TO_A_ROYAL = "As 3d Qs Js Ks  Ts";
const LOW_PAIR = "Tc Td 2c 6h 8s  3h 4d Kc";

async function play(stack, { viewport = DESKTOP, rules = {} } = {}) {
  const ada = await room.visit("/", viewport);
  await ada.createTable({ preset: "video-poker", stack, rules });
  return ada;
}

async function deal(player) {
  await player.press("Deal");
  await player.sees(".draw");
}

const held = ({ page }) =>
  page.locator(".slot[aria-pressed=true] .card").evaluateAll((all) => all.map((card) => card.ariaLabel));
const meters = (player) => player.reads(".meters span");

for (const viewport of [PHONE, DESKTOP]) {
  room.testInEachFont(`a royal flush is held, drawn and paid at ${viewport.width} pixels`, async () => {
    const ada = await play(`${FOUR_TO_A_ROYAL} ${LOW_PAIR}`, { viewport });
    await fits(ada, "poker-idle");
    await deal(ada);
    assert.deepEqual(await meters(ada), ["Win 0", "Bet 5", "Credits 995"]);
    await ada.press("Hold ace of spades");
    for (const key of "23452") await ada.page.keyboard.press(key);
    await ada.page.reload();
    await ada.sees(".draw");
    assert.deepEqual(await held(ada), ["ace of spades", "queen of spades", "jack of spades", "king of spades"]);
    await fits(ada, "poker-holding");
    await ada.press("Draw");
    await ada.sees(".made", "Royal flush wins 4,000");
    assert.deepEqual(await ada.reads(".paytable .won :is(th, .playing)"), ["Royal flush", "4000"]);
    assert.deepEqual(await meters(ada), ["Win 4,000", "Bet 5", "Credits 4,995"]);
    await fits(ada, "poker-win");
    assert.equal(await hiddenByScroll(ada), 0);

    await ada.press("Help");
    await ada.sees('.hand-guide li:has-text("Royal flush") .on-deal', "1 in 649,740");
    await ada.sees('.hand-guide li:has-text("Royal flush") .after-draw', "1 in 40,391");
    assert.equal((await ada.cards(".hand-guide")).length, 50);
    await fits(ada, "poker-help");
    await ada.press("Close");

    await deal(ada);
    await ada.sees(".made", "A pair below jacks pays nothing.");
    await ada.openPanel("Advisor");
    await ada.page.locator(".hold", { hasText: "Low pair" }).first().click();
    assert.deepEqual(await held(ada), ["10 of clubs", "10 of diamonds"]);
    assert.equal(await ada.page.locator(".hold").count(), 32);
    assert.deepEqual(await ada.reads(".hold:has(.best-mark:not([hidden])) .worth"), ["0.8237"]);
    await ada.sees(".hold .chances", /Three.of.a.kind.11\.4%/);
    await fits(ada, "poker-advisor");
    assert.ok(await isOnFelt(ada, ".five"));
    await ada.press("Draw");
    await ada.sees(".machine-odds", "Full house");
    await ada.openPanel("History");
    await ada.sees(".past-round:first-child", /Hand 2.*Nothing −5/s);
    await fits(ada, "poker-history");
  });
}

test("the bet buttons light a column, and each deal carries the coins and a fresh seed", async () => {
  const ada = await room.visit();
  await ada.play("video poker");
  await ada.sees(".deal");
  const wire = await tapWire(ada);
  for (const [button, coins] of [["Bet One", 1], ["Bet One", 2], ["Bet Max", 5], ["Lower Bet", 4]]) {
    await ada.press(button);
    assert.deepEqual(await ada.reads("thead .playing"), [String(coins)]);
  }
  await deal(ada);
  assert.ok(await ada.button("Bet One").isDisabled());
  // The focus follows from Deal to Draw and back.
  await ada.page.keyboard.press("Enter");
  await ada.sees(".deal");
  await ada.page.keyboard.press("Enter");
  await ada.sees(".draw");
  const [first, second] = wire.sent("deal");
  assert.deepEqual([first.coins, second.coins], [4, 4]);
  assert.notEqual(first.seed, second.seed);
});

test("after a win, only the payout that was won is ever lit", async () => {
  const ada = await play(FOUR_TO_A_ROYAL);
  await deal(ada);
  for (const key of "1345") await ada.page.keyboard.press(key);
  await ada.press("Draw");
  await ada.sees(".won .playing", "4000");
  for (const [button, lit] of [["Lower Bet", []], ["Bet Max", ["4000"]], ["Bet One", []]]) {
    await ada.press(button);
    assert.deepEqual(await ada.reads(".won .playing"), lit, button);
    await ada.sees(".made", "Royal flush wins 4,000");
  }
});

test("a double tap on Deal does not draw, and digits typed in the chat hold nothing", async () => {
  const ada = await play(FOUR_TO_A_ROYAL);
  await ada.button("Deal").dblclick({ delay: 60 });
  await ada.sees(".draw");
  await ada.openPanel("Chat");
  await ada.page.getByLabel("Message").pressSequentially("123");
  await ada.page.keyboard.press("Enter");
  await ada.sees("#chat-panel .said", "123");
  assert.deepEqual(await held(ada), []);
  await ada.sees(".draw");
});

test("a late bet can change until the draw", async () => {
  const ada = await play(FOUR_TO_A_ROYAL, { rules: { late_bet: true } });
  await ada.press("Bet One");
  await deal(ada);
  await ada.press("Bet Max");
  for (const key of "1345") await ada.page.keyboard.press(key);
  await ada.press("Draw");
  await ada.sees(".credit-meter", "4,995");
});

test("the advisor marks every hold that ties for best", async () => {
  const ada = await play("9s 9h 9d 9c 2s");
  await deal(ada);
  await ada.openPanel("Advisor");
  await ada.sees(".hold");
  assert.deepEqual(await ada.reads(".hold:has(.best-mark:not([hidden])) .worth"), ["25.0000", "25.0000"]);
});

test("a warning offers a way back, and the mistake that is made anyway goes on the record", async () => {
  const ada = await play(LOW_PAIR, { viewport: PHONE });
  await ada.openPanel("Trainer");
  assert.doesNotMatch(await ada.page.locator("#trainer-panel").innerText(), /count|drill|basic/i);
  await ada.choose("Exact play");
  await ada.page.getByLabel("Warn me").check();
  const wire = await tapWire(ada);
  await wire.carries({ type: "train", warn: true, standard: "exact" });
  await deal(ada);
  await ada.press("Draw");
  await ada.sees("dialog", "Best is to hold 10");
  await fits(ada, "poker-warning");
  await ada.press("Go back");
  await ada.press("Hold 2 of clubs");
  await ada.press("Draw");
  await ada.press("Do it anyway");
  await ada.sees(".latest-grade .wrong");
  await fits(ada, "poker-grade");
  assert.equal(await hiddenByScroll(ada), 0);
  await ada.openPanel("Trainer");
  await ada.sees(".situations th", "poker: low pair");
});

test("a watcher sees the machine but cannot press it, and the player can top up", async () => {
  const ada = await play(LOW_PAIR, { rules: { bank: 5 } });
  const wes = await room.visit(ada.link);
  await wes.comeIn("Wes", "Just watch");
  await deal(ada);
  await wes.sees(".made", "A pair below jacks");
  assert.deepEqual(await wes.reads(".machine-buttons button"), ["Help"]);
  await wes.openPanel("Advisor");
  await wes.sees(".hold", "Low pair");
  await wes.openPanel("Log");
  for (const key of "12") await ada.page.keyboard.press(key);
  await ada.press("Draw");
  await wes.sees("#log-panel li", /Ada held 10.*No win/);
  await ada.sees(".status", "Too few credits");
  await ada.press("Top up");
  await ada.press("Buy chips");
  await ada.sees(".credit-meter", "5");
});

test("the autopilot plays a hand, with no talk of styles or shuffles", async () => {
  const ada = await play(FOUR_TO_A_ROYAL, { rules: { pace_ms: 0 } });
  await ada.press("Autopilot");
  assert.doesNotMatch(await ada.page.getByRole("dialog").innerText(), /style|shuffle/i);
  await ada.press("Start");
  await ada.sees("#notice", "The autopilot stopped at the end of the hand.");
  await ada.sees(".made", "Royal flush wins 4,000");
  await deal(ada);
});

test("the form offers the machine's rules alone", async () => {
  const ada = await room.visit("/", PHONE);
  await ada.draftTable({ preset: "video-poker", rules: { paytable: "8/5" } });
  assert.deepEqual(await ada.offeredRules(), "advice bank chat late_bet pace_ms paytable rounds top_up turn_seconds".split(" "));
  await fits(ada, "poker-create");
  await ada.press("Open the table");
  await ada.sees('.paytable tr:has-text("Full house") .playing', "40");
});
