// A line chart, with a sentence in its place for a screen reader.

import { clone, fill, part } from "../page/template.js";
import "./markup.js";

/**
 * @param {HTMLElement} figure
 * @param {(value: number) => string} write
 * @returns {(series: Map<number, number>, axis?: number, reach?: number) => void} Draws values by how far along they are,
 *   about a level line at `axis`, or else at the first of them. The scale goes at least `reach` above that line.
 */
export function mountLine(figure, write) {
  const chart = clone("line-chart");
  figure.append(chart);

  return (series, axis, reach = 0) => {
    const points = [...series].sort(([one], [other]) => one - other);
    const values = points.map(([, value]) => value);
    const [start, first] = points[0] ?? [0, 0];
    const [end, last] = points.at(-1) ?? [0, 0];
    const level = axis ?? first;
    const [low, high] = [Math.min(level, ...values), Math.max(level + reach, ...values)];
    /** @param {number} along */
    const across = (along) => (end === start ? 0 : (along - start) / (end - start));
    /** @param {number} value */
    const down = (value) => (high === low ? 0.5 : (high - value) / (high - low));

    const path = points.map(([along, value]) => `${across(along)},${down(value)}`).join(" ");
    chart.querySelector("polyline")?.setAttribute("points", path);
    chart.querySelector("polygon")?.setAttribute("points", `0,${down(level)} ${path} ${across(end)},${down(level)}`);
    for (const [name, share] of Object.entries({ level: down(level), across: across(end), down: down(last) })) {
      chart.style.setProperty(`--${name}`, String(share));
    }
    part(chart, ".latest").hidden = points.length === 0;
    fill(chart, { ".highest": high > low ? write(high) : "", ".lowest": high > low ? write(low) : "" });
    const extremes = `lowest ${write(Math.min(...values))}, highest ${write(Math.max(...values))}`;
    chart.ariaLabel = points.length > 0 ? `From ${write(first)} to ${write(last)}; ${extremes}.` : "Nothing yet.";
  };
}
