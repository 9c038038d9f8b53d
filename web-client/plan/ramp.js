// Reads and writes a ramp as the protocol has it: `0:10,2:40,4:120`.

/** @typedef {[count: number, bet: number]} Step The bet holds from that count upwards, and the first also below. */

/**
 * @param {string} ramp
 * @returns {Step[]}
 */
export function stepsOf(ramp) {
  return ramp.split(",").map((step) => /** @type {Step} */ (step.split(":").map(Number)));
}

/**
 * @param {Step[]} steps
 * @param {number} count
 */
export function betAt(steps, count) {
  return (steps.filter(([from]) => from <= count).at(-1) ?? steps[0])?.[1] ?? 0;
}

/**
 * Leaves out each step that bets as the one before it does.
 * @param {Step[]} steps
 */
export function changesIn(steps) {
  return steps.filter(([, bet], index) => bet !== steps[index - 1]?.[1]);
}

/** @param {Step[]} steps */
export function rampOf(steps) {
  return changesIn(steps).map((step) => step.join(":")).join();
}
