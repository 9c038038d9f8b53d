// Cows & Bulls: alone, between friends, and for a class.

import assert from "node:assert/strict";
import { test } from "node:test";

import { seatCrowd } from "./crowd.js";
import { fits, hiddenByScroll, isOnFelt } from "./fit.js";
import { DESKTOP, PHONE, openRoom } from "./room.js";

const room = openRoom();

const PROJECTOR = { width: 1920, height: 1080 };

async function host(stack, rules = {}, viewport = DESKTOP) {
  const ada = await room.visit("/", viewport);
  await ada.createTable({ preset: "cows-and-bulls", stack, rules: { pace_ms: 0, ...rules } });
  return ada;
}

async function tap(player, digits) {
  for (const digit of digits) await player.press(digit);
}

const typed = async (player) => (await player.reads(".entry .digits"))[0];
const clues = ({ page }) => page.locator(".board .clue").evaluateAll((all) => all.map((clue) => clue.ariaLabel));

for (const viewport of [PHONE, DESKTOP]) {
  room.testInEachFont(`two friends race, review and play again at ${viewport.width} pixels`, async () => {
    const ada = await host("0472 9051", { turn_seconds: 300 }, viewport);
    await fits(ada, "arena-waiting");
    const bob = await room.visit(ada.link, viewport);
    await bob.comeIn("Bob");
    await ada.sees(".turn-count", "Turn 1 of 12");
    await ada.sees(".clock");
    await ada.seesNo(".own-bank");
    await fits(ada, "arena-start");

    await tap(ada, "12");
    assert.ok(await ada.button("1").isDisabled(), "a digit cannot repeat");
    await bob.guess("0427");
    await ada.sees(".board .clue");
    assert.deepEqual(await clues(ada), ["Turn 1: 2 bulls, 2 cows"]);
    assert.equal(await typed(ada), "12");
    await tap(ada, "35");
    await ada.press("Delete a digit");
    await tap(ada, "4");
    await ada.press("Guess");
    await ada.sees(".guess", "0 bulls, 2 cows");
    await bob.guess("0472");
    await bob.sees(".status", "You found it!");
    await bob.openPanel("Chat");
    await bob.sees(".chat-off", "you cannot chat or change your name until the match ends");
    await fits(bob, "arena-found");

    for (const digits of ["5689", "7043"]) await ada.guess(digits);
    for (const digit of "56897") await ada.press(`Note on ${digit}: none`);
    await ada.press("Note on 7: ruled out");
    await tap(ada, "04");
    await ada.page.reload();
    await ada.button("Note on 7: ruled in").waitFor();
    assert.deepEqual(await ada.reads(".scratch [data-mark=out]"), ["5", "6", "8", "9"]);
    const html = await ada.page.locator("main").evaluate((main) => main.outerHTML);
    // The table's code and its hashes are random, and may hold those digits.
    assert.doesNotMatch(html.replaceAll(ada.code, "").replaceAll(/\b[0-9a-f]{64}\b/g, ""), /0427|0472/);
    await fits(ada, "arena-playing");
    assert.equal(await hiddenByScroll(ada), 0);
    await tap(ada, "72");
    await ada.press("Guess");

    await ada.sees(".headline", "Bob wins");
    await ada.sees(".secret", "0472");
    assert.deepEqual(await ada.reads(".match-result .tried"), ["0427", "0472", "1234", "5689", "7043", "0472"]);
    // 1,260 of the 5,040 secrets give any first guess two cows.
    await ada.sees(".review tbody tr:first-child", /5,040\s+1234 left 1,260/);
    await fits(ada, "arena-over");
    await ada.page.locator(".review").scrollIntoViewIfNeeded();
    await fits(ada, "arena-review");
    await bob.sees("#chat-panel form");
    await ada.openPanel("Standings");
    await ada.sees(".standings .own");
    assert.deepEqual(await ada.reads(".standings :is(.measure, .net)"), ["Points", "2", "1"]);
    await ada.openPanel("History");
    await ada.sees(".past-round", /Match 1.*The secret was 0472/s);
    await fits(ada, "arena-history");
    await ada.openPanel("History");

    await ada.press("Rematch");
    await bob.press("Rematch");
    await ada.sees(".turn-count", "Turn 1 of 12");
    assert.deepEqual(await ada.reads(".scratch [data-mark=out], .guess"), []);
  });
}

test("alone, with no leading zero and a hint, until the turns run out", async () => {
  const ada = await room.visit("/", PHONE);
  const rules = { seats: 1, leading_zero: false, advice: true, turn_limit: 1 };
  await ada.draftTable({ preset: "cows-and-bulls", stack: "9051", rules });
  assert.deepEqual(await ada.offeredRules(), "advice chat host_starts leading_zero pace_ms seats turn_limit turn_seconds".split(" "));
  await fits(ada, "arena-create");
  await ada.press("Open the table");
  await ada.press("Hint");
  await ada.sees(".given-hint", "of the 4536 secrets");
  assert.deepEqual(await ada.tabs(), ["Log", "Chat", "Standings", "History", "Players"]);
  await ada.page.keyboard.type("011029");
  assert.equal(await typed(ada), "1029");
  await ada.page.keyboard.press("Backspace");
  await ada.page.keyboard.type("3");
  await ada.page.keyboard.press("Enter");
  await ada.sees(".headline", "Nobody wins");
  await ada.sees(".secret", "9051");
});

room.testInEachFont("a long search keeps the latest guess, the scratch pad and the board in sight on a phone", async () => {
  const ada = await host("9051", { seats: 3, advice: true }, PHONE);
  await ada.press("Add Basic (easy) bot");
  await ada.press("Add Perfect (strong) bot");
  for (let turn = 1; turn <= 11; turn++) await ada.guess("0123456789012345".slice(turn, turn + 4));
  await ada.sees(".turn-count", "Turn 12");
  await fits(ada, "arena-long");
  for (const piece of [".guess:last-child", ".scratch", ".board"]) assert.ok(await isOnFelt(ada, piece), piece);
  await ada.openPanel("Players");
  await fits(ada, "arena-long-panel");
  assert.ok(await isOnFelt(ada, ".guess:last-child"));
  await ada.startAutopilot("perfect", "The end of the match");
  await ada.sees(".headline");
});

test("a bot plays on to the end, before a watcher who sees only clues", async () => {
  const ada = await host("9051");
  const wes = await room.visit(ada.link);
  await wes.comeIn("Wes", "Just watch");
  await ada.press("Add Perfect (strong) bot");
  await wes.sees(".board .clue");
  assert.deepEqual(await wes.reads(".tried, .keypad"), []);
  await ada.guess("9051");
  await wes.sees(".headline", "Ada wins");
  await wes.sees('.match-result li:has(.badge:text("bot"))', "found in");
});

test("a table of a hundred shows everyone", async (t) => {
  const ada = await host("9051", { seats: 100 }, PHONE);
  await seatCrowd(t, room.url, ada.code, Array.from({ length: 99 }, (_, index) => `Pupil ${index + 1}`));
  await ada.sees(".status", "Your guess");
  assert.equal(await ada.page.locator(".board .place-row").count(), 100);
  await ada.seesNo(".show-everyone");
  assert.equal(await hiddenByScroll(ada), 0);
});

room.testInEachFont("a class of 120 is run from a projector by a host who does not play", async (t) => {
  const teacher = await host("9051", { seats: 200, turn_seconds: 300, turn_limit: 3, watch: true }, PROJECTOR);
  await teacher.press("Projector");
  assert.deepEqual(await teacher.reads(".join-link, .join-code"), [teacher.link.replace("http://", ""), teacher.code]);
  const names = Array.from({ length: 119 }, (_, index) => `Pupil ${index + 1}`);
  const crowd = await seatCrowd(t, room.url, teacher.code, names.with(1, "Wilhelmina Featherstone"));
  const zoe = await room.visit(teacher.link, PHONE);
  await zoe.comeIn("Zoe");
  await zoe.sees(".roster .own", "Zoe");
  await fits(zoe, "class-waiting");
  await teacher.sees(".projector h2", "120 players");
  await fits(teacher, "projector-waiting");
  await teacher.page.getByRole("dialog").getByRole("button", { name: "Start" }).click();

  await tap(zoe, "23");
  const tries = ["1234", "9012", "5678", "9150", "0951"];
  const turn = (pupils, pick) => Promise.all(pupils.map((send, index) => send({ type: "guess", digits: pick(index) })));
  await turn(crowd, (index) => tries[index % tries.length]);
  await zoe.sees(".progress", /^1 to guess/);
  assert.equal(await typed(zoe), "23");
  await tap(zoe, "46");
  await zoe.press("Guess");
  await zoe.sees(".turn-count", "Turn 2 of 3");
  await turn(crowd, (index) => (index < 3 ? "9051" : "9052"));
  await teacher.page.reload();
  await teacher.sees(".projector .progress", "3 found it · 1 to guess");
  await teacher.sees(".big-clock", /\d+ s/);
  await fits(teacher, "projector");
  assert.equal(await teacher.page.locator(".projector .place-row").count(), 10);
  const { size, overflow } = await teacher.page.locator(".projector").evaluate((dialog) => ({
    size: parseFloat(getComputedStyle(dialog.querySelector(".name")).fontSize),
    overflow: dialog.scrollHeight - dialog.clientHeight,
  }));
  assert.ok(size >= 44 && overflow === 0, `names of ${size} pixels, and ${overflow} out of sight`);

  const wes = await room.visit(teacher.link, PHONE);
  await wes.comeIn("Wes");
  await wes.sees("#notice", "A match is under way, so you are watching.");
  await fits(wes, "class-watching");

  await zoe.sees(".progress", "3 found it · 1 to guess");
  assert.equal(await zoe.page.locator(".board .place-row").count(), 11, "the leaders and her own");
  await fits(zoe, "class-playing");
  await zoe.press("Everyone");
  for (const range of ["1 to 50", "51 to 100"]) {
    await zoe.sees("dialog h2", range);
    await zoe.press("Next");
  }
  await zoe.sees("dialog .own", "Zoe");
  await fits(zoe, "class-everyone");
  await zoe.press("Close");

  await zoe.guess("7890");
  await turn(crowd.slice(3), () => "9051");
  await zoe.guess("9051");
  await zoe.sees(".own-place", /number \d+/);
  await fits(zoe, "class-over");
  await teacher.sees(".projector .digits", "9051");
  await teacher.sees(".projector .winner", "found in 2");
  await fits(teacher, "projector-over");
});
