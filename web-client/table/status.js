// Says whose turn it is, and counts down the time left.

import { waiting } from "../games/status.js";
import { mountCountdown } from "../page/countdown.js";
import { fill, part } from "../page/template.js";
import { matchStage } from "./facts.js";

/** @import { Table, Widget } from "./table.js" */

/**
 * @param {Table} table
 * @returns {Widget}
 */
export function mountStatus({ root, signal, code }) {
  const dock = part(root, ".dock");
  const countDown = mountCountdown(part(dock, ".clock"), signal);

  return ({ update, game, autopilot }) => {
    const isFlying = autopilot && (matchStage(update.view) ?? "under_way") === "under_way";
    const { text, yours } = isFlying ? waiting("Autopilot is playing") : game.status(update);
    fill(dock, { ".status": text });
    dock.classList.toggle("yours", yours);
    document.title = `${yours ? `${text} · ` : ""}${code} · cardroom`;
    countDown(isFlying ? null : update.time_left_ms);
  };
}
