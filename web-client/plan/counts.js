// How often each count comes, and the edge at it. The rare counts at each end share a row.

import { percent, trend } from "../page/amounts.js";
import { drawList, fill, part } from "../page/template.js";
import { countName } from "./systems.js";
import { SPREAD_OF_95, countsText, signedPercent } from "./wording.js";

/** @import { BettingPlan, CountRow } from "../types/protocol.js" */

/** The share of rounds that each end's row has, at least. */
const TAIL = 0.01;
const MOST_ROWS = 16;

/**
 * The lowest count that this share of the rounds are at or below.
 * @param {CountRow[]} counts
 * @param {number} share
 */
export function countAtShare(counts, share) {
  let below = 0;
  return (counts.find(({ frequency }) => (below += frequency) >= share) ?? counts.at(-1))?.true_count ?? 0;
}

/**
 * @param {HTMLElement} section
 * @param {BettingPlan} plan
 */
export function drawCounts(section, { counts, system }) {
  const rows = rangesOf(counts).map(([low, high]) => pool(counts, low, high)).filter(({ frequency }) => frequency > 0);
  const commonest = Math.max(...rows.map(({ frequency }) => frequency));
  const [floor, ceiling] = [Math.min(0, ...rows.map(({ edge }) => edge)), Math.max(0, ...rows.map(({ edge }) => edge))];
  const span = ceiling - floor || 1;
  fill(section, { ".count-name": countName(system) });
  section.style.setProperty("--axis", String(-floor / span));
  drawList(part(section, "tbody"), rows, {
    template: "count-row",
    key: ({ label }) => label,
    draw(row, { label, frequency, edge, stderr }) {
      const error = `±${(100 * SPREAD_OF_95 * stderr).toFixed(2)}`;
      fill(row, { th: label, ".frequency": percent(frequency), ".edge span": signedPercent(edge), ".edge small": error });
      for (const selector of [".edge span", ".edge-bar"]) part(row, selector).dataset.trend = trend(edge);
      row.style.setProperty("--share", String(frequency / commonest));
      row.style.setProperty("--foot", String((Math.min(edge, 0) - floor) / span));
      row.style.setProperty("--size", String(Math.abs(edge) / span));
    },
  });
}

/**
 * A row for each count, or for each few where a system's counts range widely. One row begins at 0.
 * @param {CountRow[]} counts
 * @returns {[low: number, high: number][]}
 */
function rangesOf(counts) {
  const [low, high] = [countAtShare(counts, TAIL), countAtShare(counts, 1 - TAIL)];
  const width = Math.ceil((high - low + 1) / MOST_ROWS);
  const starts = [-Infinity];
  for (let start = Math.ceil((low + 1) / width) * width; start <= high; start += width) starts.push(start);
  return starts.map((start, index) => [start, (starts[index + 1] ?? Infinity) - 1]);
}

/**
 * @param {CountRow[]} counts
 * @param {number} low
 * @param {number} high
 */
function pool(counts, low, high) {
  const own = counts.filter(({ true_count }) => true_count >= low && true_count <= high);
  const frequency = own.reduce((sum, row) => sum + row.frequency, 0);
  const edge = own.reduce((sum, row) => sum + row.frequency * row.edge, 0) / frequency;
  const stderr = Math.hypot(...own.map((row) => row.frequency * row.stderr)) / frequency;
  return { label: countsText(low, high), frequency, edge, stderr };
}
