// A club's members, chat, ordinary tables and seasons.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Member, gather } from "./club-crowd.js";
import { FRIENDS, comeToClub, openTab, startGameNight, untimed } from "./club-steps.js";
import { fits } from "./fit.js";
import { PHONE, openRoom } from "./room.js";

const room = openRoom();

/** Has the scripted members play a tournament of one hand. */
async function playAnEvening(owner, name) {
  const { tournaments_held } = await owner.send({ type: "create_tournament", name, games: [untimed("vegas", { rounds: 1 })] });
  await owner.send({ type: "start_tournament" });
  return owner.until((frame) => frame.tournaments_held > tournaments_held);
}

test("an organiser renames, removes, readmits and promotes a member, and locks the club", async () => {
  const ada = await startGameNight(room);
  const bob = await comeToClub(room, ada.code, "Bob");
  await openTab(ada, "Members");
  await ada.press("Manage Bob");
  await ada.type("Rename them", "Robert");
  await ada.page.getByRole("dialog").getByRole("button", { name: "Rename" }).click();
  await bob.sees(".name-tags .own", "Robert");
  await ada.type("Club name", "Fridays");
  await ada.press("Name club");
  await bob.sees(".club h1", "Fridays");
  await fits(ada, "club-members");

  await ada.press("Manage Robert");
  await ada.pressAndAnswer("Remove from club", true);
  await bob.sees("h1", "You are no longer in this club");
  await bob.press("Try again");
  await bob.sees(".why", "An organiser removed you");
  await ada.press("Let back Robert");
  await ada.press("Lock club");
  await ada.sees(".club .bar", "locked");
  await bob.press("Try again");
  await ada.press("Manage Robert");
  await ada.press("Make organiser");
  await bob.sees(".next-step", "Start");

  await openTab(bob, "Members");
  await bob.pressAndAnswer("Leave for good", true);
  await bob.seesGames();
  assert.deepEqual(await bob.reads(".your-club"), []);
  await bob.page.goto(ada.link);
  await bob.sees(".why", "This club is locked");
  await fits(bob, "club-locked");

  await room.order("close", ada.code);
  await ada.sees("h1", "This club is closed");
});

test("a member's code moves the membership to a new browser once, and leaves the address", async () => {
  const ada = await startGameNight(room);
  const lost = await comeToClub(room, ada.code, "Bob");
  await openTab(ada, "Members");
  await ada.press("Manage Bob");
  await ada.press("Make a code");
  await ada.sees("dialog .qr");
  await fits(ada, "club-member-code");
  const link = await ada.page.getByLabel("Link with the code").inputValue();
  assert.match(link, /#member=\w{4}-\w{4}$/);

  const found = await room.visit(link, PHONE);
  await found.sees(".name-tags .own", "Bob");
  assert.equal(found.link, ada.link);
  await found.page.reload();
  await found.sees(".name-tags .own", "Bob");
  await lost.sees("h1", "You are no longer in this club");
  await lost.page.goto(link);
  await lost.sees(".why", "wrong, used or too old");
});

test("a call takes everyone to a club's table, where the club's chat goes on, and names stay text", async (t) => {
  const ada = await startGameNight(room);
  const bob = await comeToClub(room, ada.code, "<img src=x>");
  const [cy] = await gather(t, room.url, ada.code, ["WWWWWWWWWWWWWWWWWWWWWWWW", "مرحبا 1"]);
  cy.plays = false;
  await cy.send({ type: "club_chat", text: "<b>hello</b>" });
  await bob.sees(".club .unread", "1");
  await fits(bob, "club-hostile");
  await openTab(bob, "Chat");
  assert.deepEqual(await bob.reads(".said, .club .unread"), ["<b>hello</b>"]);

  await openTab(ada, "Tables");
  await ada.press("Open a table");
  await ada.type("Table name", "<i>Late</i>");
  await ada.page.locator("[name=advice]").waitFor();
  await ada.press("Open the table");
  await ada.sees(".club-standing h1", "<i>Late</i>");
  await ada.press("Club");
  await fits(ada, "club-tables");
  await ada.press("Call everyone");
  await bob.sees(".seat.own .name", "<img src=x>");
  await bob.openPanel("Chat");
  await bob.type("Message to the club", "here I am");
  await bob.page.keyboard.press("Enter");
  await ada.sees(".table .unread", "1");
  await fits(bob, "club-table-chat");
  await bob.page.reload();
  await bob.sees(".seat.own");
  await bob.press("Leave");
  await bob.sees(".club-dock");
  await bob.page.reload();
  await openTab(bob, "Tables");
  await bob.sees(".listing", "<i>Late</i>");

  await ada.press("Club");
  await ada.press("Unlist");
  await bob.seesNo(".listing");
  assert.equal(await bob.page.locator("main img, main i:not(.line-key)").count(), 0);
});

test("past seasons and their tournaments stay readable, and long lists come a page at a time", async (t) => {
  const owner = await Member.join(t, room.url, "Bea");
  await gather(t, room.url, owner.code, FRIENDS);
  for (const name of ["First", "Second", "Third"]) await playAnEvening(owner, name);
  const ada = await comeToClub(room, owner.code, "Ada");
  await owner.send({ type: "set_role", member: "Ada", role: "organiser" });
  await fits(ada, "club-podium-13");
  await openTab(ada, "Season");
  await ada.sees("#season-panel", "3 tournaments · 13 players");
  assert.equal(await ada.page.locator(".lines polyline").count(), 5);
  await fits(ada, "club-season");
  await ada.pressAndAnswer("New season", true);
  await ada.sees("#season-panel h2", "Season 2");
  await ada.press("Earlier season");
  await ada.page.getByRole("button", { name: /Third/ }).click();
  await ada.press("Earlier tournament");
  await ada.sees("dialog .occasion", "Second");
  await ada.press("Close");

  await gather(t, room.url, owner.code, Array.from({ length: 40 }, (_, index) => `Pupil ${index + 1}`));
  await openTab(ada, "Members");
  await ada.sees(".members-box h2", "54 members");
  await ada.press("Next page");
  await ada.sees(".member", "Pupil 40");
  await Member.join(t, room.url, "Zoe", owner.code);
  await ada.sees(".member", "Zoe");
  assert.deepEqual(await ada.reads(".member .name"), ["Pupil 37", "Pupil 38", "Pupil 39", "Pupil 40", "Zoe"]);
  await ada.press("Previous page");
  await ada.sees(".member", "Bea");
});
