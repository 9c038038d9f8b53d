// A class contest: the projector, duplicate deals and their proofs, and the ranking by skill.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Member, gather } from "./club-crowd.js";
import { FRIENDS, comeToClub, playOut, startGameNight, untimed } from "./club-steps.js";
import { faultsAt, fits } from "./fit.js";
import { openRoom } from "./room.js";
import { tapWire } from "./wire.js";

const room = openRoom();

const WALL = { width: 1920, height: 1080 };
const WALLS = [WALL, { width: 1024, height: 768 }, { width: 360, height: 740 }];

const contest = (preset) => ({ type: "create_tournament", name: "Class contest", games: [untimed(preset, { rounds: 2 })], deal: "duplicate", score: "skill" });

test("the projector shows who has come, the live ranking and the podium, and never goes to a table", async (t) => {
  const teacher = await startGameNight(room, "Ms Okafor", WALL);
  const { code } = teacher;
  await teacher.press("Projector");
  await teacher.sees(".big-code", `${code.slice(0, 5)}-${code.slice(5)}`);
  await teacher.sees(".entered", "this tab does not play");
  await teacher.press("Sit out");
  const pupils = await gather(t, room.url, code, FRIENDS);
  await teacher.sees(".name-wall li", "Wilhelmina");
  assert.deepEqual(await faultsAt(WALLS, teacher, "club-projector-open", [".name-wall li", ".joining .qr", ".big-code", ".next-step"]), []);

  for (const pupil of pupils) pupil.plays = false;
  await teacher.press("Start");
  await teacher.sees(".stage-now", "Stage 1 of 4");
  await teacher.sees(".stage-now", "2 tables playing");
  assert.equal((await teacher.reads(".ranking li")).length, 10);
  assert.deepEqual(await faultsAt(WALLS, teacher, "club-projector-playing", [".ranking li", ".big-code"]), []);
});

test("a browser that only projects is no entrant, shows a class of 70 whole, and those who tie share a step", async (t) => {
  const owner = await Member.join(t, room.url, "Bea");
  const wall = await room.visit(`/c/${owner.code}?projector`, WALL);
  await wall.sees(".name-wall li", "Bea");
  await gather(t, room.url, owner.code, ["Cy", "Dee"]);
  await owner.send(contest("vegas"));
  await owner.until(({ tournament }) => tournament.entrants === 3);
  await owner.send({ type: "start_tournament" });
  // All three play alike, on the same cards.
  await wall.sees(".podium h2", "share the win");
  assert.deepEqual((await wall.reads('.podium-steps [data-rank="1"] .name')).sort(), ["Bea", "Cy", "Dee"]);
  assert.equal((await wall.reads(".podium-steps > li")).length, 1);
  await wall.screenshot("club-projector-tie");

  await gather(t, room.url, owner.code, FRIENDS.slice(2));
  await owner.send({ type: "create_tournament", name: "Quick evening", games: [untimed("vegas", { rounds: 3 })], stages: 2, break_seconds: 0 });
  await owner.send({ type: "start_tournament" });
  await wall.sees(".podium", "Quick evening");
  assert.deepEqual(await faultsAt(WALLS, wall, "club-projector-podium", [".podium h2", ".podium .block"]), []);
  await wall.press("Season");
  await wall.sees(".board-title", "Season 1");
  await fits(wall, "club-projector-season");
  await wall.press("Back");

  await owner.send(contest("vegas"));
  await gather(t, room.url, owner.code, Array.from({ length: 57 }, (_, index) => `Pupil ${index + 1}`));
  await wall.sees(".name-wall li", "Pupil 57");
  assert.equal((await wall.reads(".name-wall li")).length, 70);
  assert.deepEqual(await faultsAt([WALL], wall, "club-projector-70", [".name-wall li"]), []);
});

for (const preset of ["vegas", "video-poker"]) {
  test(`duplicate ${preset} takes a fresh seed for each plan, hides the scores, and is checked when the stage ends`, async (t) => {
    const cy = await Member.join(t, room.url, "Cy");
    const ada = await comeToClub(room, cy.code, "Ada");
    const wire = await tapWire(ada);
    const seeds = [];
    wire.tamper(({ you }) => you?.seed && !seeds.includes(you.seed) && seeds.push(you.seed));
    for (const count of [1, 2]) {
      await cy.send({ ...contest(preset), name: `Plan ${count}` });
      await ada.sees(".plan-box h2", `Plan ${count}`);
      await wire.waitsFor(() => seeds.length === count);
    }
    cy.plays = false;
    await cy.send({ type: "start_tournament" });
    await ada.sees(".table .fairness", "proofs come after the stage");
    await playOut(ada);
    await ada.sees(".club-dock", "You have finished. Waiting for 1 table");
    assert.deepEqual(await ada.reads(".ranking .watch, .ranking .ranked-by b"), []);
    await fits(ada, "club-duplicate");

    cy.plays = true;
    await ada.sees(".club .fairness", "2 rounds checked: dealt fairly");
    await ada.sees(".ranking .own", /% accurate · [\d.]+% given up/);
    await fits(ada, "club-skill");
    await ada.page.reload();
    await ada.page.locator(".club .fairness").click();
    await ada.sees("dialog .seed-known");
    await ada.sees("dialog .commit-known");
    assert.ok(JSON.parse(await ada.page.getByLabel("Proof").inputValue()).seeds.includes(seeds[1]));
    await ada.press("Close");
    await ada.press("Your last table");
    await ada.sees(".table .fairness", "2 rounds checked: dealt fairly");
    assert.deepEqual(await ada.reads(".forgery"), []);
    assert.deepEqual(wire.sent("seed"), []);
  });

  test(`a duplicate stage of ${preset} that is ended in mid-round raises no false alarm`, async (t) => {
    const cy = await Member.join(t, room.url, "Cy");
    const ada = await comeToClub(room, cy.code, "Ada");
    await cy.send({ ...contest(preset), games: [untimed(preset, { rounds: 20 })] });
    await cy.send({ type: "start_tournament" });
    const isInHand = ada.page.locator(".status", { hasText: /Your turn|Tap cards/ });
    await playOut(ada, ada.page.locator(".table", { has: isInHand, hasNotText: /20 \w+ left/ }));
    await cy.send({ type: "end_stage" });
    await ada.sees(".club .fairness", "checked: dealt fairly");
  });
}

const LIES = [
  ["another commit", "its commit is not the one shown before the stage", ({ tournament }) => tournament?.commits?.fill("0".repeat(64))],
  ["other cards", "the cards shown are not the cards in its proof", ({ events }) => events?.forEach((event) => event.type === "card" && (event.card = event.card === "As" ? "Ah" : "As"))],
];

for (const [lie, fault, tamper] of LIES) {
  test(`a duplicate stage for which ${lie} had been shown raises a warning`, async (t) => {
    const cy = await Member.join(t, room.url, "Cy");
    const ada = await comeToClub(room, cy.code, "Ada");
    (await tapWire(ada)).tamper(tamper);
    await cy.send(contest("vegas"));
    await ada.sees(".plan-box h2", "Class contest");
    await cy.send({ type: "start_tournament" });
    await playOut(ada);
    await ada.sees(".forgery", fault);
  });
}
