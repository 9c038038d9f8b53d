// What a plan comes to: the server's sentence, and each figure with what it means.

import { chips, toHundredths } from "../page/amounts.js";
import { drawList, fill, part } from "../page/template.js";
import { chance, hourlyWin, signedPercent, wholeChips } from "./wording.js";

/** @import { BettingPlan, PlanVerdict } from "../types/protocol.js" */

/** @type {Record<PlanVerdict, [heading: string, tone: string]>} */
const VERDICTS = {
  wins: ["This plan wins", "good"],
  risky: ["It wins, but risks too much", "doubtful"],
  too_close: ["Too close to call", "doubtful"],
  bankroll_too_small: ["The bankroll is too small", "doubtful"],
  loses: ["This ramp loses", "bad"],
  unbeatable: ["No ramp beats this game", "bad"],
};

/**
 * @param {HTMLElement} section
 * @param {BettingPlan} plan
 */
export function drawVerdict(section, plan) {
  const [heading, tone] = VERDICTS[plan.verdict];
  section.dataset.tone = tone;
  fill(section, { h2: heading, ".sentence": plan.summary });
  drawList(part(section, "dl"), figuresOf(plan), {
    template: "plan-figure",
    key: ([name]) => name,
    draw: (row, [name, value, meaning]) => fill(row, { dt: name, ".value": value, ".meaning": meaning }),
  });
}

/**
 * @param {BettingPlan} plan
 * @returns {[name: string, value: string, meaning: string][]}
 */
function figuresOf(plan) {
  const [low = 0, high = 1] = /** @type {number[]} */ (plan.risk_interval);
  const doubt = chance(low) === chance(high) ? "" : ` Within sampling error, ${chance(low)} to ${chance(high)}.`;
  // Both are squares, so a losing plan has them too, and they would flatter it.
  const n0 = plan.win_per_round > 0 ? plan.n0 : null;
  const longRun = n0 ? `Rounds until five players in six are ahead: ${wholeChips(Math.ceil(n0 / plan.rounds_per_hour))} hours.` : "";
  const noWin = "Only a plan that wins has one.";
  return [
    ["Win an hour", hourlyWin(plan), `± is the sampling error, 19 times in 20. One hour swings by ${wholeChips(Math.max(1, plan.sd_per_hour))}.`],
    ["Risk of ruin", chance(plan.risk_of_ruin), `Of ever losing all ${chips(plan.bankroll)}.${doubt}`],
    ["Edge off the top", signedPercent(plan.edge), "Yours, on the first round of a shoe, with no count."],
    ["Average bet", chips(toHundredths(plan.average_bet)), plan.bankroll_needed ? `For your risk this ramp needs a bankroll of ${chips(plan.bankroll_needed)}.` : "Over all rounds."],
    ["N0", n0 ? wholeChips(n0) : "None", longRun || noWin],
    ["SCORE", n0 ? plan.score.toFixed(1) : "None", n0 ? "The win in 100 rounds with 10,000 at a 13.5% risk. It compares games: higher is better." : noWin],
  ];
}
