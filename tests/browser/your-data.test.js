// A player downloads what is kept on them, or is forgotten by the server and by every tab.

import assert from "node:assert/strict";
import { json } from "node:stream/consumers";
import { test } from "node:test";

import { faultsAt } from "./fit.js";
import { startProxy } from "./proxy.js";
import { PHONE, openRoom } from "./room.js";
import { Visitor } from "./visitor.js";
import { tapWire } from "./wire.js";

const SIZES = [{ width: 1440, height: 900 }, { width: 390, height: 844 }, { width: 740, height: 300 }, { width: 320, height: 568 }];

const room = openRoom();

const storage = ({ page }) => page.evaluate(() => ({ ...localStorage, ...sessionStorage }));
const isErasing = (response) => response.request().method() === "DELETE";

async function openTab({ page }, address) {
  const tab = new Visitor(await page.context().newPage());
  await tab.page.goto(address);
  return tab;
}

async function askToBeForgotten(visitor) {
  await visitor.press("Your data");
  await visitor.press("Forget me…");
}

/** The server knows of nobody by this name. */
function isUnknown(name) {
  return assert.rejects(room.order("export", name), /no .*player/i);
}

test("a player downloads their data at a table, and once forgotten leaves nothing in any tab", async (t) => {
  const proxy = await startProxy(t, room.url, "/cards");
  const ada = await room.visit(proxy.url, PHONE);
  await ada.page.evaluate(() => localStorage.setItem("cardroom.token./poker/", "another server's"));
  await ada.createTable({ name: "Adelaide", stack: "Ts Td Kh 9d" });
  await ada.standThrough(1);
  const [table, bob] = [ada.link, await room.visit(ada.link)];
  await bob.comeIn("Bob");
  const tabs = [await openTab(ada, table), await openTab(ada, proxy.url)];
  await Promise.all([tabs[0].hasBank("10,025"), tabs[1].seesGames()]);

  await ada.press("Settings");
  await ada.press("Your data");
  const [download] = await Promise.all([ada.page.waitForEvent("download"), ada.press("Download my data")]);
  assert.deepEqual(await json(await download.createReadStream()), JSON.parse((await room.order("export", "Adelaide")).stdout));
  await ada.press("Forget me…");
  await ada.sees("dialog", /Forget Adelaide for good.*What goes.*What stays.*Old backups/s);
  assert.deepEqual(await faultsAt(SIZES, ada, "forget", [".forgetting footer button"]), []);
  await ada.press("Cancel");
  await ada.press("Forget me…");
  await Promise.all([ada.page.waitForResponse(isErasing), ada.press("Forget me")]);

  for (const tab of [ada, ...tabs]) await tab.sees("h1", "You have been forgotten");
  assert.deepEqual(await faultsAt(SIZES, ada, "forgotten", [".forgotten button"]), []);
  await tabs[0].page.reload();
  await tabs[0].sees("h1", "You have been forgotten");
  for (const tab of [ada, ...tabs]) assert.deepEqual(await storage(tab), { "cardroom.token./poker/": "another server's" });
  assert.deepEqual(await ada.page.context().cookies(), []);
  await isUnknown("Adelaide");
  await bob.seesNo(".seat:has-text('Adelaide')");

  await ada.press("Start as a new guest");
  await ada.seesGames();
  assert.equal(await ada.page.getByLabel("Your name").inputValue(), "");
  assert.deepEqual(await ada.reads(".your-table"), []);
});

test("a tab that was cut off, and the one whose answer was lost, do not bring the player back", async () => {
  const ada = await room.visit();
  await ada.createTable({ name: "Beatrix" });
  const cutOff = await openTab(ada, ada.link);
  await ada.page.goBack();
  const wires = [await tapWire(ada), await tapWire(cutOff)];
  await Promise.all([ada.seesGames(), cutOff.hasBank("10,000")]);
  for (const wire of wires) wire.hold(({ type }) => type === "forgotten" || type === "bye");
  await askToBeForgotten(ada);
  await ada.press("Forget me");
  await ada.sees("h1", "You have been forgotten");
  await cutOff.sees("h1", /You have been forgotten|Your player has gone/);
  assert.deepEqual([await storage(ada), await storage(cutOff)], [{}, {}]);
  await isUnknown("Beatrix");
});

test("a tab that hears late leaves the browser's new player alone", async () => {
  const ada = await room.visit();
  await ada.createTable({ name: "Cressida" });
  await ada.page.addInitScript(() => addEventListener("storage", (event) => event.stopImmediatePropagation()));
  await ada.page.reload();
  await ada.hasBank("10,000");
  await ada.page.evaluate(() => localStorage.setItem("cardroom.token", "of a newer player"));
  await room.order("forget", "Cressida", "--yes");
  await ada.sees("h1", "You have been forgotten");
  assert.equal((await storage(ada))["cardroom.token"], "of a newer player");
});
