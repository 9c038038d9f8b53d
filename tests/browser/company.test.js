// Several people at one table: invites, turns, watchers, chat and the host.

import assert from "node:assert/strict";
import { test } from "node:test";

import { openRoom } from "./room.js";
import { connectTypist } from "./typist.js";

const room = openRoom();

/** Ada opens a table, and a friend follows her invite. */
async function gather(options, name = "Bob", choice = "Sit down") {
  const ada = await room.visit();
  await ada.createTable(options);
  await ada.press("Invite");
  const friend = await room.visit(await ada.page.getByLabel("Invite link").inputValue());
  await ada.press("Close");
  await friend.comeIn(name, choice);
  return [ada, friend];
}

test("two friends take turns against the clock and are ranked", async () => {
  const [ada, bob] = await gather({ rules: { turn_seconds: 300 }, stack: "Ts 9s Td Th 7s 8d" });
  await ada.bet(100);
  await ada.sees(".status", "Waiting for other bets");
  assert.deepEqual(await ada.reads(".bet-form :is(.most, .place)"), ["All in", "Change bet"]);
  await bob.openPanel("Standings");
  await bob.bet(50);
  await bob.sees(".status", "Ada’s turn");
  assert.deepEqual(await bob.reads(".controls button"), []);
  await ada.sees(".clock", /^2\d\d s$/);
  assert.match(await ada.page.title(), /^Your turn/);

  await ada.press("Stand");
  await bob.press("Stand");
  await ada.sees("#log-panel li", "Bob lost 50: the dealer’s 18 beats 16.");
  await bob.sees(".standings .own", "−50");
  assert.deepEqual(await bob.reads(".standings :is(.name, .net)"), ["Ada", "+100", "Bob", "−50"]);
});

test("a browser and a text client play rounds at one table", async (t) => {
  const ada = await room.visit();
  await ada.createTable({ stack: "Ts 9s Td Th 7s 8d 5c  9h Kh 6d 8h Qh Kd 9c  7c 5h Jd Jc 6h 9d Qs" });
  const bob = await connectTypist(t, ada.link);
  bob.type("name Bob");
  await ada.sees(".seat .name", "Bob");

  const rounds = [
    { move: "hit", adaBank: "10,100", bobBank: "10,025", told: "Bob won 25: 21 beats the dealer’s 18." },
    { move: "stand", adaBank: "10,200", bobBank: "10,050", told: "Bob won 25: the dealer bust with 25." },
    { move: "double", adaBank: "10,100", bobBank: "10,100", told: "Bob won 50: 21 beats the dealer’s 19." },
  ];
  for (const { move, adaBank, bobBank, told } of rounds) {
    bob.type("bet 25");
    await ada.sees(".next-bet", "Bet 25");
    await ada.bet(100);
    await ada.press("Stand");
    await ada.sees(".status", "Bob’s turn");
    bob.type(move);
    await ada.sees("#log-panel li", told);
    await ada.hasBank(adaBank);
    await bob.hears(new RegExp(bobBank));
  }

  await ada.say("well played");
  await bob.hears(/Ada.*well played/);
  bob.type("chat you too");
  await ada.sees("#chat-panel li", "you too");
});

test("a watcher sees the round, chats, and can sit down", async () => {
  const [ada, wes] = await gather({ stack: "Ts Td Th 9d" }, "Wes", "Just watch");
  await ada.bet(25);
  await wes.sees(".status", "Ada’s turn");
  assert.deepEqual(await wes.cards(".dealer"), ["10 of diamonds", "face-down card"]);
  assert.deepEqual(await wes.reads(".dock button"), ["Take a seat"]);

  await wes.say("stand!");
  await ada.sees(".unread", "1");
  await ada.openPanel("Chat");
  await ada.sees("#chat-panel li", "Wes watching stand!");
  await wes.press("Take a seat");
  await wes.sees(".status", "You are in next round");
});

test("an invite to a full table falls back to watching", async () => {
  const [, bob] = await gather({ rules: { seats: 1 } });
  await bob.sees("#notice", "full");
  await bob.sees(".watching", "The table is full.");
});

test("a hostile name and chat line stay text", async () => {
  const name = "<img src=x onerror=f()>";
  const line = "</li><script>f()</script><a href=//x>&amp;";
  const [ada, eve] = await gather({ stack: "Ts As Td Th Ks 9d" }, name);
  await eve.say(line);
  await ada.sees("#log-panel .said", line);
  await ada.sees(".seat .name", name);
  await eve.bet(25);
  await ada.bet(25);
  await ada.press("Stand");
  for (const panel of ["Chat", "Standings", "History", "Players"]) {
    await ada.openPanel(panel);
    await ada.sees(".panel bdi", name);
  }
  assert.equal(await ada.page.locator("main :is(img, script, a:not(.back, .downloads > a))").count(), 0);
});

test("a player who sits out is not waited for", async () => {
  const [ada, bob] = await gather({ stack: "Ts Td Th 9d" });
  await bob.openPanel("Players");
  assert.deepEqual(await bob.reads("#players-panel button"), ["Sit out", "Rename"]);
  await bob.press("Sit out");
  await ada.sees(".seat .note", "sitting out");
  await ada.bet(25);
  await ada.sees(".status", "Your turn");
});

test("the host kicks a player and locks the table", async () => {
  const [ada, bob] = await gather();
  ada.page.on("dialog", (question) => question.accept());
  await ada.openPanel("Players");
  await ada.press("Kick Bob");
  await bob.sees("#notice", "You were removed from");
  await bob.sees(".lobby");

  await ada.press("Lock table");
  await ada.sees(".bar .detail", "locked");
  const cy = await room.visit(ada.link);
  await cy.comeIn("Cy");
  await cy.sees("#notice", "closed to newcomers");
  await cy.sees(".watching", "The table is locked.");
  await ada.press("Unlock table");
  await cy.seesNo(".bar .detail:has-text('locked')");
  await cy.press("Take a seat");
  await ada.sees(".seat .name", "Cy");
});
