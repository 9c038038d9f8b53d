// A fan chart: a middle line inside two bands, rising from zero.

import { needMarkup } from "../page/markup.js";
import { clone, drawList, fill, part } from "../page/template.js";
import "./markup.js";

needMarkup(import.meta.url, "fan.html", "fan.css");

const TICKS = 5;

/**
 * @param {HTMLElement} figure
 * @param {(value: number) => string} write
 * @param {(along: number) => string} writeAlong
 * @returns {(points: { along: number, values: number[] }[], description: string) => void} Each point has five rising
 *   values, and the first is at 0 along.
 */
export function mountFan(figure, write, writeAlong) {
  const chart = figure.appendChild(clone("fan-chart"));

  return (points, description) => {
    const end = points.at(-1)?.along || 1;
    const top = 2 * roundedUp(Math.max(...points.flatMap(({ values }) => values)) / 2 || 1);
    /** @param {number} level */
    const line = (level) => points.map(({ along, values }) => `${(100 * along) / end},${100 * (1 - (values[level] ?? 0) / top)}`);
    const shapes = { ".outer": [...line(0), ...line(4).reverse()], ".inner": [...line(1), ...line(3).reverse()], ".middle": line(2) };
    for (const [selector, corners] of Object.entries(shapes)) chart.querySelector(selector)?.setAttribute("points", corners.join(" "));
    chart.style.setProperty("--start", String((points[0]?.values[2] ?? 0) / top));
    fill(chart, { ".highest": write(top), ".half": write(top / 2), ".lowest": write(0) });
    drawList(part(chart, ".ticks"), Array.from({ length: TICKS + 1 }, (_, index) => index / TICKS), {
      template: "line",
      key: String,
      draw(tick, share) {
        tick.textContent = writeAlong(share * end);
        tick.style.setProperty("--across", `${100 * share}%`);
      },
    });
    chart.ariaLabel = description;
  };
}

/**
 * To a round number, so that the scale holds still while the values move a little.
 * @param {number} value
 */
function roundedUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 1.5, 2, 2.5, 3, 4, 5, 6, 8].find((round) => round * power >= value) ?? 10);
}
