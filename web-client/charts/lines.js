// A chart of several lines that rise from zero, with a sentence in its place for a screen reader.

import { clone, drawList, fill, part } from "../page/template.js";
import "./markup.js";

/**
 * @typedef {object} Series
 * @property {string} key
 * @property {string} name
 * @property {number[]} values One for each label.
 * @property {string} colour
 */

/** More would run into each other on a phone. */
const MOST_LABELS = 5;

/**
 * @param {HTMLElement} figure
 * @param {(value: number) => string} write
 * @returns {(labels: string[], series: Series[]) => void}
 */
export function mountLines(figure, write) {
  const chart = figure.appendChild(clone("lines-chart"));

  return (labels, series) => {
    // Even, so that the line at half of it has a whole number.
    const top = 2 * Math.ceil(Math.max(1, ...series.flatMap(({ values }) => values)) / 2);
    /** @param {number} index */
    const across = (index) => (100 * index) / Math.max(1, labels.length - 1);
    fill(chart, { ".highest": write(top), ".half": write(top / 2), ".lowest": write(0) });

    // The first is drawn last, and so on top.
    drawList(part(chart, ".lines"), [...series].reverse(), {
      template: "chart-line",
      key: ({ key }) => key,
      draw(line, { values, colour }) {
        const points = values.map((value, index) => `${across(index)} ${100 * (1 - value / top)}`);
        line.style.color = colour;
        line.querySelector("polyline")?.setAttribute("points", points.join(" "));
        line.querySelector("path")?.setAttribute("d", points.map((point) => `M${point}h0.01`).join(""));
      },
    });
    const every = Math.ceil(labels.length / MOST_LABELS);
    drawList(part(chart, ".ticks"), [...labels.entries()].filter(([index]) => (labels.length - 1 - index) % every === 0), {
      template: "line",
      key: ([index]) => String(index),
      draw(tick, [index, label]) {
        tick.textContent = label;
        tick.style.setProperty("--across", `${across(index)}%`);
      },
    });
    chart.ariaLabel = series.map(({ name, values }) => `${name}: ${values.map(write).join(", ")}.`).join(" ");
  };
}
