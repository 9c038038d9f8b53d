// The operator's page at /admin: signing in, what it shows, and its orders.

import assert from "node:assert/strict";
import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { test } from "node:test";

import { movesPerMinute } from "../../web-client/admin/move-rate.js";
import { span } from "../../web-client/admin/wording.js";
import { seatCrowd } from "./crowd.js";
import { fits } from "./fit.js";
import { startProxy } from "./proxy.js";
import { DESKTOP, openRoom } from "./room.js";
import { SECRET, startServer } from "./server.js";

const SMALL_PHONE = { width: 320, height: 640 };

const room = openRoom();

async function ownServer(t, options) {
  const server = await startServer(options);
  t.after(server.stop);
  return server;
}

/** The page's clock is the test's to wind on, and `asked` has the first word of each order that it has sent. */
async function openPage(address = "/admin", viewport = DESKTOP, options = {}) {
  const operator = await room.visit("about:blank", viewport, options);
  const { page } = operator;
  // A refused order is an HTTP error, which the room would take for a fault.
  page.context().removeAllListeners("response");
  const asked = [];
  page.on("request", (request) => request.method() === "POST" && asked.push(request.postDataJSON()[0]));
  await page.clock.install();
  await page.goto(new URL(address, room.url).href);
  return Object.assign(operator, {
    asked,
    row: (text) => page.locator(".rows li", { hasText: text }),
    pressOn: (text, name) => operator.row(text).getByRole("button", { name, exact: true }).click(),
    confirm: (name) => page.getByRole("dialog").getByRole("button", { name, exact: true }).click(),
    follow: (name) => page.getByRole("link", { name, exact: true }).click(),
    async signIn(secret = SECRET) {
      await page.getByLabel("Admin secret").fill(secret);
      await operator.press("Sign in");
    },
    async draft(order, target) {
      await operator.press("Give an order");
      await page.locator("[name=order]").selectOption(order);
      await page.locator("[name=target]").fill(target);
    },
  });
}

async function signedIn(...where) {
  const operator = await openPage(...where);
  await operator.signIn();
  await operator.sees(".updated", "As of");
  return operator;
}

const listed = async (server, order) => JSON.parse((await server.order(order, "--json")).stdout)[order];

test("the secret is kept for the tab alone until signing out, and wrong ones are told apart from too many", async (t) => {
  const server = await ownServer(t, { limits: "wrong_secrets = { burst = 2, per_second = 0.01 }" });
  const operator = await openPage(`${server.url}/admin`, SMALL_PHONE);
  const { page } = operator;
  await operator.signIn("пароль-не-из-ascii-знаков");
  await operator.sees(".refusal", "not an admin secret");
  assert.deepEqual(operator.asked, []);
  await fits(operator, "operator-sign-in");

  await operator.signIn(` ${SECRET} `);
  await operator.sees(".state", "Healthy");
  await page.reload();
  await operator.sees(".version", /^\d+\.\d+\.\d+/);
  assert.ok(!JSON.stringify([page.url(), await page.context().storageState()]).includes(SECRET));
  await operator.press("Sign out");
  assert.ok(!(await page.evaluate(() => JSON.stringify(sessionStorage))).includes(SECRET));

  for (const said of ["not this server's admin secret", "not this server's admin secret", /Too many .* Try again in \d+ s/]) {
    await operator.signIn("a-wrong-secret-of-some-length");
    await operator.sees(".refusal", said);
  }
});

test("a server that is down or restarted is said to be, and one with a new secret is tried once", async (t) => {
  const first = await ownServer(t);
  const listen = new URL(first.url).host;
  const operator = await signedIn(`${first.url}/admin`);
  await operator.draft("ban", "192.0.2.1");
  await first.stop();
  await operator.confirm("Ban");
  await operator.sees("dialog .refusal", "may or may not have been carried out");
  await operator.press("Cancel");
  await operator.sees(".trouble", "does not answer");
  await operator.sees(".state", "Unknown");

  const second = await ownServer(t, { listen });
  await operator.page.clock.fastForward(60_000);
  await operator.sees(".restarted", "was restarted");
  await operator.seesNo(".trouble");

  await second.stop();
  await ownServer(t, { listen, secret: "another-secret-altogether" });
  await operator.page.clock.fastForward(60_000);
  await operator.sees(".sign-in .refusal", "no longer takes that secret");
  operator.asked.length = 0;
  await operator.page.clock.runFor(120_000);
  await operator.page.reload();
  await operator.sees(".sign-in");
  assert.deepEqual(operator.asked, []);
});

test("a row's orders reach that player, whose name is only text", async (t) => {
  const server = await ownServer(t);
  const name = "<b>--for</b>";
  await seatCrowd(t, server.url, "MAIN", [name, "Kim", "Ben"]);
  const operator = await signedIn(`${server.url}/admin#tables`, SMALL_PHONE, { colorScheme: "dark" });
  await operator.follow("MAIN");
  await operator.pressOn(name, "Mute");
  await operator.sees("dialog h2", `Mute ${name}?`);
  await operator.confirm("Mute");
  await operator.row(name).getByText("muted").waitFor();
  await fits(operator, "operator-players");
  await operator.pressOn(name, "Unmute");
  await operator.sees(".outcome", "no longer muted");

  await operator.pressOn("Kim", "Kick");
  await operator.confirm("Kick");
  await operator.row("Kim").waitFor({ state: "detached" });

  await operator.pressOn("Ben", "Ban");
  await operator.type("For how long", "soon");
  await operator.confirm("Ban");
  await operator.sees("dialog .refusal", /^Give a time such as/);
  await operator.type("For how long", "２h");
  await operator.confirm("Ban");
  await operator.sees(".outcome", /Ben .* is banned for 2h/);

  await operator.pressOn(name, "Mute");
  await operator.choose("Everyone at 127.0.0.1");
  await operator.confirm("Mute");
  await operator.follow("Bans");
  await operator.row("Ben").getByText("2 hours left").waitFor();
  await operator.pressOn("Ben", "Unban");
  await operator.row("Ben").waitFor({ state: "detached" });
  assert.deepEqual((await listed(server, "bans")).map(({ penalty, target }) => [penalty, target]), [["mute", "127.0.0.1/32"]]);
});

test("under a sub-path and a password, a typed link closes a table, which is listed and reopened", async (t) => {
  const server = await ownServer(t, { flags: ["--password", "friends only"] });
  const proxy = await startProxy(t, server.url, "/cards");
  const operator = await signedIn(`${proxy.url}admin`);
  await operator.draft("close", `${proxy.url}t/casino`);
  await operator.confirm("Close");
  await operator.sees(".outcome", "CASINO is closed");
  await operator.follow("Tables");
  await operator.page.getByLabel("Show").selectOption("Closed");
  await operator.sees(".count", /^1 of \d+ tables/);
  await operator.pressOn("CASINO", "Reopen");
  await operator.sees(".count", /^0 of/);
  assert.equal(operator.link, `${proxy.url}admin#tables`);
  assert.deepEqual((await listed(server, "tables")).filter(({ closed }) => closed), []);
});

test("a club leads to its members, and can be closed and reopened", async (t) => {
  const [owner] = await seatCrowd(t, room.url, "MAIN", ["Olga"]);
  await owner({ type: "create_club", name: "Thursdays" });
  const operator = await signedIn("/admin#clubs");
  await operator.row("Thursdays").getByRole("link").click();
  await operator.row("Olga").getByText("owner").waitFor();
  await operator.page.goBack();
  await operator.pressOn("Thursdays", "Close");
  await operator.confirm("Close");
  await operator.pressOn("Thursdays", "Reopen");
  await operator.sees(".outcome", "is open");
});

test("a player is exported to a file, and forgotten only after agreeing to what that means", async (t) => {
  const server = await ownServer(t);
  await seatCrowd(t, server.url, "MAIN", ["--yes"]);
  await server.order("backup");
  const operator = await signedIn(`${server.url}/admin#players`, SMALL_PHONE);
  const [download] = await Promise.all([operator.page.waitForEvent("download"), operator.pressOn("--yes", "Export")]);
  assert.match(download.suggestedFilename(), /^cardroom-[\da-f-]{36}\.json$/);
  assert.match(JSON.stringify(await json(await download.createReadStream())), /"--yes"/);

  await operator.draft("forget", "Someone else");
  await operator.sees("dialog", /What goes.*Old backups.*The server has \d backups?, going back to/s);
  await fits(operator, "operator-forget");
  const agreement = operator.page.getByLabel("cannot be undone");
  await agreement.check();
  await operator.type("Name or id", "--yes");
  await operator.confirm("Forget");
  await agreement.check();
  assert.ok(!operator.asked.includes("forget"));
  await operator.confirm("Forget");
  await operator.sees(".count", "Nobody is at a table");
  await assert.rejects(server.order("export", "--", "--yes"));
});

test("a backup is taken and listed, and one that fails says why", async (t) => {
  const server = await ownServer(t);
  const operator = await signedIn(`${server.url}/admin#backups`);
  await operator.sees(".schedule", "Every day, keeping 7");
  await operator.press("Back up now");
  await operator.sees(".outcome", ".db");
  await operator.row((await listed(server, "backups")).copies[0].name).waitFor();

  const folder = join(server.data, "backups");
  rmSync(folder, { recursive: true });
  symlinkSync(join(server.data, "unmounted", "disk"), folder);
  await operator.press("Back up now");
  await operator.sees(".outcome.refused", "backups");
  await operator.sees(".failure", "The last backup failed");
});

test("only the section on show is refreshed, not in a hidden tab, and a thousand tables keep their search and focus", async () => {
  const operator = await signedIn();
  const { page, asked } = operator;
  const [model] = await listed(room, "tables");
  const tables = Array.from({ length: 1000 }, (_, index) => ({ ...model, standing: false, table: `T${1000 + index}` }));
  await page.route("**/admin", (route) => (route.request().postDataJSON()[0] === "tables" ? route.fulfill({ json: { tables, warnings: [] } }) : route.fallback()));
  assert.deepEqual([...new Set(asked)], ["status"]);
  await operator.follow("Tables");
  await operator.sees(".count", "1,000 tables, showing 1 to 50");
  await page.getByRole("searchbox").fill("t１５");
  await operator.press("Next");
  await operator.sees(".count", "100 of 1,000 tables, showing 51 to 100");

  await operator.row("T1560").getByRole("button").focus();
  tables[599].standing = true;
  tables[560].closed = true;
  await page.clock.fastForward(60_000);
  await page.locator("[data-key=T1560] button:focus", { hasText: "Reopen" }).waitFor();
  assert.equal(await page.getByRole("searchbox").inputValue(), "t１５");

  const setHidden = (value) => page.evaluate((hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, value);
  await setHidden(true);
  asked.length = 0;
  await page.clock.runFor(120_000);
  assert.deepEqual(asked, []);
  tables.splice(500, 10);
  await setHidden(false);
  await operator.sees(".count", "90 of 990 tables");
  assert.deepEqual(asked, ["status", "tables"]);
});

test("the plots show the span that is chosen, and a fault is said", async () => {
  const operator = await signedIn();
  await operator.page.route("**/admin", async (route) => {
    const { status } = await (await route.fetch()).json();
    const stepMs = route.request().postDataJSON().includes("1day") ? 240_000 : 10_000;
    const samples = Array.from({ length: 360 }, (_, index) => ({ at_ms: status.now_ms - (359 - index) * stepMs, connections: index + 1, moves: 20 * index }));
    await route.fulfill({ json: { status: { ...status, samples, fault: "The disk is full." }, warnings: [] } });
  });
  await operator.press("Refresh");
  await operator.hearsLine(".connected-plot", "From 1 to 360");
  await operator.hearsLine(".moves-plot", "lowest 120, highest 120");
  await operator.sees(".fault", "The disk is full.");
  await operator.choose("Last day");
  await operator.hearsLine(".moves-plot", "lowest 5, highest 5");
  await fits(operator, "operator-health");
});

test("a server that has just started, or a sample just after another, makes no spike in moves a minute", () => {
  const rates = (...pairs) => [...movesPerMinute(pairs.map(([at_ms, moves]) => ({ at_ms, moves }))).values()];
  assert.deepEqual(rates([0, 0], [1000, 3]), [0, 3]);
  assert.deepEqual(rates([0, 0], [60_000, 10], [120_000, 10], [120_001, 11]).map(Math.round), [10, 10, 0, 1]);
});

test("a span of time is written in its two largest units", () => {
  assert.deepEqual([-5, 59_999, 3_600_000, 3_661_000, 90_000_000].map(span), ["0 seconds", "59 seconds", "1 hour", "1 hour 1 minute", "1 day 1 hour"]);
});
