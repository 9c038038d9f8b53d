// The people whose chat this player has muted, at every table and in every club.

import { remembered } from "../page/memory.js";

/** @import { Person } from "../types/protocol.js" */

const MUTES_KEPT = 100;

const mutes = remembered("localStorage", "muted");

/** @returns {Person[]} */
export function muted() {
  return JSON.parse(mutes.get() ?? "[]");
}

/** @param {Person[]} people */
export function keepMuted(people) {
  mutes.set(JSON.stringify(people.slice(-MUTES_KEPT)));
}
