// A game night from the lobby to the podium and the season.

import assert from "node:assert/strict";
import { test } from "node:test";

import jsQR from "jsqr";
import { PNG } from "pngjs";

import { Member, gather } from "./club-crowd.js";
import { FRIENDS, comeToClub, openTab, playOut, startGameNight, untimed } from "./club-steps.js";
import { faultsAt, fits, hiddenByScroll } from "./fit.js";
import { DESKTOP, LAN_HOST, PHONE, openRoom } from "./room.js";
import { tapWire } from "./wire.js";

const room = openRoom();

const SIZES = [DESKTOP, { width: 740, height: 300 }, { width: 568, height: 320 }, { width: 320, height: 568 }];

async function scan({ page }, selector) {
  const { data, width, height } = PNG.sync.read(await page.locator(selector).screenshot());
  return jsQR(new Uint8ClampedArray(data), width, height)?.data;
}

test("an organiser on plain http starts an evening for 14 in three taps, and a guest is carried to their table", async (t) => {
  const ada = await room.visit(room.url.replace("127.0.0.1", LAN_HOST), PHONE);
  await ada.seesGames();
  await ada.type("Your name", "Ada");
  await fits(ada, "club-lobby");
  await ada.press("Start a game night");
  await ada.sees(".club h1", "Ada’s game night");
  assert.match(ada.link, /\/c\/[A-Z0-9]{10}$/);
  assert.equal(await scan(ada, ".invite-box .qr"), ada.link);
  await ada.press("Copy");
  await ada.sees(".copied", "Copied");
  assert.deepEqual(await ada.reads(".stage-list b"), ["Blackjack", "Cows & Bulls", "Duel", "Video poker"]);

  const bob = await room.visit(ada.link, PHONE);
  await bob.type("Your name", "Bob");
  await fits(bob, "club-door");
  await bob.press("Join");
  await gather(t, room.url, ada.code, FRIENDS);
  await ada.sees(".club-dock", "14 players in");
  await bob.sees(".arrivals-box", "14 here");
  await fits(ada, "club-open");
  await fits(bob, "club-open-guest");
  assert.deepEqual(await bob.reads(".club-dock button, .change-plan, .add-bot"), [], "a guest is offered nothing of an organiser's");
  assert.deepEqual(await faultsAt(SIZES, ada, "club-open", [".next-step", ".club > .tabs"]), []);

  await ada.press("Start");
  await bob.sees(".status", "Place your bet");
  await ada.press("Club");
  await ada.press("Pause");
  await bob.sees(".club-standing", "Stage 1 of 4");
  await bob.sees(".club-standing", "Paused · 10 left");
  assert.equal(bob.link, ada.link);
  assert.deepEqual(await bob.reads(".table .bar button:not(.show-settings)"), ["‹ Club", "Rules"]);
  assert.equal((await bob.reads(".seat")).length, 7);
  await fits(bob, "club-table");
  assert.equal(await hiddenByScroll(bob), 0);
  assert.deepEqual(await faultsAt(SIZES, bob, "club-table", [".club-standing", ".own-rank", ".bet-form .place", ".seat.own .plate"]), []);

  await ada.sees(".club-dock", "Paused. Your move");
  await fits(ada, "club-playing");
  await ada.page.keyboard.press("b");
  await ada.press("Back to table");
  await ada.sees(".status", "Place your bet");
  assert.deepEqual(await bob.reads('.seat:has-text("Ada") .note:has-text("away")'), [], "she has kept her seat");
});

test("a two-game evening reaches the podium through a reload and a crash, and its season is found after another", async (t) => {
  const cy = await Member.join(t, room.url, "Cy");
  const { code } = cy;
  const [ada, bob] = [await comeToClub(room, code, "Ada"), await comeToClub(room, code, "Bob")];
  const crowd = [cy, ...(await gather(t, room.url, code, ["Dee", "Eli"]))];
  await cy.send({ type: "set_role", member: "Ada", role: "organiser" });
  await cy.send({ type: "create_tournament", name: "Two games", games: [untimed("vegas", { rounds: 2 }), untimed("video-poker", { rounds: 2 })], break_seconds: null });
  await ada.press("Start");

  await bob.sees(".club-standing", "2 rounds left");
  await bob.page.reload();
  await bob.sees(".status", "Place your bet");
  await Promise.all([playOut(ada), playOut(bob)]);
  await bob.sees(".status", "This table has finished");
  assert.deepEqual(await bob.reads(".table .dock button"), [], "no rematch and no start");
  await bob.sees(".club-standing", "Next: Video poker");
  await fits(bob, "club-table-over");
  await bob.sees(".club-dock", "Next: Video poker, when an organiser says");
  await fits(bob, "club-break");

  await ada.press("Start now");
  await bob.sees(".club-standing", "Stage 2 of 2");
  await bob.press("Deal");
  await bob.sees(".status", "Tap cards to hold");
  const dealt = await bob.cards(".felt");
  await room.crashServer(() => bob.sees("#link-trouble", "Reconnecting"));
  await Promise.all(crowd.map((member) => member.comeBack(room.url)));
  await Promise.all([ada, bob].map((player) => player.seesNo("body.offline")));
  assert.deepEqual(await bob.cards(".felt"), dealt);
  await Promise.all([playOut(ada), playOut(bob)]);

  const { tournament, season } = await cy.until((frame) => frame.tournament.phase === "over");
  await bob.sees(".podium");
  const namesAt = (rank) => tournament.ranking.filter((row) => row.rank === rank).map(({ name }) => name);
  assert.deepEqual(await bob.reads('.podium [data-rank="1"] .name'), namesAt(1));
  assert.deepEqual(await bob.reads(".ranking .name"), tournament.ranking.map(({ name }) => name));
  await bob.sees(".club-dock", /You finished \d\w\w of 5/);
  await fits(bob, "club-podium");
  assert.deepEqual(await faultsAt(SIZES, bob, "club-podium", [".club-dock"]), []);
  await ada.press("Set up another");
  const again = await cy.until((frame) => frame.tournament.phase === "open");
  assert.deepEqual([again.tournament.games, again.tournament.break_seconds], [tournament.games, null]);

  await bob.page.getByRole("link", { name: "Lobby" }).click();
  await bob.seesGames();
  await room.crashServer(() => bob.sees("#link-trouble", "Reconnecting"));
  await bob.page.reload();
  await bob.sees(".your-club", "Thursdays");
  await fits(bob, "club-your-clubs");
  await bob.page.locator(".your-club").click();
  await openTab(bob, "Season");
  await bob.sees("#season-panel", "1 tournament · 5 players");
  assert.deepEqual(await bob.reads(".season-table .name"), season.map(({ name }) => name));
  await bob.hearsLine("#season-panel .chart", `${season[0].name}: 0, `);
  const csv = await bob.page.locator(".season-table .csv").evaluate(async ({ href }) => [...new Uint8Array(await (await fetch(href)).arrayBuffer())]);
  assert.match(Buffer.from(csv).toString(), /^\ufeffrank,name,.*Bob/s);
  await bob.page.getByRole("button", { name: /Two games/ }).click();
  await bob.sees("dialog .podium", "Two games");
  assert.deepEqual(await bob.reads("dialog .ranking .name"), tournament.ranking.map(({ name }) => name));
  await fits(bob, "club-past");
});

test("with no break, the last result is shown before the next table, and a latecomer can watch meanwhile", async (t) => {
  const cy = await Member.join(t, room.url, "Cy");
  const ada = await comeToClub(room, cy.code, "Ada");
  await cy.send({ type: "create_tournament", games: [untimed("duel", { rounds: 1 }), untimed("cows-and-bulls", { turn_limit: 2 })], break_seconds: 0 });
  await cy.send({ type: "start_tournament" });
  await ada.sees(".club-standing", "Stage 1 of 2");

  const bob = await comeToClub(room, cy.code, "Bob");
  await bob.sees(".club-dock", "You play from the next stage. Waiting for 1 table");
  await fits(bob, "club-late");
  await bob.press("Watch Ada");
  await bob.sees(".watching", "You are watching.");
  await bob.page.reload();
  await bob.sees(".club-standing", "Table 1 · 1 round left");
  await fits(bob, "club-watching");

  await playOut(ada);
  await cy.until(({ tournament }) => tournament.stage === 2);
  await ada.sees(".match-result .headline", "at this table");
  for (const player of [ada, bob]) await player.sees(".status", "Your guess");
  await ada.sees(".club-standing", "2 turns left");
  await fits(ada, "club-arena");
  await ada.openPanel("Chat");
  await ada.sees(".silenced", "off until this stage ends");
});

test("a phone that slept through a stage goes straight to its next table, and sitting out frees that table", async (t) => {
  const cy = await Member.join(t, room.url, "Cy");
  const ada = await comeToClub(room, cy.code, "Ada");
  const wire = await tapWire(ada);
  await ada.sees(".club-dock");
  // Were the page to wait for the old table's result, it would wait for longer than the test.
  await ada.page.evaluate(() => document.body.style.setProperty("--result-ms", "600000"));
  await cy.send({ type: "create_tournament", games: [untimed("vegas", { rounds: 5 })], stages: 2, break_seconds: 0 });
  await cy.send({ type: "start_tournament" });
  await ada.sees(".club-standing", "Stage 1 of 2");
  wire.hold(() => true);
  await cy.send({ type: "end_stage" });
  await cy.until(({ tournament, you }) => tournament.stage === 2 && you.table);
  wire.hold(() => false);
  await wire.drop();
  await ada.sees(".club-standing", "Stage 2 of 2");

  await ada.press("Club");
  await ada.pressAndAnswer("Sit out", true);
  await ada.sees(".podium");
});

test("whoever is knocked out is told so, and can watch the final", async (t) => {
  const owner = await Member.join(t, room.url, "Cy");
  const crowd = [owner, ...(await gather(t, room.url, owner.code, ["Dee", "Eli", "Fay"]))];
  await owner.send({ type: "create_tournament", format: "knockout", games: [untimed("vegas", { rounds: 3, seats: 2 })], break_seconds: null });
  await owner.send({ type: "start_tournament" });
  await Promise.all(crowd.map((member) => member.until(({ tournament }) => tournament.phase === "break")));
  for (const member of crowd) member.plays = false;
  await owner.send({ type: "start_tournament" });

  // The cards decide who is out, so the browser takes over the membership of one who is.
  const loser = crowd.find(({ frame }) => frame.you.status === "knocked_out" && frame.you.role === "member");
  const { recovery } = await owner.send({ type: "recover_member", member: loser.frame.you.player });
  const out = await room.visit(recovery.url, PHONE);
  await out.sees(".club-dock", "You are knocked out. Waiting for 1 table");
  assert.equal((await out.reads(".ranking .knocked-out")).length, 2);
  await fits(out, "club-knocked-out");
  await out.page.getByRole("button", { name: /^Watch / }).first().click();
  await out.sees(".club-standing", "Stage 2 of 2");
  for (const member of crowd) member.plays = true;
  await out.sees(".podium");
  await fits(out, "club-knockout-podium");
});

test("the lobby's box takes a club's code as it is read out, or its link, and a wrong link says so", async (t) => {
  const { code } = await Member.join(t, room.url, "Cy");
  const bob = await room.visit("/", PHONE);
  await bob.seesGames();
  await bob.type("Club or table code", ` ${code.slice(0, 5)}-${code.slice(5)} `.toLowerCase());
  await bob.press("Join by code");
  await bob.sees(".club-door");
  await bob.type("Your name", "Bob");
  await bob.press("Join");
  await bob.sees(".name-tags .own", "Bob");

  await bob.page.goBack();
  await bob.seesGames();
  await bob.type("Club or table code", `${room.url}/c/${code}/?utm=1`);
  await bob.press("Join by code");
  await bob.sees(".club h1", "Thursdays");
  await bob.page.goto(`${room.url}/c/AAAAABBBBB`);
  await bob.sees("h1", "No club at this link");
  await fits(bob, "club-wrong");
  await bob.press("To the lobby");
  await bob.seesGames();
});

test("an organiser with no name is asked for one, and a refused plan loses nothing", async () => {
  const ada = await room.visit("/", PHONE);
  await ada.press("Start a game night");
  await ada.comeIn("Ada", "Get the link");
  await ada.press("Change games");
  await ada.choose("Knockout");
  await fits(ada, "club-programmes");
  await ada.press("Set it up");
  await ada.sees(".plan-box", "The better half goes on");

  await ada.press("Change games");
  await ada.page.getByText("Make it your own").click();
  await ada.type("Name of the tournament", "Finals");
  await ada.page.getByLabel("Format").selectOption("points");
  await ada.press("Add a game");
  await ada.page.getByLabel("Game 2", { exact: true }).selectOption("duel");
  await ada.type("Rounds of game 2", "0");
  await ada.page.locator("[name=score]").selectOption("skill");
  await ada.press("Set it up");
  await ada.sees("dialog .refusal", "“Rounds of game 2” takes a whole number from 1 to 1,000.");
  await ada.type("Rounds of game 2", "３");
  await ada.press("Set it up");
  await ada.sees("dialog .refusal", "Game 2: “Skill” is for blackjack and video poker");
  await fits(ada, "club-plan-form");
  await ada.page.getByLabel("Game 2", { exact: true }).selectOption("video-poker");
  await ada.press("Set it up");
  await ada.sees(".plan-box h2", "Finals");
  assert.deepEqual(await ada.reads(".stage-list .length"), ["10 rounds", "3 hands"]);
});

test("an organiser plays bots, ends a stage and its break, and cancels only after being asked", async () => {
  const ada = await startGameNight(room);
  await ada.press("Start");
  await ada.sees("#notice", "at least two entrants");
  for (const count of ["1 bot", "2 bots"]) {
    await ada.press("Add a bot");
    await ada.sees(".name-tags", count);
  }
  await ada.press("Remove a bot");
  await ada.sees(".club-dock", "2 players in");
  await ada.press("Start");
  await ada.press("Club");
  await ada.pressAndAnswer("End stage", true);
  await ada.sees(".club-dock", "Next: Cows & Bulls");
  await ada.sees(".club-dock .clock", /\d+ s/);
  await ada.press("Pause");
  await ada.seesNo(".club-dock .clock");
  await ada.press("Resume");
  await ada.press("Start now");
  await ada.sees(".club-standing", "Stage 2 of 4");
  await ada.press("Club");
  await ada.pressAndAnswer("Cancel tournament", false);
  await ada.sees(".club-dock", "Stage 2 of 4");
  await ada.pressAndAnswer("Cancel tournament", true);
  await ada.sees(".club-dock", "The tournament was cancelled");
});
