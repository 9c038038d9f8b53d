// Puts one of the player's own tables into words.

import { fullName } from "../games/registry.js";
import { chips } from "../page/amounts.js";
import { capitalised, listed } from "../page/words.js";
import { DRILLS } from "../training/drills.js";

/** @import { TableSummary, YourTable } from "../types/protocol.js" */

/** @type {[Intl.RelativeTimeFormatUnit, number][]} In minutes, the longest first. */
const UNITS = [["year", 525_600], ["month", 43_200], ["day", 1440], ["hour", 60], ["minute", 1]];

const relative = new Intl.RelativeTimeFormat("en");

/**
 * @param {YourTable} entry
 * @param {number} nowMs
 */
export function describe({ summary, visited_at_ms }, nowMs) {
  const when = visited_at_ms == null ? "" : ago((nowMs - visited_at_ms) / 60_000);
  if (!summary) return { title: "Table", game: "", state: "Cannot be read just now", bank: "", people: "", when };
  // Each name is isolated, so that one written right to left cannot reorder its neighbours.
  const names = [...summary.people.map((name) => `\u2068${name}\u2069`), ...(summary.more_people ? ["others"] : [])];
  const game = gameName(summary);
  return {
    title: summary.name ?? game,
    game: summary.name ? game : "",
    state: state(summary),
    bank: summary.bank == null ? "" : chips(summary.bank),
    people: names.length > 0 ? `with ${listed(names)}` : "",
    when,
  };
}

/** @param {TableSummary} summary */
function gameName({ game, preset, drill }) {
  if (drill) return `${DRILLS[drill].name} drill`;
  return fullName({ game, preset });
}

/** @param {TableSummary} summary */
function state({ stage, seated, has_sat }) {
  const stages = { waiting: "waiting for players", under_way: seated ? "unfinished" : "under way", over: "finished" };
  return capitalised([!has_sat && "you host", stage && stages[stage]].filter(Boolean).join(", "));
}

/** @param {number} minutes Below zero if this device's clock is slow. */
export function ago(minutes) {
  const unit = UNITS.find(([, length]) => minutes >= length);
  return unit ? relative.format(-Math.floor(minutes / unit[1]), unit[0]) : "just now";
}
