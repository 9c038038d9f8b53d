// Each screen fits a phone and a desktop. These tests also leave pictures in screenshots/.

import assert from "node:assert/strict";
import { test } from "node:test";

import { fits, hiddenByScroll } from "./fit.js";
import { DESKTOP, PHONE, openRoom } from "./room.js";
import { connectTypist } from "./typist.js";

const room = openRoom();

for (const viewport of [PHONE, DESKTOP]) {
  test(`the lobby, its form and a round alone fit ${viewport.width} pixels`, async () => {
    const ada = await room.visit("/", viewport);
    await ada.sees(".presets li");
    await ada.sees(".open-tables li");
    await fits(ada, "lobby");
    const { y, height } = await ada.button("Join by code").boundingBox();
    assert.ok(y + height <= viewport.height, "a friend with a code need not scroll");
    await ada.draftTable({ preset: "shark", stack: "Ts 4d 9h 8c 2d 3s 9c" });
    await ada.page.getByLabel("Start from").focus();
    await fits(ada, "create");
    await ada.press("Open the table");
    await ada.sees(".status", "Place your bet");
    await fits(ada, "betting");
    await ada.bet(25);
    await ada.press("Stand");
    await ada.sees(".results li");
    await fits(ada, "result");
    await ada.press("Rules");
    await ada.sees("dialog li");
    await fits(ada, "rules");
  });

  test(`seven seats with splits fit ${viewport.width} pixels`, async (t) => {
    const ada = await room.visit("/", viewport);
    const deal = "8s 9s Ts 2c Kh 5d Ah  6d  8h 9h 7c 3c Qd Jc Kc  7d";
    const stack = `${deal}  8d 8c Th 3d Td 9d Ad  Js 2h  2d 4h 4s 5s  2s 5c`;
    await ada.createTable({ preset: "vegas", rules: { dealer: "optimal", turn_seconds: 300 }, stack });
    const others = [];
    for (const name of ["Bob", "Wilhelmina Featherstone", "Dee", "Eli", "Fay", "Gus"]) {
      const other = await connectTypist(t, ada.link);
      other.type(`name ${name}`);
      other.type("bet 1,250");
      await ada.sees(`.seat:has-text("${name}") .next-bet`, "1,250");
      others.push(other);
    }
    await ada.bet(100);
    for (const hands of [2, 3, 4]) {
      await ada.press("Split");
      await ada.sees(`.seat.own[data-hands="${hands}"]`);
    }
    await fits(ada, "full-playing");
    assert.equal(await hiddenByScroll(ada), 0);

    for (const [hand, move] of ["Stand", "Double", "Stand", "Stand"].entries()) {
      await ada.sees(".status", `hand ${hand + 1}`);
      await ada.press(move);
    }
    const plays = { Bob: "split stand stand", Wilhelmina: "stand", Dee: "hit hit hit hit stand", Eli: "stand", Fay: "surrender" };
    for (const [index, [name, moves]] of Object.entries(plays).entries()) {
      await ada.sees(".status", name);
      for (const move of moves.split(" ")) others[index].type(move);
    }
    await ada.sees(".results li");
    await fits(ada, "full-result");
    if (viewport === DESKTOP) assert.equal(await hiddenByScroll(ada), 0);
    await ada.say("Good round, all of you.");
    const rows = { Standings: ".standings .own", History: ".past-round", Players: ".players li", Log: ".said" };
    for (const [panel, row] of Object.entries(rows)) {
      await ada.openPanel(panel);
      await ada.sees(row);
      await fits(ada, panel.toLowerCase());
    }
  });
}

test("on a phone, an open panel leaves the dealer's cards and the player's own in sight", async (t) => {
  const ada = await room.visit("/", PHONE);
  await ada.createTable({ preset: "vegas", stack: "8s Ts 6d 8h 6h 5c" });
  const bob = await connectTypist(t, ada.link);
  bob.type("bet 25");
  await ada.sees(".next-bet", "Bet 25");
  await ada.bet(50);
  await ada.sees(".status", "Your turn");
  await ada.openPanel("Chat");
  await fits(ada, "turn-with-chat");
  const felt = await ada.page.locator(".felt").boundingBox();
  for (const selector of [".dealer .fan", ".seat.own .hand"]) {
    const { y, height } = await ada.page.locator(selector).boundingBox();
    assert.ok(y >= felt.y && y + height <= felt.y + felt.height, `${selector} is on the felt`);
  }
});
