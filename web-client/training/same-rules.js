// Opens a practice table with the rules of the one that the player is at.

import { remembered } from "../page/memory.js";

/** @import { Scene, Table } from "../table/table.js" */
/** @import { Drill } from "../types/protocol.js" */

const DRILLS_KEPT = 20;

const memory = remembered("localStorage", "drill-depths");
/** @returns {[string, number][]} Each drill's `reshuffle_below` as it was opened, which its rules give as a whole shoe. */
const depths = () => JSON.parse(memory.get() ?? "[]");

/**
 * @param {Table} table
 * @param {Scene} scene
 * @param {{ seats: number, drill?: Drill }} kind
 */
export async function openWithSameRules(table, { about, update }, { seats, drill }) {
  const { connection, signal } = table;
  /** @type {Record<string, unknown>} */
  const rules = { ...about.rules, seats, advice: true, top_up: true, rounds: null, turn_seconds: null };
  if (update.view.drill) rules.reshuffle_below = new Map(depths()).get(table.code) ?? (await usualDepth(table, about));
  if (rules.reshuffle_below === undefined) delete rules.reshuffle_below;
  const arrival = await connection.ask({ type: "create", preset: about.preset, rules, drill, private: true }, "update");
  if (drill && rules.reshuffle_below !== undefined) {
    memory.set(JSON.stringify([...depths(), [arrival.table, rules.reshuffle_below]].slice(-DRILLS_KEPT)));
  }
  if (!signal.aborted) table.goToTable(arrival);
}

/**
 * For a drill that was opened some other way. With other decks than its preset's, the server chooses.
 * @param {Table} table
 * @param {Scene["about"]} about
 */
async function usualDepth({ connection }, { preset, rules }) {
  const { presets } = await connection.ask({ type: "presets" }, "presets");
  const usual = presets.find((info) => info.preset === preset)?.rules;
  return usual && "reshuffle_below" in usual && "decks" in rules && usual.decks === rules.decks ? usual.reshuffle_below : undefined;
}
