// The lobby and the dialogs fit every size of window. These tests also leave pictures in screenshots/.

import assert from "node:assert/strict";

import { fits } from "./fit.js";
import { DESKTOP, PHONE, openRoom } from "./room.js";

const SIZES = [{ width: 320, height: 568 }, PHONE, { width: 740, height: 300 }, DESKTOP];

const room = openRoom();

/** Runs in the page: which of these cannot be pressed without scrolling, or are not there at all. */
function outOfReach(selector) {
  const controls = [...document.querySelectorAll(selector)].filter((control) => control.checkVisibility());
  const isInReach = (control) => {
    const { left, top, right, bottom } = control.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) => control.contains(document.elementFromPoint((left + right) / 2, y)));
  };
  return controls.length === 0 ? [selector] : controls.filter((control) => !isInReach(control)).map(({ outerHTML }) => outerHTML);
}

/** `essentials` selects what must be in view at every size. */
async function fitsEverySize(visitor, name, essentials) {
  for (const size of SIZES) {
    await visitor.page.setViewportSize(size);
    await fits(visitor, name);
    assert.deepEqual(await visitor.page.evaluate(outOfReach, essentials), [], `${name} at ${size.width}`);
  }
}

room.testInEachFont("a newcomer has all four games and blackjack's presets in view", async () => {
  const ada = await room.visit();
  await ada.seesGames();
  await ada.sees(".open-tables li");
  await fitsEverySize(ada, "lobby", ".presets :is(button, input)");
});

room.testInEachFont("a player's own tables come first, and each table has its game's picture", async () => {
  const ada = await room.visit();
  for (const [preset, name] of [["video-poker", ""], ["vegas", "Wednesday with the Featherstones"], ["duel", ""]]) {
    await ada.createTable({ preset, listed: true, rules: { name } });
    await ada.page.goBack();
  }
  await ada.sees(".your-table", "Duel");
  await ada.sees(".listing", "Featherstones");
  await fitsEverySize(ada, "returning", ".your-table:first-child button");
  const pictures = (rows) => ada.page.locator(`${rows} use`).evaluateAll((uses) => uses.map((use) => [use.href.baseVal.split("#")[1], use.getBBox().width > 0]));
  assert.deepEqual(await pictures(".your-table"), [["duel", true], ["blackjack", true], ["video-poker", true]]);
  assert.deepEqual(await pictures('.listing:has-text("MAIN")'), [["blackjack", true]]);
});

room.testInEachFont("the lobby's dialogs keep their buttons in view", async () => {
  const ada = await room.visit("/", DESKTOP, { hasTouch: true });
  await ada.seesGames();
  for (const [button, name, shown] of [["Create a table", "create", ".rule-fields label"], ["Settings", "settings", "legend"], ["Your record", "no-record", "p"], ["Your data", "your-data", "p"]]) {
    await ada.press(button);
    await ada.sees(`dialog ${shown}`);
    await fitsEverySize(ada, name, "dialog footer button");
    await ada.page.keyboard.press("Escape");
  }
  await ada.press("Another device");
  await ada.press("Get a code");
  await ada.sees(".qr");
  await fitsEverySize(ada, "devices", "dialog :is(footer button, .qr, .code)");
});

room.testInEachFont("an invite's link and QR code are in view together, and so is all that it asks of a friend", async () => {
  const ada = await room.visit();
  await ada.page.evaluate(() => (navigator.share = async () => {}));
  await ada.createTable();
  await ada.press("Invite");
  await ada.sees(".qr");
  await fitsEverySize(ada, "invite", "dialog :is(button, .qr, .code)");
  const bob = await room.visit(ada.link);
  await bob.sees("dialog", "Blackjack, casino · 1 seated");
  await fitsEverySize(bob, "door", "dialog :is(button, input)");
});
