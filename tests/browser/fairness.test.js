// The page checks every proof: known answers, honest rounds of each game, and a server that cheats in each way.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { on } from "node:events";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Auditor } from "../../web-client/fairness/auditor.js";
import { GAMES } from "../../web-client/games/registry.js";
import { Forgery, checkProof } from "../../web-client/fairness/proof.js";
import { seatCrowd } from "./crowd.js";
import { fits } from "./fit.js";
import { LAN_HOST, PHONE, openRoom } from "./room.js";
import { binary } from "./server.js";
import { Visitor } from "./visitor.js";
import { tapWire } from "./wire.js";

const room = openRoom();

function proofsIn(file) {
  return readFileSync(new URL(`../data/${file}`, import.meta.url), "utf8").trim().split("\n").map((line) => JSON.parse(line));
}

const proofIn = (frame) => frame.events?.find(({ type }) => type === "proof")?.proof;
const isChecked = (visitor, round) => visitor.sees(".fairness", `Round ${round} checked`);

/** These deals are random, so the round is played to its end whatever comes. Ties are returned, and nobody insures. */
async function playRound(visitor, round) {
  await visitor.bet(25);
  await visitor.sees(".round", new RegExp(`^Round ${round}$`));
  await standIfAsked(visitor);
}

async function standIfAsked(visitor) {
  await visitor.sees(".status", /Your turn|Place your bet/);
  if (await visitor.button("Stand").isVisible()) await visitor.press("Stand");
  await visitor.sees(".status", "Place your bet");
}

async function checksMade(visitor) {
  await visitor.page.locator(".fairness").click();
  await visitor.sees(".checks");
  const made = await visitor.page.locator(".checks [class$=-known]:visible").evaluateAll((all) => all.map((li) => li.className));
  await visitor.press("Close");
  return made.map((name) => name.replace("-known", ""));
}

test("the known proofs hold, and the forged ones do not", () => {
  for (const proof of proofsIn("proofs.jsonl")) checkProof(proof);
  for (const proof of proofsIn("proofs-forged.jsonl")) assert.throws(() => checkProof(proof), Forgery);
});

test("a shoe must be whole, or what the last round left", () => {
  const [first, second] = proofsIn("proofs.jsonl");
  checkProof(second, checkProof(first));
  assert.throws(() => checkProof(second, first.shoe), /neither whole/);
});

test("blackjack rounds are checked through a reload, a lost socket and a second tab's seed", async (t) => {
  const ada = await room.visit("/", PHONE);
  await ada.createTable();
  const wire = await tapWire(ada);
  for (const round of [1, 2]) await playRound(ada, round);
  await isChecked(ada, 2);
  assert.deepEqual(await checksMade(ada), ["commit", "seed", "shoe"]);
  await ada.page.locator(".fairness").click();
  await ada.sees(".checks");
  await fits(ada, "fairness");
  await ada.press("Close");

  const reconnect = () => wire.drop().then(() => wire.carries({ type: "train" }));
  for (const [round, interrupt] of [[3, reconnect], [4, () => ada.page.reload()]]) {
    await ada.bet(25);
    await ada.sees(".round", `Round ${round}`);
    await interrupt();
    await standIfAsked(ada);
  }

  const [bob] = await seatCrowd(t, room.url, ada.code, ["Bob"]);
  const again = new Visitor(await ada.page.context().newPage());
  await again.page.goto(ada.link);
  await ada.bet(25);
  await again.bet(50, "Change bet");
  await ada.sees(".next-bet", "Bet 50");
  await bob({ type: "leave" });
  await standIfAsked(ada);
  for (const tab of [ada, again]) await isChecked(tab, 5);
  assert.ok(!(await checksMade(ada)).includes("seed"));
  assert.ok((await checksMade(again)).includes("seed"));
});

for (const [preset, rules, wanted] of [["vegas", { decks: 1, reshuffle_below: 1 }, "refilled"], ["duel", {}, "bust"]]) {
  test(`honest ${preset} rounds raise no alarm, with updates missed or not, as far as a ${wanted} event`, async (t) => {
    const [host] = await seatCrowd(t, room.url, "MAIN", ["Ada"]);
    const updates = on(host.socket, "message", { signal: AbortSignal.timeout(60_000) });
    const terms = { ...rules, seats: 3, advice: true, pace_ms: 0, bank: 1_000_000 };
    const { table } = await host({ type: "create", preset, rules: terms });
    for (let bots = 0; bots < 2; bots++) await host({ type: "add_bot" });
    await host({ type: "autopilot", style: "basic", until: "stopped" });

    const sightings = await GAMES[preset === "duel" ? preset : "blackjack"].sightings();
    const [steady, patchy] = [new Auditor(sightings), new Auditor(sightings)];
    let [rounds, hasHappened] = [0, false];
    for await (const [text] of updates) {
      const update = JSON.parse(text);
      if (update.table !== table) continue;
      const finding = steady.follow(update);
      const patchily = update.seq % 11 > 1 && patchy.follow({ ...update, skipped: update.skipped || update.seq % 11 === 2 });
      assert.deepEqual([finding?.fault, patchily?.fault], [undefined, undefined]);
      hasHappened ||= update.events.some(({ type }) => type === wanted);
      if (finding && ++rounds >= 30 && hasHappened) break;
    }
  });
}

test("a seed may be missing only from a round that has its 64", async (t) => {
  const names = Array.from({ length: 105 }, (_, index) => `Player ${index}`);
  const [host] = await seatCrowd(t, room.url, "MAIN", ["Ada"]);
  const { table } = await host({ type: "create", preset: "cows-and-bulls", rules: { seats: 110, turn_limit: 1 }, watch: true });
  const crowd = await seatCrowd(t, room.url, table, names);
  const [last, auditor] = [crowd.at(-1), new Auditor(await GAMES["cows-and-bulls"].sightings())];
  auditor.follow(await last({ type: "look" }));
  for (const [index, send] of crowd.entries()) {
    const command = { type: "seed", seed: `s${index}` };
    const answer = await send(command);
    if (send === last) auditor.follow(answer, command);
  }
  await host({ type: "start" });
  for (const send of crowd.slice(0, -1)) await send({ type: "guess", digits: "1234" });
  const { fault, known, proof } = auditor.follow(await last({ type: "guess", digits: "1234" }));
  assert.deepEqual([fault, known.seed, proof.seeds.length], [undefined, false, 64]);
});

test("video poker is checked", async () => {
  const ada = await room.visit();
  await ada.createTable({ preset: "video-poker" });
  await ada.press("Deal");
  await ada.button("Draw").waitFor();
  for (const key of "24") await ada.page.keyboard.press(key);
  await ada.press("Draw");
  await isChecked(ada, 1);
  assert.deepEqual(await checksMade(ada), ["commit", "seed"]);
});

test("in a duel the player who does not open gives a seed too, and the log is silent about it", async () => {
  const ada = await room.visit();
  await ada.createTable({ preset: "duel", rules: { pace_ms: 5000 } });
  const bob = await room.visit(ada.link);
  await bob.comeIn("Bob");
  await bob.press("Rules");
  await bob.press("Close");
  await ada.bet(10, "Stake");
  for (const player of [ada, bob]) await player.press("Stand");
  for (const player of [ada, bob]) {
    await isChecked(player, 1);
    assert.ok((await checksMade(player)).includes("seed"));
    assert.doesNotMatch((await player.reads("#log-panel li")).join(), /seed/i);
  }
});

test("an arena's secret is checked, with the seed given while waiting", async () => {
  const ada = await room.visit();
  await ada.createTable({ preset: "cows-and-bulls", rules: { turn_limit: 1 } });
  await ada.press("Start");
  await ada.sees(".status", "Your guess");
  await ada.page.keyboard.type("1234\n");
  await isChecked(ada, 1);
  assert.deepEqual(await checksMade(ada), ["commit", "seed"]);
});

const CHEATS = {
  "card 1 is": (frame) => proofIn(frame)?.cards.unshift(proofIn(frame).cards.pop()),
  "its commit is not the one shown": (frame) => frame.view?.round === 0 && (frame.view.commit = "0".repeat(64)),
  "your seed was left out": (frame) => proofIn(frame)?.seeds.pop(),
  "the cards shown are not": (frame) => frame.events?.find(({ type }) => type === "poker_dealt")?.cards.reverse(),
};

for (const [fault, cheat] of Object.entries(CHEATS)) {
  test(`a tampered round gets a loud warning that stays: ${fault}…`, async () => {
    const ada = await room.visit("/", PHONE);
    await ada.createTable({ preset: "video-poker" });
    const wire = await tapWire(ada);
    await ada.sees(".status", "Bet and deal");
    wire.tamper(cheat);
    await ada.page.reload();
    for (const hand of [1, 2]) {
      await ada.press("Deal");
      await ada.press("Draw");
      await ada.sees(".status", "Bet and deal");
      await ada.sees(".forgery[role=alert]", `Round 1 was not dealt as promised: ${fault}`);
      if (hand === 1) wire.tamper(() => {});
    }
    if (fault === "card 1 is") await fits(ada, "forged");
  });
}

test("plain http checks each deal, warns of a tampered one, and offers a proof that cardroom verify accepts", async () => {
  const ada = await room.visit(room.url.replace("127.0.0.1", LAN_HOST), PHONE);
  assert.equal(await ada.page.evaluate(() => typeof crypto.subtle), "undefined");
  await ada.createTable();
  await playRound(ada, 1);
  await ada.press("Round 1 checked: dealt fairly");
  await ada.press("Copy");
  await ada.sees(".copied", "Copied");
  execFileSync(binary(), ["verify"], { input: await ada.page.getByLabel("Proof").inputValue() });

  (await tapWire(ada)).tamper((frame) => proofIn(frame)?.seeds.push("added"));
  await playRound(ada, 2);
  await ada.sees(".forgery", "Round 2 was not dealt as promised: card");
});

test("play goes on while the checker is being fetched, and leaving before it comes does no harm", async () => {
  const ada = await room.visit();
  const held = new Promise((resolve) => ada.page.route(/mark\.js$/, resolve));
  await ada.createTable();
  await playRound(ada, 1);
  await playRound(ada, 2);
  await ada.press("Leave");
  await ada.page.locator(".create:enabled").waitFor();
  await (await held).continue();
  // The checker is mounted in the task that adds its markup.
  await ada.page.locator("template#fairness-dialog").waitFor({ state: "attached" });
  await ada.page.evaluate(() => new Promise(requestAnimationFrame));
});

test("a stacked table has no mark", async () => {
  const ada = await room.visit();
  await ada.createTable({ stack: "Ts Td Th 9d" });
  await ada.standThrough(1);
  assert.deepEqual(await ada.reads(".assurance > *"), ["Stacked table: its creator chose the first cards."]);
});
