// What lies on the felt: cards, chips in their circles, the discard tray and the shuffle. And names, wherever they are shown.

import assert from "node:assert/strict";
import { test } from "node:test";

import { seatCrowd } from "./crowd.js";
import { fits, isOnFelt } from "./fit.js";
import { DESKTOP, PHONE, openRoom } from "./room.js";

const room = openRoom();

const [BLUE, RED, GREEN, BLACK] = "0123";

async function sit(options, viewport = DESKTOP, browser = {}) {
  const ada = await room.visit("/", viewport, browser);
  await ada.createTable(options);
  return ada;
}

/** The colours of the chips in sight, from the bottom of the stack. */
function stack({ page }, selector) {
  return page.locator(`${selector} i`).filter({ visible: true }).evaluateAll((all) => all.map((chip) => chip.dataset.colour));
}

test("a card has as many pips as its rank, a court card has its figure, and none needs a font", async () => {
  const ada = await sit({ preset: "video-poker", stack: "As 2h 3d 4c 5s  6h 7d 8c 9s Th  Jd Qc Ks 2c 3c" });
  const pictures = () => ada.page.locator(".five .full").evaluateAll((all) => all.map((it) => it.querySelectorAll(":scope > path").length));
  await ada.press("Deal");
  await ada.sees(".draw");
  assert.deepEqual(await pictures(), [1, 2, 3, 4, 5]);
  await ada.press("Draw");
  await ada.sees(".deal");
  assert.deepEqual(await pictures(), [6, 7, 8, 9, 10]);
  await fits(ada, "cards-high");
  await ada.press("Deal");
  await ada.sees(".draw");
  const figures = await ada.page.locator(".five .full:has(.skin)").evaluateAll((all) => all.map((it) => it.querySelector(".gold").outerHTML));
  assert.equal(new Set(figures).size, 3);
  assert.deepEqual(await ada.reads(".five .card"), ["", "", "", "", ""]);
});

for (const viewport of [PHONE, DESKTOP]) {
  test(`a bet is chips in a circle, which are paid, swept or left, at ${viewport.width} pixels`, async () => {
    const rounds = ["5s Td 4h 7c Ks", "Ts Td 7h 9c", "Ts Td 9h 9c", "Ts Td 6h 9c"];
    const ada = await sit({ preset: "vegas", stack: rounds.join(" ") }, viewport);
    const circle = async () => [await stack(ada, ".own .staked"), await stack(ada, ".own .paid")];
    assert.deepEqual(await circle(), [[], []]);
    await ada.bet(10);
    await ada.sees(".seat.own .total", "9");
    assert.deepEqual(await circle(), [[RED, RED], []]);
    await ada.page.getByRole("img", { name: "Bet 10", exact: true }).waitFor();
    const [total, cards, chips] = await Promise.all([".total", ".fan", ".wager"].map((it) => ada.page.locator(`.own ${it}`).boundingBox()));
    assert.ok(total.y < cards.y + cards.height && total.x > cards.x, "the total lies on its cards");
    assert.ok(chips.y >= total.y + total.height || chips.x + chips.width <= cards.x, "the bet is below the hand or beside it");

    await ada.press("Double");
    await ada.sees(".outcome", "Win +20");
    assert.deepEqual(await circle(), [Array(4).fill(RED), Array(4).fill(RED)]);
    await fits(ada, "chips-paid");
    await ada.standThrough(2, 131);
    assert.deepEqual(await circle(), [[], []]);
    await ada.standThrough(3, 131);
    assert.deepEqual(await circle(), [[BLACK, GREEN, RED, BLUE], []]);
    await ada.bet(100);
    await ada.press("Surrender");
    await ada.sees(".outcome", "Surrender");
    assert.deepEqual(await circle(), [[], [GREEN, GREEN]]);
  });
}

test("a duel's stakes stand in the middle, and go to the winner", async (t) => {
  const ada = await sit({ preset: "duel", stack: "Ts 9s Kd 9h" });
  const [bob] = await seatCrowd(t, room.url, ada.code, ["Bob"]);
  await ada.bet(10, "Stake");
  await ada.press("Stand");
  await ada.sees(".status", "Bob’s turn");
  assert.deepEqual(await stack(ada, ".pot"), Array(4).fill(RED));
  await bob({ type: "stand" });
  await ada.sees(".taken", "You took the pot");
  assert.deepEqual([await stack(ada, ".pot"), await stack(ada, ".rivals"), await stack(ada, ".own")], [[], [], Array(4).fill(RED)]);
});

for (const reducedMotion of ["reduce", "no-preference"]) {
  test(`the tray grows until a shuffle, which is shown and said, with motion set to ${reducedMotion}`, async () => {
    const rules = { decks: 1, reshuffle_below: 42 };
    const ada = await sit({ preset: "vegas", rules, stack: "Ts Td 9h 9c  Js Jd 8h 8c  Qs Qd 7h 7c" }, PHONE, { reducedMotion });
    const tray = ada.page.locator(".dealer .tray");
    const pile = async (cards) => {
      await ada.page.getByRole("img", { name: `Discard tray: ${cards} cards` }).waitFor();
      return tray.evaluate(async (it) => {
        await Promise.all(it.getAnimations({ subtree: true }).map(({ finished }) => finished));
        return parseFloat(getComputedStyle(it, "::before").height);
      });
    };
    await ada.standThrough(1);
    assert.equal(await pile(0), 0, "the first round's cards are still on the felt");
    await ada.standThrough(2);
    const low = await pile(4);
    await ada.bet(25);
    assert.ok((await pile(8)) > low && low > 0);
    await ada.seesNo(".shuffle");

    await ada.press("Stand");
    await ada.sees(".shuffle", /Shuffled\s+52 cards/);
    assert.equal(await pile(0), 0);
    assert.ok(await isOnFelt(ada, ".shuffle"));
    await ada.page.locator(".announcements", { hasText: "The shoe was shuffled: 52 cards." }).waitFor({ state: "attached" });
    const seconds = await ada.page.locator(".riffle i").first().evaluate((it) => parseFloat(getComputedStyle(it).animationDuration));
    assert.equal(seconds > 0, reducedMotion !== "reduce");
    await ada.page.reload();
    await ada.sees(".shuffle");
    await ada.bet(25);
    await ada.sees(".round", "Round 4");
    await ada.sees(".shoe", "New shoe");
    await ada.seesNo(".shuffle");
  });
}

room.testInEachFont("a long name is never broken in mid-word", async (t) => {
  const ada = await sit({ preset: "vegas", stack: "Ts 9s 8s Td 9h 9d 9c 7c" }, { width: 320, height: 568 });
  const others = await seatCrowd(t, room.url, ada.code, ["Wolfeschlegelsteinhausen", "Wilhelmina Featherstone"]);
  for (const send of others) await send({ type: "bet", amount: 25 });
  await ada.bet(25);
  await ada.press("Stand");
  await ada.sees(".status", "Wolfe");
  await fits(ada, "names-turn");
  for (const send of others) await send({ type: "stand" });
  await others[0]({ type: "chat", text: "Well played" });
  for (const [panel, row] of Object.entries({ Chat: ".said", Standings: ".standings .own", Players: ".players li", History: ".past-round" })) {
    await ada.openPanel(panel);
    await ada.sees(row);
    await fits(ada, `names-${panel.toLowerCase()}`);
  }
  await ada.page.getByRole("button", { name: "Replay" }).click();
  await ada.sees(".replay-rows .name", "Wolfe");
  await fits(ada, "names-replay");
});
