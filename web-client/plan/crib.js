// What a printed plan has in place of the form and the bars: the rules, the tags and the ramp, in words.

import { chips, signed } from "../page/amounts.js";
import { fill } from "../page/template.js";
import { hasTrueCount } from "../training/systems.js";
import { changesIn, stepsOf } from "./ramp.js";
import { CARDS, countName, systemTitle } from "./systems.js";
import { countsText, rulesText } from "./wording.js";

/** @import { BettingPlan } from "../types/protocol.js" */

/**
 * @param {HTMLElement} section
 * @param {BettingPlan} plan
 */
export function drawCrib(section, { rules, system, tags, starting_count, ramp }) {
  const groups = [...new Set(tags)].sort((one, other) => other - one).map((tag) => `${signed(tag)} for ${CARDS.filter((_, card) => tags[card] === tag).join(" ")}`);
  const method = hasTrueCount(system)
    ? "Start each shoe at 0. The true count is the running count divided by the decks not yet seen, rounded down."
    : `Start each shoe at ${signed(starting_count)}, and go by the running count.`;
  const steps = changesIn(stepsOf(ramp));
  const bets = steps.map(([count, bet], index) => {
    const counts = countsText(index === 0 ? -Infinity : count, (steps[index + 1]?.[0] ?? Infinity) - 1);
    return `${counts}: ${bet === 0 ? "watch" : chips(bet)}`.replaceAll(" ", "\u00a0");
  });
  fill(section, {
    ".game": `${rulesText(rules)}.`,
    ".tags": `${systemTitle(system)}: ${groups.join("; ")}.`,
    ".count": method,
    ".bets": `Bets by ${countName(system).toLowerCase()}: ${bets.join("  |  ")}`,
  });
}
