// The server's state, and plots of its players and moves.

import { chips } from "../page/amounts.js";
import { remembered } from "../page/memory.js";
import { clone, fill, part } from "../page/template.js";
import { movesPerMinute } from "./move-rate.js";
import { mountTimePlot } from "./time-plot.js";
import { dateAndTime, span } from "./wording.js";

/** @import { Context, Section } from "./dashboard.js" */

const chosenSpan = remembered("sessionStorage", "admin-over");

/**
 * @param {HTMLElement} box
 * @param {Context} context
 * @returns {Section}
 */
export function mountHealth(box, { refresh }) {
  const root = box.appendChild(clone("health"));
  const [drawConnected, drawMoves] = [mountTimePlot(part(root, ".connected-plot")), mountTimePlot(part(root, ".moves-plot"))];
  const over = () => (chosenSpan.get() === "1day" ? "1day" : "1h");
  for (const choice of root.querySelectorAll("input")) {
    choice.checked = choice.value === over();
    choice.onchange = () => {
      chosenSpan.set(choice.value);
      refresh();
    };
  }

  return {
    heading: "Health",
    everyMs: 5000,
    over,
    onNoStatus: () => fill(root, { ".state": "Unknown" }),
    load(status) {
      fill(root, {
        ".state": status.fault ? "Faulty" : "Healthy",
        ".version": status.version,
        ".uptime": span(status.now_ms - status.started_at_ms),
        ".connections": chips(status.connections),
        ".table-count": chips(status.tables),
        ".club-count": chips(status.clubs),
        ".node": `These figures are from node ${status.node}, which started on ${dateAndTime(status.started_at_ms)}.`,
      });
      part(root, ".state").dataset.trend = status.fault ? "down" : "up";
      drawConnected(new Map(status.samples.map(({ at_ms, connections }) => [at_ms, connections])));
      drawMoves(movesPerMinute(status.samples));
    },
  };
}
