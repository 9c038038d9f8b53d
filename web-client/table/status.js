// Says whose turn it is, and counts down the time left.

import { fill, part } from "../page/template.js";

/** @import { Table, Widget } from "./table.js" */

const TICK_MS = 250;
const HURRY_SECONDS = 10;

/**
 * @param {Table} table
 * @returns {Widget}
 */
export function mountStatus({ root, signal, code }) {
  const dock = part(root, ".dock");
  const clock = part(dock, ".clock");
  /** @type {number | null} */
  let deadlineMs = null;

  function tick() {
    clock.hidden = deadlineMs === null;
    if (deadlineMs === null) return;
    const seconds = Math.max(0, Math.ceil((deadlineMs - performance.now()) / 1000));
    fill(dock, { ".clock": `${seconds} s` });
    clock.classList.toggle("hurry", seconds <= HURRY_SECONDS);
  }

  const ticker = setInterval(tick, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(ticker));

  return ({ update, game, autopilot }) => {
    const { text, yours } = autopilot ? { text: "Autopilot is playing", yours: false } : game.status(update);
    fill(dock, { ".status": text });
    dock.classList.toggle("yours", yours);
    document.title = `${yours ? `${text} · ` : ""}${code} · cardroom`;
    deadlineMs = update.time_left_ms === null || autopilot ? null : performance.now() + update.time_left_ms;
    tick();
  };
}
