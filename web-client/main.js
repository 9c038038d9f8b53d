// Starts the page, and shows the screen that its address names.

import { Connection } from "./link/connection.js";
import { showLobby } from "./lobby/lobby.js";
import { clubInAddress, isPlanAddress, lobbyUrl, planUrl, tableInAddress, tableUrl, takeSecretCode } from "./page/address.js";
import { needMarkup, neededMarkup } from "./page/markup.js";
import { keepNoticesOver, orRefuse, showLinkTrouble, showNotice, showRefusal } from "./page/notices.js";
import { clone, fill, part } from "./page/template.js";
import { applyPreferences } from "./settings/preferences.js";
import { showTable } from "./table/table.js";

/** @import { Table, Widget } from "./table/table.js" */
/** @import { Update } from "./types/protocol.js" */

/**
 * What a screen is given.
 * @typedef {object} Screen
 * @property {HTMLElement} root
 * @property {Connection} connection
 * @property {AbortSignal} signal Aborts when another screen takes its place.
 * @property {(arrival: Update) => void} goToTable
 * @property {(url: string) => void} goToClub
 * @property {() => void} goToPlan
 * @property {() => void} goToLobby
 * @property {(table: Table) => Widget} [inClub] For a table that a club shows: the club brings the viewer to it, and this
 *   mounts what the club adds.
 */

const connection = new Connection(showLinkTrouble, showBan, showOtherPlayer);
let shown = new AbortController();

/** Each screen has a root of its own, so that work which outlasts it, such as a download, still finds its markup. */
function replaceScreen() {
  shown.abort();
  shown = new AbortController();
  const old = part(document, "#screen");
  const root = /** @type {HTMLElement} */ (old.cloneNode());
  old.replaceWith(root);
  keepNoticesOver(root);
  return root;
}

/** @param {Update} [arrival] The answer that brought this connection to the table in the address. */
function showScreen(arrival) {
  const root = replaceScreen();
  const screen = { root, connection, signal: shown.signal, goToTable, goToClub, goToPlan, goToLobby };
  const [code, club] = [tableInAddress(), clubInAddress()];
  const deviceCode = takeSecretCode("link");
  if (deviceCode) offerToAdopt(screen, deviceCode).catch(showRefusal);
  // A new socket is at no table, so a player who walks off shows as away and keeps their seat.
  if (!arrival) connection.open();
  if (code) showTable(screen, code, arrival);
  else if (club) orRefuse(import("./club/club.js"), "the club").then(({ showClub }) => screen.signal.aborted || showClub(screen, club), showRefusal);
  else if (isPlanAddress()) orRefuse(import("./plan/plan.js"), "the planner").then(({ showPlan }) => screen.signal.aborted || showPlan(screen), showRefusal);
  else showLobby(screen);
  scrollTo(0, 0);
}

/**
 * @param {Screen} screen
 * @param {string} code From another device.
 */
async function offerToAdopt(screen, code) {
  await new Promise((resolve) => connection.onReady(screen.signal, () => resolve(undefined)));
  await (await orRefuse(import("./link/devices.js"), "the link")).adopt(screen, code);
}

/** @param {string} why */
function showBan(why) {
  const root = replaceScreen();
  showNotice("");
  root.replaceChildren(clone("banned"));
  fill(root, { ".why": why });
  part(root, "button").onclick = () => showScreen();
  document.title = "cardroom";
}

/** @param {string} name */
function showOtherPlayer(name) {
  goToLobby();
  showNotice(`This browser now plays as ${name}.`);
}

/** @param {Update} arrival */
function goToTable(arrival) {
  history.pushState(null, "", tableUrl(arrival.table));
  showScreen(arrival);
}

/** @param {string} url */
function goToClub(url) {
  history.pushState(null, "", url);
  showScreen();
}

function goToPlan() {
  history.pushState(null, "", planUrl);
  showScreen();
}

function goToLobby() {
  history.replaceState(null, "", lobbyUrl);
  showScreen();
}

applyPreferences();
needMarkup(import.meta.url, "training/training.html");
neededMarkup().then(() => {
  addEventListener("popstate", () => showScreen());
  showScreen();
});
