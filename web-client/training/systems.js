// Names the count systems, and their counts.

import { signed } from "../page/amounts.js";

/** @type {Record<string, string>} Any other system is a list of ten tags. */
export const SYSTEM_NAMES = { "hi-lo": "Hi-Lo", ko: "KO", "hi-opt-2": "Hi-Opt II", "omega-2": "Omega II", zen: "Zen" };

/** @param {string} system */
export function systemName(system) {
  return SYSTEM_NAMES[system] ?? "Your tags";
}

/**
 * Only a system whose tags add up to 0 over a deck has one. The last tag is for four ranks.
 * @param {string} system
 */
export function hasTrueCount(system) {
  if (system in SYSTEM_NAMES) return system !== "ko";
  return system.split(",").reduce((sum, tag, index) => sum + Number(tag) * (index === 9 ? 4 : 1), 0) === 0;
}

/** @param {{ system: string, true_count: number }} count A whole number. */
export function countText({ system, true_count }) {
  return `${hasTrueCount(system) ? "True" : "Running"} count ${signed(true_count)}`;
}
