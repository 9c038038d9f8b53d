// At a server with a password, every way in asks for it once, and then leads where it pointed.

import assert from "node:assert/strict";
import { text } from "node:stream/consumers";
import { test } from "node:test";

import { openTab } from "./club-steps.js";
import { faultsAt } from "./fit.js";
import { seesPlan, shortenPlans } from "./plan-steps.js";
import { PHONE, openRoom } from "./room.js";
import { startServer } from "./server.js";
import { Visitor } from "./visitor.js";
import { tapWire } from "./wire.js";

const PASSWORD = "Öffne dich 7";
const SIZES = [{ width: 1440, height: 900 }, { width: 390, height: 844 }, { width: 740, height: 300 }, { width: 320, height: 568 }];

const room = openRoom({ flags: ["--password", PASSWORD] });

const fieldOf = ({ page }) => page.getByLabel("Password", { exact: true });
const storedToken = ({ page }) => page.evaluate(() => localStorage.getItem("cardroom.token"));

async function give(visitor, password = PASSWORD) {
  await fieldOf(visitor).fill(password);
  await visitor.page.keyboard.press("Enter");
}

async function admitted(address, password) {
  const visitor = await room.visit(address, PHONE);
  await give(visitor, password);
  await visitor.seesNo(".password-form");
  return visitor;
}

test("an invite asks once and keeps no password, and downloads work though the first cookie was lost on its way", async () => {
  const ada = await admitted("/");
  await ada.createTable({ stack: "Ts Td Kh 9d" });
  await ada.standThrough(1);

  const bob = await room.visit(ada.link, PHONE);
  await bob.sees(".newcomer");
  await give(bob, PASSWORD.toLowerCase());
  await bob.sees(".refusal", "That is not the password");
  assert.deepEqual(await faultsAt(SIZES, bob, "password", [".password-form :is(input, button, .refusal)"]), []);
  await bob.page.getByLabel("Show what I type").check();
  const traits = await fieldOf(bob).evaluate(({ type, autocomplete, autocapitalize, spellcheck }) => [type, autocomplete, autocapitalize, spellcheck]);
  assert.deepEqual(traits, ["text", "current-password", "none", false]);

  await bob.page.route(`${room.url}/`, (route) => (route.request().method() === "PUT" ? route.abort() : route.continue()), { times: 2 });
  const cookieKept = bob.page.waitForResponse((response) => response.request().method() === "PUT");
  await give(bob);
  await bob.comeIn("Bob");
  assert.equal(bob.link, ada.link);
  await cookieKept;
  await bob.openPanel("History");
  const [download] = await Promise.all([bob.page.waitForEvent("download"), bob.page.getByRole("link", { name: "Rounds (CSV)" }).click()]);
  assert.match(await text(await download.createReadStream()), /Ada/);

  await bob.page.reload();
  await bob.hasBank("10,000");
  const kept = [await bob.page.evaluate(() => [{ ...localStorage }, { ...sessionStorage }, history.state]), await bob.page.context().cookies()];
  assert.doesNotMatch(JSON.stringify(kept), /dich/);
});

test("links to a device, a club, a lost membership and the planner all outlast the form, and a reload at it", async () => {
  async function follow(link) {
    const visitor = await room.visit(link, PHONE);
    await shortenPlans(visitor);
    await fieldOf(visitor).waitFor();
    await visitor.page.reload();
    await give(visitor);
    return visitor;
  }

  const ada = await admitted("/");
  await ada.type("Your name", "Ada");
  await ada.press("Another device");
  await ada.press("Get a code");
  await ada.sees(".given .code", /^\w{4}-\w{4}$/);
  const phone = await follow(`/#link=${await ada.reads(".given .code")}`);
  await phone.sees("#notice", "You are now playing as Ada.");
  assert.equal(phone.link, `${room.url}/`);

  await phone.press("Start a game night");
  await phone.sees(".invite-box .qr");
  const bob = await follow(phone.link);
  await bob.type("Your name", "Bob");
  await bob.press("Join");
  await openTab(phone, "Members");
  await phone.press("Manage Bob");
  await phone.press("Make a code");
  await phone.sees("dialog .qr");
  const found = await follow(await phone.page.getByLabel("Link with the code").inputValue());
  await found.sees(".name-tags .own", "Bob");
  assert.equal(found.link, phone.link);

  await seesPlan(await follow("/plan"));
});

test("a restart asks nothing, a new password asks again, and the player keeps token, hand and bank in every tab", async (t) => {
  const ada = await admitted("/");
  await ada.createTable({ stack: "Ts Td Kh 9d" });
  await ada.bet(25);
  await ada.sees(".status", "Your turn");
  const token = await storedToken(ada);
  await room.crashServer(() => ada.sees("#link-trouble", "Reconnecting"));
  await ada.seesNo("#link-trouble:not(:empty)");
  await ada.sees(".status", "Your turn");

  const otherTab = new Visitor(await ada.page.context().newPage());
  await otherTab.page.goto(room.url);
  await otherTab.seesGames();
  await ada.press("Rules");
  t.after(() => room.crashServer(() => {}));
  await room.crashServer(() => {}, ["--password", "another"]);
  await Promise.all([ada.sees(".returning"), otherTab.sees(".returning")]);
  await give(ada);
  await ada.sees(".refusal", "That is not the password");
  await give(ada, "another");
  await ada.press("Stand");
  await ada.hasBank("10,025");
  await otherTab.sees(".your-table", ada.code);
  assert.equal(await storedToken(ada), token);
});

test("a form that waits is silent and keeps what was typed, and only a wrong password uses up a try", async (t) => {
  const server = await startServer({ limits: "", flags: ["--password", PASSWORD] });
  t.after(() => server.stop());
  const ada = await room.visit(server.url, PHONE);
  await ada.page.clock.install();
  const wire = await tapWire(ada);
  await fieldOf(ada).fill("half");
  await ada.page.clock.runFor(120_000);
  for (let looks = 1; looks <= 3; looks++) {
    await ada.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await wire.waitsFor(() => wire.sent("hello").length > looks);
  }
  assert.deepEqual([wire.sent("hello").length, wire.sent("ping").length, await fieldOf(ada).inputValue()], [4, 0, "half"]);

  for (let tries = 1; tries <= 10; tries++) {
    await give(ada, `guess ${tries}`);
    await ada.sees(".refusal", "That is not the password");
  }
  // A slow machine may have earned another try by now.
  do {
    await give(ada, "one more");
    await ada.sees(".refusal", /./);
  } while (/not the password/.test(await ada.reads(".refusal")));
  await ada.sees(".refusal", /Too many wrong passwords.*\d+ s/);
  const sent = wire.sent("hello").length;
  await ada.page.clock.runFor(120_000);
  await give(ada, "the last");
  await wire.carries({ type: "hello", password: "the last" });
  assert.equal(wire.sent("hello").length, sent + 1);
});
