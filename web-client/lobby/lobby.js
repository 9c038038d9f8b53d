// The first screen: a name, and every way to a table or a club.

import { sitOrWatch, watch } from "../link/entering.js";
import { takeName } from "../link/naming.js";
import { Refused } from "../link/refused.js";
import { onPress, onSubmit } from "../page/actions.js";
import { clubUrl } from "../page/address.js";
import { orRefuse, showUnlessOffline } from "../page/notices.js";
import { clone, part } from "../page/template.js";
import { clubCodeIn, tableCodeIn } from "../page/typed.js";
import { offerDrills } from "../training/drills.js";
import { addGames, drawGames } from "./games.js";
import { mountOpenTables } from "./open-tables.js";
import { mountYourTables } from "./your-tables.js";

/** @import { Screen } from "../main.js" */
/** @import { PresetInfo, Request, Update } from "../types/protocol.js" */

/** @param {Screen} screen */
export function showLobby(screen) {
  const { root, connection, signal, goToTable, goToClub, goToPlan } = screen;
  const lobby = clone("lobby");
  addGames(part(lobby, ".presets"));
  root.replaceChildren(lobby);
  document.title = "cardroom";

  const nameForm = part(lobby, ".name-form", HTMLFormElement);
  const nameField = part(nameForm, "input", HTMLInputElement);
  nameField.value = connection.name;
  nameField.onchange = () => nameForm.requestSubmit();
  onSubmit(nameForm, () => takeName(connection, nameField));

  /** @param {() => Promise<Update>} arrive */
  async function enter(arrive) {
    await takeName(connection, nameField);
    const arrival = await arrive();
    if (!signal.aborted) goToTable(arrival);
  }

  /** @param {Request} command */
  const enterBy = (command) => enter(() => connection.ask(command, "update"));
  /** @param {string} table */
  const sitAt = (table) => enter(() => sitOrWatch(connection, table));
  /** @param {string} table */
  const watchAt = (table) => enter(() => watch(connection, table));

  /**
   * A club's code looks like a private table's, so only the server can tell them apart.
   * @param {string} text
   */
  async function enterByCode(text) {
    const club = clubCodeIn(text);
    await takeName(connection, nameField);
    try {
      if (!club?.isLink) return await sitAt(tableCodeIn(text));
    } catch (error) {
      if (!club || !Refused.as(error, "no_table", "bad_value")) throw error;
      await connection.ask({ type: "join_club", club: club.code }, "club").catch((refusal) => {
        // The club's own page says why it is locked or full.
        if (!Refused.as(refusal, "not_allowed", "table_full")) throw error;
      });
    }
    if (club && !signal.aborted) goToClub(clubUrl(club.code) + club.hash);
  }

  const codeField = part(lobby, ".code-form input", HTMLInputElement);
  onSubmit(part(lobby, ".code-form"), () => enterByCode(codeField.value));

  const gameNight = part(lobby, ".game-night", HTMLButtonElement);
  onPress(gameNight, async () => {
    await takeName(connection, nameField);
    await (await orRefuse(import("./game-night.js"), "the game night")).startGameNight(screen);
  });

  async function listClubs() {
    const { clubs } = await connection.ask({ type: "your_clubs" }, "your_clubs");
    const section = part(lobby, ".your-clubs");
    section.hidden &&= clubs.length === 0;
    if (!section.hidden) (await orRefuse(import("./your-clubs.js"), "your clubs")).drawYourClubs(section, clubs, goToClub);
  }

  part(lobby, ".to-plan").onclick = (event) => {
    // These ask for another tab or window.
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    goToPlan();
  };

  onPress(part(lobby, ".show-record"), async () => {
    await (await orRefuse(import("../training/record.js"), "your record")).openRecord(connection);
  });
  onPress(part(lobby, ".show-devices"), async () => {
    (await orRefuse(import("../link/devices.js"), "the form")).openDevices(screen);
  });
  onPress(part(lobby, ".show-data"), async () => {
    (await orRefuse(import("../settings/your-data.js"), "the form")).openYourData(screen);
  });
  onPress(part(lobby, ".show-settings"), async () => {
    (await orRefuse(import("../settings/dialog.js"), "the settings")).openSettings(screen);
  });

  /** @param {PresetInfo[]} presets */
  function drawPresets(presets) {
    drawGames(part(lobby, ".presets"), presets, (preset) => enterBy({ type: "join", preset }));
    const create = part(lobby, ".create", HTMLButtonElement);
    onPress(create, async () => {
      (await orRefuse(import("./create-form.js"), "the form")).openCreateForm(presets, enterBy);
    });
    create.disabled = gameNight.disabled = false;
    offerDrills(part(lobby, ".drills"), screen, enterBy);
    part(lobby, ".practice").hidden = false;
  }

  const openTables = mountOpenTables(part(lobby, ".open-tables"), { connection, signal, sitAt, watchAt });
  const refreshYourTables = mountYourTables(part(lobby, ".your-tables"), { connection, signal, sitAt, watchAt });
  /** @type {Promise<unknown>} */
  let listing = Promise.resolve();
  // The games wait for the lists above them, which would otherwise move them from under a finger.
  connection.on("presets", signal, ({ presets }) => listing.then(() => drawPresets(presets)));
  connection.onReady(signal, () => {
    nameField.value ||= connection.name;
    listing = Promise.all([refreshYourTables(), listClubs().catch(showUnlessOffline)]);
    Promise.all([connection.ask({ type: "presets" }, "presets"), openTables.follow()]).catch(showUnlessOffline);
  });
}
