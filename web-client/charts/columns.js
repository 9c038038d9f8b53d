// A column chart. It is a list, so a screen reader reads its figures.

import { drawList, fill } from "../page/template.js";
import "./markup.js";

/**
 * @typedef {object} Column
 * @property {string} label
 * @property {number} size Below zero, the column hangs from the axis.
 * @property {string} figure The size as written above the column.
 * @property {string} [spoken] In full, where the label and figure are cut short.
 * @property {string} [tone] `up`, `down` or `best`.
 */

/** From this many columns, their text is smaller. */
const DENSE = 10;

/**
 * @param {HTMLElement} list
 * @param {Column[]} columns
 * @param {number} reach The least span of the scale, so that it holds still while the columns move.
 */
export function drawColumns(list, columns, reach) {
  const sizes = columns.map(({ size }) => size);
  const floor = Math.min(0, ...sizes);
  const span = Math.max(reach, Math.max(0, ...sizes) - floor);
  list.classList.toggle("dense", columns.length >= DENSE);
  list.style.setProperty("--axis", String(-floor / span));
  drawList(list, columns, {
    template: "column",
    key: ({ label }) => label,
    draw(row, { label, size, figure, spoken = figure && `${label}: ${figure}`, tone = "" }) {
      fill(row, { ".label": label, ".figure": figure, ".spoken": spoken });
      row.title = spoken;
      row.dataset.tone = tone;
      row.style.setProperty("--foot", String((Math.min(size, 0) - floor) / span));
      row.style.setProperty("--size", String(Math.abs(size) / span));
    },
  });
}
