// Turns samples of the running total of moves into moves a minute.

/** @import { Sample } from "./reports.js" */

const MINUTE_MS = 60_000;

/**
 * Each rate is over the minute before its sample, or since the sample before if that is longer ago. The samples of the
 * first minute take that whole minute's rate, since what came before them is not known.
 * @param {Sample[]} samples Oldest first.
 * @returns {Map<number, number>} By time.
 */
export function movesPerMinute(samples) {
  const [first, last] = [samples[0], samples.at(-1)];
  if (!first || !last) return new Map();
  const minuteIn = samples.find(({ at_ms }) => at_ms - first.at_ms >= MINUTE_MS) ?? last;
  return new Map(
    samples.map((sample) => {
      const before = samples.filter(({ at_ms }) => sample.at_ms - at_ms >= MINUTE_MS).at(-1);
      const [from, to] = before ? [before, sample] : [first, minuteIn === last ? sample : minuteIn];
      return [sample.at_ms, (Math.max(0, to.moves - from.moves) * MINUTE_MS) / Math.max(MINUTE_MS, to.at_ms - from.at_ms)];
    }),
  );
}
