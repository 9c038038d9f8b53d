// The page that plans for a casino: its form, its figures, its saved plans and its way to a trainer table.

import assert from "node:assert/strict";
import { test } from "node:test";

import { fits } from "./fit.js";
import { betAt, enter, openPlan, seesBets, seesPlan, shortenPlans, valueOf, visitPlan } from "./plan-steps.js";
import { startProxy } from "./proxy.js";
import { DESKTOP, openRoom } from "./room.js";
import { tapWire } from "./wire.js";

const room = openRoom();

async function pagesOf({ page }) {
  const pdf = await page.pdf({ format: "Letter", margin: { top: "1cm", bottom: "1cm", left: "1cm", right: "1cm" } });
  return pdf.toString("latin1").match(/\/Type \/Page\b/g).length;
}

async function visitTapped() {
  const ada = await room.visit();
  await shortenPlans(ada);
  const wire = await tapWire(ada);
  await openPlan(ada);
  return { ada, wire };
}

test("the lobby leads to a plan under a proxy's path, and Back, Forward and a reload keep what was entered", async (t) => {
  const proxy = await startProxy(t, room.url, "/cards");
  const ada = await room.visit(proxy.url);
  await shortenPlans(ada);
  await ada.page.reload();
  await ada.seesGames();
  const fetched = await ada.page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  assert.deepEqual(fetched.filter((url) => url.includes("/plan/")), []);
  await openPlan(ada);
  assert.equal(ada.link, `${proxy.url}plan`);
  await ada.sees(".plan-verdict[data-tone=good] .sentence", /^You win [\d.]+ ± [\d.]+ an hour/);

  await enter(ada, { bankroll: "۳۰۰", risk: "10%", spread: "1–8" });
  await ada.sees(".plan-verdict[data-tone=doubtful] .sentence", /A bankroll of 300 is too small. For a risk of 10%/);
  await ada.page.goBack();
  await ada.seesGames();
  await ada.page.goForward();
  await ada.sees(".sentence", "A bankroll of 300 is too small");
  await ada.page.reload();
  await ada.sees(".sentence", "A bankroll of 300 is too small");
  assert.equal(await valueOf(ada, "spread"), "1–8");
});

test("the chart has each index in its cell and in a list, fits a small phone, and prints on one page", async () => {
  const ada = await visitPlan(room, { width: 320, height: 568 });
  const cell = async (kind, hand, column) => {
    const row = ada.page.locator(`[data-kind=${kind}] tr`, { has: ada.page.getByRole("rowheader", { name: hand, exact: true }) });
    return (await row.locator("td").nth("23456789TA".indexOf(column)).locator("b, small").allTextContents()).join(" ");
  };
  assert.equal(await cell("hard", "12", "2"), "H S≥3");
  assert.equal(await cell("hard", "12", "4"), "S H<0");
  assert.equal(await cell("hard", "16", "T"), "Rh s≥0");
  assert.equal(await cell("pair", "T,T", "5"), "S P≥5");
  assert.equal(await cell("pair", "A,A", "A"), "P");
  await ada.sees(".plan-indices li:first-child", "Hard 16 v T if no surrender, stand from 0, else hit");
  await ada.sees(".plan-indices", "Take insurance from +3.");
  const shares = (await ada.reads(".plan-counts .frequency")).map(parseFloat);
  assert.ok(Math.abs(shares.reduce((sum, share) => sum + share) - 100) < 1, `${shares}`);
  await ada.sees(".outlook", /After 500 hours .* [\d.]+% of players have lost it all/);
  for (const summary of await ada.page.locator("summary").all()) await summary.click();
  await fits(ada, "plan");

  assert.equal(await pagesOf(ada), 1);
  await ada.page.emulateMedia({ media: "print" });
  await ada.sees(".crib-head", /6 decks, 76% dealt, dealer hits soft 17.*Hi-Lo: \+1 for 2 3 4 5 6; 0 for 7 8 9; −1 for A T.*Bets by true count: ≤.0:.10/s);
  await ada.seesNo(".plan-form");
});

test("KO goes by its running count, and all of its indices print on two pages", async () => {
  const ada = await visitPlan(room);
  await enter(ada, { "tag-7": 1, indices: "all" });
  await ada.sees(".plan-counts tbody th", /^−\d+ to −\d+$/);
  assert.equal(await valueOf(ada, "system"), "ko");
  await ada.sees(".plan-ramp .count-name", "Running count");
  await ada.page.getByRole("button", { name: /^Show all/ }).click();
  assert.ok((await ada.reads(".plan-indices li")).length > 100);
  assert.match(await ada.page.locator(".crib-head").textContent(), /Start each shoe at −20/);
  assert.equal(await pagesOf(ada), 2);
});

test("a system's tags come with its plan, and until then the form shows no other's", async () => {
  const { ada, wire } = await visitTapped();
  const tags = () => ada.page.locator(".tags select").evaluateAll((fields) => fields.map(({ value }) => value).join());
  assert.equal(await tags(), "-1,1,1,1,1,1,0,0,0,-1");
  wire.hold(({ type }) => type === "plan");
  await enter(ada, { system: "zen" });
  await wire.holds(1);
  assert.equal(await tags(), ",,,,,,,,,");
  wire.hold(() => false);
  wire.release();
  await seesPlan(ada);
  assert.equal(await tags(), "-1,1,1,2,2,2,1,0,0,-2");

  await enter(ada, { system: "own" });
  await wire.carries({ type: "plan", system: "-1,1,1,2,2,2,1,0,0,-2" });
  await seesPlan(ada);
  assert.equal(await valueOf(ada, "system"), "own");
  await enter(ada, { "tag-A": 0, "tag-7": 0 });
  await ada.page.reload();
  await seesPlan(ada);
  assert.deepEqual([await valueOf(ada, "system"), await tags()], ["own", "0,1,1,2,2,2,0,0,0,-2"]);
});

test("rules that conflict cannot be chosen, and a fault is explained beside its field", async () => {
  const { ada, wire } = await visitTapped();
  const faultIn = async (selector, text) => {
    await ada.sees(`${selector} ~ .refusal`, text);
    await ada.sees(".simulation", "No plan until the form is put right");
  };
  await enter(ada, { max_bet: 5 });
  await faultIn("label:has([name=max_bet][aria-invalid])", "“Table maximum”");
  await enter(ada, { max_bet: "", bankroll: "20.000" });
  await faultIn("label:has([name=bankroll][aria-invalid])", "Bankroll: cannot read “20.000”");
  await ada.press("Practise");
  await ada.sees("#notice", "Put right what is marked");
  await enter(ada, { bankroll: "20,000", "tag-T": 2 });
  await faultIn(".tags[aria-invalid]", "Those tags add up to 48 over a deck");

  await enter(ada, { system: "hi-lo", hole_card: false });
  await ada.sees(".surrender-note", "Late surrender needs a hole card. Surrender is now off");
  assert.deepEqual(await ada.page.locator("[name=surrender] option:disabled").allTextContents(), ["Late"]);
  await enter(ada, { decks: 8, penetration: "50 %", blackjack_pays: "6:5", spread: 2 });
  await ada.sees(".plan-verdict[data-tone=bad]", "No ramp beats this game");
  const rules = { decks: 8, penetration: 50, blackjack_pays: "6:5", hole_card: false, surrender: "none", max_bet: null };
  assert.deepEqual(wire.sent("plan").at(-1).rules, rules);
  await ada.seesNo("[aria-invalid]");
});

test("figures firm up with their progress shown, and are asked for again after a refusal and a lost connection", async () => {
  const ada = await room.visit();
  // Just more than the server simulates before its first answer.
  await shortenPlans(ada, 600_000);
  const wire = await tapWire(ada);
  let isBusy = true;
  wire.tamper((frame) => {
    if (frame.type !== "plan" || !isBusy) return;
    Object.assign(frame, { type: "error", code: "rate_limited", message: "Too much at once.", retry_after_ms: 100 });
  });
  wire.hold((frame) => frame.type === "plan" && frame.id == null);
  await ada.page.getByRole("link", { name: "Plan for a casino" }).click();
  await ada.sees(".simulation", "Too much at once. This page will ask again by itself.");
  isBusy = false;
  await ada.sees(".plan-verdict");

  await enter(ada, { decks: 4 });
  await ada.sees(".simulation", /^Firming up: \d+%/);
  await ada.sees(".at-a-glance", /± [\d.]+ an hour/);
  wire.hold(() => false);
  await wire.drop();
  await wire.carries({ type: "plan" });
  await seesPlan(ada);
  assert.equal(await ada.page.getByRole("progressbar").evaluate(({ value }) => value), 1);
});

test("a plan is saved by name with its ramp, opened and deleted", async () => {
  const ada = await visitPlan(room, DESKTOP);
  await betAt(ada, "+3").amount.fill("75");
  await enter(ada, { bankroll: 12_345, min_bet: 5 });
  await ada.type("Plan name", "<b>Reno</b>");
  await ada.press("Save");
  await ada.sees(".saved-plans li", /<b>Reno<\/b> Hi-Lo · 12,345/);

  await enter(ada, { preset: "european", bankroll: 500 });
  await ada.page.reload();
  await ada.page.getByRole("button", { name: /^<b>Reno/ }).click();
  await seesBets(ada, /\+3:.75/);
  assert.deepEqual(await Promise.all(["preset", "surrender", "min_bet", "bankroll"].map((name) => valueOf(ada, name))), ["vegas", "late", "5", "12,345"]);
  assert.equal(await ada.pressAndAnswer("Delete <b>Reno</b>", true), "Delete your plan “<b>Reno</b>”?");
  await ada.seesNo(".saved-plans li");
});

test("Practise opens a table with the plan's rules, bankroll and bots, which grades a bet against its ramp", async () => {
  const { ada, wire } = await visitTapped();
  await betAt(ada, "0").amount.fill("30");
  await ada.page.getByLabel("Beside you").selectOption("2");
  await enter(ada, { bankroll: 7000 });
  await ada.press("Practise");
  await ada.sees(".status", "Place your bet");
  await ada.hasBank("7,000");
  assert.equal(await ada.page.locator(".seat").count(), 3);
  await wire.carries({ type: "train", standard: "count" });
  await ada.bet(500);
  await ada.sees(".dock", "at a true count of 0, your plan says bet 30");

  await ada.page.goBack();
  await seesPlan(ada);
  await ada.press("Drill the indices");
  await ada.sees(".table .status");
  assert.equal(wire.sent("practise").at(-1).drill, "indices");
});
