// The History panel: what it tells of a round, and its pages.

import assert from "node:assert/strict";
import { test } from "node:test";

import { startProxy } from "./proxy.js";
import { openRoom } from "./room.js";
import { connectTypist } from "./typist.js";

const room = openRoom();

/** Without the mark that keeps a suit from being drawn as an emoji. */
const plain = (texts) => texts.map((text) => text.replaceAll("\uFE0E", ""));

test("a round appears as it ends, with each seat's moves, cards, outcomes and bank", async (t) => {
  const ada = await room.visit();
  await ada.createTable({ preset: "vegas", stack: "8s Ts Ad 8h 6h 8c  3d Kh 9s" });
  await ada.openPanel("History");
  await ada.sees("#history-panel .none");
  const bob = await connectTypist(t, ada.link);
  bob.type("name Bob");
  bob.type("bet 100");
  await ada.sees(".next-bet", "Bet 100");
  await ada.bet(50);
  await ada.press("Insure for 25");
  bob.type("insure no");
  await ada.press("Split");
  await ada.sees(".status", "hand 1");
  await ada.press("Double");
  await ada.sees(".status", "hand 2");
  await ada.press("Stand");
  await ada.sees(".status", "Bob’s turn");
  bob.type("surrender");

  await ada.sees(".past-round h2", "Round 1");
  const reads = async (selector) => plain(await ada.reads(`#history-panel ${selector}`));
  assert.deepEqual(await reads(".name"), ["Ada", "Bob"]);
  assert.deepEqual(await reads(".own .name"), ["Ada"]);
  assert.deepEqual(await reads(".past-moves"), [
    "bet 50, insure 25, split, double, stand",
    "bet 100, no insurance, surrender",
  ]);
  assert.deepEqual(await reads(".past-cards"), ["A♦ 8♣ (soft 19)", "8♠ 3♦ K♥ (21)", "8♥ 9♠ (17)", "10♠ 6♥ (16)"]);
  assert.deepEqual(await reads(".past-outcome"), ["Win +100", "Lose −50", "Surrender −50"]);
  assert.deepEqual(await reads(".bank"), ["10,025 (+25)", "9,950 (−50)"]);
  assert.deepEqual(await reads(".none"), []);
  assert.deepEqual(await reads("a"), ["Rounds (CSV)", "Totals (CSV)"], "a stacked table has no proofs");
});

test("rounds are newest first, and an earlier page stays put while play goes on", async () => {
  const ada = await room.visit();
  await ada.createTable({ stack: "Ts Td Th 9d  Js Jd Jh 9c  Qs Qd Qh 9h ".repeat(4) });
  async function win(round) {
    await ada.bet(25);
    await ada.press("Stand");
    await ada.hasBank((10_000 + 25 * round).toLocaleString("en-US"));
  }
  const shown = async () => (await ada.reads(".past-round h2")).map((title) => Number(title.replace("Round ", "")));

  for (let round = 1; round <= 11; round++) await win(round);
  await ada.openPanel("History");
  await ada.sees(".past-round");
  assert.deepEqual(await shown(), [11, 10, 9, 8, 7, 6, 5, 4, 3, 2]);
  await ada.press("Earlier rounds");
  await ada.sees(".past-round h2", /^Round 1$/);
  await win(12);
  // Commands are answered in order, so any reload of the page has landed before the rules do.
  await ada.press("Rules");
  await ada.press("Close");
  assert.deepEqual(await shown(), [1]);
  assert.deepEqual(await ada.reads("#history-panel button"), ["Newest"]);
  await ada.press("Newest");
  await ada.sees(".past-round:first-child h2", "Round 12");
});

test("the download links keep a proxy's path", async (t) => {
  const proxy = await startProxy(t, room.url, "/games/cards");
  const ada = await room.visit(proxy.url);
  await ada.createTable();
  await ada.openPanel("History");
  const links = ada.page.locator("#history-panel").getByRole("link");
  assert.deepEqual(
    await links.evaluateAll((all) => all.map(({ href }) => href)),
    ["history.csv", "totals.csv", "proofs.jsonl"].map((file) => `${proxy.url}t/${ada.code}/${file}`),
  );
});
