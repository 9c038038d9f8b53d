// Turns a tournament that has been set up back into the fields that would set it up again.

/** @import { PresetInfo, TournamentPlan, TournamentView } from "../types/protocol.js" */
/** @typedef {TournamentPlan & { name?: string | null, advice?: boolean }} Plan */

/**
 * @param {TournamentView} tournament
 * @param {PresetInfo[]} presets A stage lists only the rules in which it differs from its preset.
 * @returns {Plan}
 */
export function planOf({ name, games, format, stages, deal, score, break_seconds }, presets) {
  const planned = games.map(({ preset, rules, rounds }) => {
    const advice = Boolean(rules.advice ?? presets.find((info) => info.preset === preset)?.rules.advice);
    return { preset, rules: { ...rules, advice, ...(rounds == null ? {} : { rounds }) } };
  });
  const advice = planned.every(({ rules }) => rules.advice);
  return { name, games: planned, format, stages: format === "points" ? stages : null, deal, score, break_seconds, advice };
}
