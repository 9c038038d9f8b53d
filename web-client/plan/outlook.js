// Where a bankroll may stand after some hours: a fan, a sentence and a few rows of figures.

import { mountFan } from "../charts/fan.js";
import { chips, counted, toHundredths } from "../page/amounts.js";
import { drawList, fill, part } from "../page/template.js";
import { chance, wholeChips } from "./wording.js";

/** @import { BettingPlan } from "../types/protocol.js" */

const ROWS = 5;

/** @param {HTMLElement} section */
export function mountOutlook(section) {
  const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });
  const drawFan = mountFan(part(section, "figure"), compact.format, (hours) => `${compact.format(hours)} h`);
  /** @param {number} amount */
  const short = (amount) => (amount < 1e6 ? wholeChips(amount) : compact.format(amount));

  /** @param {BettingPlan} plan */
  return ({ fan }) => {
    const points = fan.map(({ hours, bankrolls, ruined }) => ({ along: toHundredths(hours), values: /** @type {number[]} */ (bankrolls), ruined }));
    const last = points.at(-1);
    if (!last) return;
    const [unlucky, , middle, , lucky] = last.values.map(wholeChips);
    const range = lucky === "0" ? "nothing" : `${middle === "0" ? "nothing" : middle}, and nine in ten have from ${unlucky} to ${lucky}`;
    const ends = `After ${counted(last.along, "hour")} the middle player has ${range}.`;
    fill(section, { ".outlook": `${ends} By then ${chance(last.ruined).replace("<", "under ").replace(">", "over ")} of players have lost it all.` });
    drawFan(points, ends);
    const every = Math.ceil((points.length - 1) / ROWS);
    drawList(part(section, "tbody"), points.filter((_, index) => index > 0 && (points.length - 1 - index) % every === 0), {
      template: "outlook-row",
      key: (_, index) => String(index),
      draw(row, { along, values: [low = 0, , median = 0, , high = 0], ruined }) {
        fill(row, { th: chips(along), ".unlucky": short(low), ".middle": short(median), ".lucky": short(high), ".ruined": chance(ruined) });
      },
    });
  };
}
