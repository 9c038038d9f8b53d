// A line chart over time, whose caption reads out the latest value or the one pointed at.

import { mountLine } from "../charts/line.js";
import { clone, fill, part } from "../page/template.js";
import { timeOfDay } from "./wording.js";

const SHOWS_SECONDS_UNDER_MS = 600_000;
const SHOWS_DAYS_OVER_MS = 7_200_000;

/** @param {number} value */
const write = (value) => value.toLocaleString("en-US", { maximumFractionDigits: value < 10 ? 1 : 0 });

/**
 * @param {HTMLElement} figure
 * @returns {(series: Map<number, number>) => void} Draws values by their times, in milliseconds.
 */
export function mountTimePlot(figure) {
  const drawLine = mountLine(figure, write);
  const plot = part(figure, ".plot");
  figure.append(clone("plot-times"));
  /** @type {[number, number][]} */
  let points = [];
  /** @type {number | undefined} From 0 at the left to 1 at the right. */
  let pointed;

  function drawText() {
    const [first, last] = [points[0], points.at(-1)];
    if (!first || !last) return;
    const [startMs, spanMs] = [first[0], last[0] - first[0]];
    /** @param {number} atMs */
    const when = (atMs) => {
      const day = spanMs > SHOWS_DAYS_OVER_MS ? `${new Date(atMs).toLocaleDateString(undefined, { weekday: "short" })} ` : "";
      return day + timeOfDay(atMs, spanMs < SHOWS_SECONDS_UNDER_MS);
    };
    const wantedMs = startMs + spanMs * (pointed ?? 1);
    const [atMs, value] = points.reduce((best, point) => (Math.abs(point[0] - wantedMs) < Math.abs(best[0] - wantedMs) ? point : best));
    fill(figure, {
      "small": `${write(value)} ${pointed === undefined ? "now" : `at ${when(atMs)}`}`,
      ".from": when(startMs),
      ".middle": when(startMs + spanMs / 2),
      ".to": when(last[0]),
    });
    plot.classList.toggle("pointed", pointed !== undefined);
    plot.style.setProperty("--pointed", String((atMs - startMs) / (spanMs || 1)));
  }

  plot.onpointermove = plot.onpointerdown = ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    pointed = (clientX - left) / width;
    drawText();
  };
  plot.onpointerleave = () => {
    pointed = undefined;
    drawText();
  };

  return (series) => {
    points = [...series].sort(([one], [other]) => one - other);
    drawLine(series, 0, 1);
    drawText();
  };
}
