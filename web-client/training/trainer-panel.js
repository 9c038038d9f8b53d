// The trainer's panel: the standard, warnings, the test, the drills and the record.

import { showUnlessOffline } from "../page/notices.js";
import { part } from "../page/template.js";
import { endsRound } from "../table/facts.js";
import { offerDrills } from "./drills.js";
import { mountRecord } from "./record.js";
import { warningSwitch } from "./warning.js";

/** @import { Table, Widget } from "../table/table.js" */
/** @import { Standard } from "../types/protocol.js" */

/**
 * @param {Table} table
 * @returns {Widget}
 */
export function mountTrainerPanel({ root, connection, signal, hear, askInTurn, goToTable, training }) {
  const panel = part(root, "#trainer-panel");
  const standards = part(panel, ".standards", HTMLFieldSetElement);
  const test = part(panel, ".test input", HTMLInputElement);
  const drawRecord = mountRecord(part(panel, ".record-place"));

  standards.after(warningSwitch(training));

  for (const choice of standards.querySelectorAll("input")) {
    choice.onchange = () => training.chooseStandard(/** @type {Standard} */ (choice.value));
  }
  test.onchange = () => training.chooseTest(test.checked);
  training.onChange(() => {
    part(panel, ".no-advice").hidden = training.allowed;
    standards.disabled = test.disabled = !training.allowed;
    part(standards, `[value=${training.standard}]`, HTMLInputElement).checked = true;
    test.checked = training.test;
  });

  offerDrills(part(panel, ".drills"), async (command) => {
    const arrival = await connection.ask(command, "update");
    if (!signal.aborted) goToTable(arrival);
  });

  async function loadRecord() {
    if (panel.hidden) return;
    try {
      drawRecord((await askInTurn({ type: "stats" }, "stats")).practice);
    } catch (error) {
      showUnlessOffline(error);
    }
  }

  panel.addEventListener("opened", loadRecord);
  hear("grade", loadRecord);
  connection.on("count", signal, loadRecord);

  return ({ update: { you, events, rules }, autopilot, game }) => {
    panel.classList.toggle("shoeless", !game.traits.keepsShoe);
    const isGraded = training.standard !== "off" && !autopilot;
    const hasPlayed = events.some((event) => endsRound(event) && (!("seat" in event) || event.seat === you.seat));
    if (rules || (isGraded && hasPlayed)) loadRecord();
  };
}
