// Starts the page, and shows the screen that its address names.

import { Connection } from "./link/connection.js";
import { drawFarewell, farewellDue, forgetPlayer, reloadIfForgotten } from "./link/forgetting.js";
import { reloadIfOutdated } from "./link/reloads.js";
import { showLobby } from "./lobby/lobby.js";
import { clubInAddress, isPlanAddress, lobbyUrl, planUrl, tableInAddress, tableUrl, takeSecretCode } from "./page/address.js";
import { needMarkup, neededMarkup } from "./page/markup.js";
import { keepNoticesOver, orRefuse, showLinkTrouble, showNotice, showRefusal } from "./page/notices.js";
import { clone, fill, part } from "./page/template.js";
import { applyPreferences } from "./settings/preferences.js";
import { showTable } from "./table/table.js";

/** @import { Farewell } from "./link/forgetting.js" */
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

const connection = new Connection({
  onTrouble: showLinkTrouble,
  onBanned: showBan,
  onPasswordWanted: showPasswordForm,
  onForgotten: (token, isCertain) => showForgotten(forgetPlayer(token, isCertain)),
  onOtherPlayer: showOtherPlayer,
});
let shown = new AbortController();
/** @type {AbortSignal | undefined} Of the screen that asks for the password. */
let asking;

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
  const farewell = farewellDue();
  if (farewell) return showForgotten(farewell);
  const root = replaceScreen();
  const screen = { root, connection, signal: shown.signal, goToTable, goToClub, goToPlan, goToLobby };
  const [code, club] = [tableInAddress(), clubInAddress()];
  connection.onReady(screen.signal, () => offerToAdopt(screen).catch(showRefusal));
  // A new socket is at no table, so a player who walks off shows as away and keeps their seat.
  if (!arrival) connection.open();
  if (code) showTable(screen, code, arrival);
  else if (club) orRefuse(import("./club/club.js"), "the club").then(({ showClub }) => screen.signal.aborted || showClub(screen, club), showRefusal);
  else if (isPlanAddress()) orRefuse(import("./plan/plan.js"), "the planner").then(({ showPlan }) => screen.signal.aborted || showPlan(screen), showRefusal);
  else showLobby(screen);
  scrollTo(0, 0);
}

/** @param {Screen} screen */
async function offerToAdopt(screen) {
  const code = takeSecretCode("link");
  if (code) await (await orRefuse(import("./link/devices.js"), "the link")).adopt(screen, code);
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

/** The address stays as it is, and names the screen that follows. */
async function showPasswordForm() {
  if (asking?.aborted === false) return;
  const root = replaceScreen();
  const signal = (asking = shown.signal);
  showNotice("");
  const loading = import("./link/password.js");
  // The restart that brought a new password may have brought an upgrade too, and this page's files are then gone.
  if (await loading.then(neededMarkup).then(() => false, () => reloadIfOutdated(undefined))) return;
  orRefuse(loading, "the password form").then(
    ({ askForPassword }) => signal.aborted || askForPassword({ root, connection, signal }, showScreen),
    (refusal) => showLinkTrouble(refusal.message),
  );
}

/** @param {Farewell} farewell */
function showForgotten(farewell) {
  const root = replaceScreen();
  showNotice("");
  drawFarewell(root, farewell);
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
  addEventListener("popstate", () => reloadIfForgotten() || showScreen());
  showScreen();
});
