// The buttons that open a trainer table for the plan on show.

import { onPress } from "../page/actions.js";
import { remembered } from "../page/memory.js";
import { part } from "../page/template.js";
import { adoptTraining } from "../training/settings.js";
import { write } from "./fields.js";

/** @import { Screen } from "../main.js" */
/** @import { StrategyChart } from "../types/protocol.js" */

const chosenBots = remembered("localStorage", "plan.bots");

/**
 * @param {HTMLElement} section
 * @param {Screen} screen
 * @param {() => Promise<void>} settle Makes the plan on show the server's latest.
 */
export function mountPractice(section, { connection, signal, goToTable }, settle) {
  const bots = part(section, "select", HTMLSelectElement);
  const drill = part(section, ".drill-indices");
  write(bots, chosenBots.get());
  bots.onchange = () => chosenBots.set(bots.value);
  // Or the table would send the page's old settings over the plan's.
  connection.on("training", signal, adoptTraining);

  /** @param {{ bots: number } | { drill: "indices" }} table */
  async function practise(table) {
    await settle();
    if (signal.aborted) return;
    const arrival = await connection.ask({ type: "practise", ...table }, "update");
    if (!signal.aborted) goToTable(arrival);
  }

  onPress(part(section, ".practise"), () => practise({ bots: Number(bots.value) }));
  onPress(drill, () => practise({ drill: "indices" }));

  /** @param {StrategyChart} chart */
  return ({ indices }) => {
    drill.hidden = !indices?.length;
  };
}
