// The count systems that have names, and their tags, for the form and the crib.

/** The cards that a system's tags belong to, in order. */
export const CARDS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "T"];

export const SYSTEMS = new Map([
  ["hi-lo", { title: "Hi-Lo", tags: [-1, 1, 1, 1, 1, 1, 0, 0, 0, -1] }],
  ["ko", { title: "KO", tags: [-1, 1, 1, 1, 1, 1, 1, 0, 0, -1] }],
  ["hi-opt-2", { title: "Hi-Opt II", tags: [0, 1, 1, 2, 2, 1, 1, 0, 0, -2] }],
  ["omega-2", { title: "Omega II", tags: [0, 1, 1, 2, 2, 2, 1, 0, -1, -2] }],
  ["zen", { title: "Zen", tags: [-1, 1, 1, 2, 2, 2, 1, 0, 0, -2] }],
]);

/** @param {string} system A name, or ten tags. */
export function systemTitle(system) {
  return SYSTEMS.get(system)?.title ?? "Your own count";
}

/** @param {string} system */
export function tagsOf(system) {
  return SYSTEMS.get(system)?.tags ?? system.split(",").map(Number);
}

/**
 * The name that some tags go by, or else the tags themselves.
 * @param {number[]} tags
 */
export function systemOf(tags) {
  return [...SYSTEMS].find(([, known]) => known.tags.join() === tags.join())?.[0] ?? tags.join();
}

/**
 * The sum of one deck's tags. Unless it is 0, a plan goes by the running count.
 * @param {string} system
 */
export function imbalance(system) {
  return tagsOf(system).reduce((sum, tag, card) => sum + tag * (CARDS[card] === "T" ? 16 : 4), 0);
}

/** @param {string} system */
export function countName(system) {
  return imbalance(system) === 0 ? "True count" : "Running count";
}
