// Plots the points of a season's leaders, and the viewer's, over its evenings.

import { mountLines } from "../charts/lines.js";
import { day, points } from "./wording.js";

/** @import { SeasonRow, SeasonView } from "../types/protocol.js" */

const LEADERS = ["--gold", "--plot", "--gain", "--loss", "--plot-violet"].map((token) => `var(${token})`);
const OWN = "var(--ink)";

/**
 * @param {HTMLElement} figure
 * @returns {(info: SeasonView, rows: SeasonRow[], viewer?: string) => Map<string, string>} Gives each plotted player's colour.
 */
export function mountSeasonPlot(figure) {
  const drawLines = mountLines(figure, points);

  return ({ evenings, tournaments }, rows, viewer) => {
    // A long season gives only its latest evenings, and those do not start from nothing.
    const isWhole = evenings.length === tournaments;
    const days = evenings.map(({ ended_at_ms }) => day.format(ended_at_ms));
    const labels = new Set(days).size === days.length ? days : days.map((_, index) => `No. ${tournaments - days.length + index + 1}`);
    const series = rows.flatMap(({ player, name, trend }, index) => {
      const colour = LEADERS[index] ?? (player === viewer && OWN);
      return colour ? [{ key: player, name, values: isWhole ? [0, ...trend] : trend, colour }] : [];
    });
    drawLines(isWhole ? ["Start", ...labels] : labels, series);
    return new Map(series.map(({ key, colour }) => [key, colour]));
  };
}
