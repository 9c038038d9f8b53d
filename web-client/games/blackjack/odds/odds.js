// Blackjack's odds panel, which is loaded when it is first opened.

import { onPress } from "../../../page/actions.js";
import { openDialog } from "../../../page/dialog.js";
import { needMarkup } from "../../../page/markup.js";
import { clone, part } from "../../../page/template.js";
import { mountBankChart } from "./bank.js";
import { mountHandCharts } from "./hand.js";
import { mountShoeCharts } from "./shoe.js";

/** @import { BlackjackRules } from "../../../types/protocol.js" */
/** @import { OddsView, Stage } from "../../contract.js" */

needMarkup(import.meta.url, "odds.html", "method.html", "odds.css");

/**
 * @param {HTMLElement} panel
 * @param {Stage} stage
 * @param {BlackjackRules} rules
 * @returns {OddsView<"blackjack">}
 */
export function mountOdds(panel, stage, rules) {
  const odds = clone("blackjack-odds");
  panel.append(odds);
  const advised = [mountHandCharts(part(odds, ".hand-odds")), mountShoeCharts(odds, stage)];
  const followBank = mountBankChart(part(odds, ".bank-chart"), stage);
  onPress(part(odds, ".show-method"), () => {
    part(openDialog("blackjack-method"), rules.hole_card === false ? ".with-hole-card" : ".with-no-hole-card").remove();
  });

  return {
    follow(update) {
      for (const charts of advised) charts.follow(update);
      followBank(update);
    },
    advise(advice) {
      for (const charts of advised) charts.advise(advice);
    },
    withhold(isWithheld) {
      odds.classList.toggle("unadvised", isWithheld);
      if (isWithheld) for (const charts of advised) charts.forget();
    },
  };
}
