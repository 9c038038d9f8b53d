// The strip that stays in view: the plan's two main figures, and how far its simulation has come.

import { chips, percent, trend } from "../page/amounts.js";
import { fill, part } from "../page/template.js";
import { chance, hourlyWin } from "./wording.js";

/** @import { BettingPlan } from "../types/protocol.js" */

/** Better figures come many times a second, unless the server is holding the work back. */
const STALLED_MS = 4000;

/**
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 */
export function mountProgress(page, signal) {
  const bar = part(page, "progress", HTMLProgressElement);
  let stallTimer = 0;
  signal.addEventListener("abort", () => clearTimeout(stallTimer));

  /** @param {string} text */
  function say(text) {
    clearTimeout(stallTimer);
    fill(page, { ".simulation": text });
  }

  return {
    /**
     * Marks the figures on show as those of another plan.
     * @param {string} why
     */
    outdate(why) {
      say(why);
      bar.value = 0;
      page.classList.add("outdated");
      fill(page, { ".at-a-glance": "", ".plan-news": why });
    },

    /**
     * @param {BettingPlan} plan
     * @param {boolean} isAnswer A screen reader is spared the figures between the first and the last.
     */
    draw(plan, isAnswer) {
      const [isFinal, done] = [plan.progress === 1, percent(Math.floor(100 * plan.progress) / 100, 0)];
      const glance = `${hourlyWin(plan)} an hour, risk ${chance(plan.risk_of_ruin)}`;
      const rounds = `${chips(Number((plan.rounds / 1e6).toFixed(plan.rounds < 1e7 ? 2 : 0)))} million rounds`;
      page.classList.remove("outdated");
      bar.value = plan.progress;
      part(page, ".at-a-glance").dataset.trend = trend(plan.verdict === "too_close" ? 0 : plan.verdict === "wins" ? 1 : -1);
      fill(page, { ".at-a-glance": glance });
      if (isAnswer || isFinal) fill(page, { ".plan-news": `${isFinal ? "Final" : "So far"}: ${glance}.` });
      say(isFinal ? `Final, from ${rounds}` : `Firming up: ${done}, ${rounds}`);
      const stalled = `At ${done}, waiting for its share of the server’s CPU`;
      if (!isFinal) stallTimer = setTimeout(() => document.body.classList.contains("offline") || say(stalled), STALLED_MS);
    },
  };
}
