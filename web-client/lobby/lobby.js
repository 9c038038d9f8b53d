// The first screen: a name, and every way to a table.

import { sitOrWatch, watch } from "../link/entering.js";
import { takeName } from "../link/naming.js";
import { onPress, onSubmit } from "../page/actions.js";
import { orRefuse, showUnlessOffline } from "../page/notices.js";
import { clone, part } from "../page/template.js";
import { tableCodeIn } from "../page/typed.js";
import { offerDrills } from "../training/drills.js";
import { addGames, drawGames } from "./games.js";
import { mountOpenTables } from "./open-tables.js";
import { mountYourTables } from "./your-tables.js";

/** @import { Screen } from "../main.js" */
/** @import { PresetInfo, Request, Update } from "../types/protocol.js" */

/** @param {Screen} screen */
export function showLobby(screen) {
  const { root, connection, signal, goToTable } = screen;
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

  const codeField = part(lobby, ".code-form input", HTMLInputElement);
  onSubmit(part(lobby, ".code-form"), () => sitAt(tableCodeIn(codeField.value)));

  onPress(part(lobby, ".show-record"), async () => {
    await (await orRefuse(import("../training/record.js"), "your record")).openRecord(connection);
  });
  onPress(part(lobby, ".show-devices"), async () => {
    (await orRefuse(import("../link/devices.js"), "the form")).openDevices(screen);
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
    create.disabled = false;
    offerDrills(part(lobby, ".drills"), enterBy);
    part(lobby, ".practice").hidden = false;
  }

  const openTables = mountOpenTables(part(lobby, ".open-tables"), { connection, signal, sitAt, watchAt });
  const refreshYourTables = mountYourTables(part(lobby, ".your-tables"), { connection, signal, sitAt, watchAt });
  let listing = Promise.resolve();
  // The games wait for the list above them, which would otherwise move them from under a finger.
  connection.on("presets", signal, ({ presets }) => listing.then(() => drawPresets(presets)));
  connection.onReady(signal, () => {
    nameField.value ||= connection.name;
    listing = refreshYourTables();
    Promise.all([connection.ask({ type: "presets" }, "presets"), openTables.follow()]).catch(showUnlessOffline);
  });
}
