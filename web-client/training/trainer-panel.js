// The trainer's panel: the standard, the count, warnings, the test, the drills, bots and the record.

import { needMarkup } from "../page/markup.js";
import { showUnlessOffline } from "../page/notices.js";
import { part } from "../page/template.js";
import { endsRound } from "../table/facts.js";
import { countingForm } from "./counting-form.js";
import { offerDrills } from "./drills.js";
import { mountPracticeBots } from "./practice-bots.js";
import { mountRecord } from "./record.js";
import { openWithSameRules } from "./same-rules.js";
import { warningSwitch } from "./warning.js";

/** @import { Scene, Table, Widget } from "../table/table.js" */
/** @import { Drill, Standard } from "../types/protocol.js" */

needMarkup(import.meta.url, "trainer-panel.html");

/**
 * @param {Table} table
 * @returns {Widget}
 */
export function mountTrainerPanel(table) {
  const { root, connection, signal, hear, askInTurn, training } = table;
  const panel = part(root, "#trainer-panel");
  const standards = part(panel, ".standards", HTMLFieldSetElement);
  const test = part(panel, ".test input", HTMLInputElement);
  const drawRecord = mountRecord(part(panel, ".record-place"));
  const drawBots = mountPracticeBots(table, part(panel, ".record-place"));
  /** @type {Scene | undefined} */
  let latest;

  standards.after(countingForm(training), warningSwitch(training));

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

  /** @param {{ drill?: Drill | null }} command */
  const openDrill = async ({ drill }) => latest && drill && openWithSameRules(table, latest, { seats: 1, drill });
  // A table has already told the server how its player counts.
  offerDrills(part(panel, ".drills"), table, openDrill, () => {});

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
  connection.on("countdown_result", signal, loadRecord);

  return (scene) => {
    const { update: { view, you, events, rules }, autopilot, game } = scene;
    latest = scene;
    drawBots(scene);
    part(panel, ".drilled").hidden = view.drill !== "indices";
    panel.classList.toggle("shoeless", !game.traits.keepsShoe);
    const isGraded = training.standard !== "off" && !autopilot;
    const hasPlayed = events.some((event) => endsRound(event) && (!("seat" in event) || event.seat === you.seat));
    if (rules || (isGraded && hasPlayed)) loadRecord();
  };
}
