// The words for a plan's count system. Its tags come with the plan.

import { SYSTEM_NAMES, hasTrueCount } from "../training/systems.js";

/** The cards that a system's tags belong to, in order. */
export const CARDS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "T"];

/** @param {string} system A name, or ten tags. */
export function systemTitle(system) {
  return SYSTEM_NAMES[system] ?? "Your own count";
}

/** @param {string} system */
export function countName(system) {
  return hasTrueCount(system) ? "True count" : "Running count";
}
