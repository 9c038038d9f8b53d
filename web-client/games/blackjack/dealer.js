// The dealer's side of the felt: its cards, the house rules, and the reason for each of its choices.

import { chips } from "../../page/amounts.js";
import { clone, fill, part } from "../../page/template.js";
import { countText, systemName } from "../../training/systems.js";
import { drawCards } from "../cards.js";
import { mountShoe } from "./shoe.js";
import { choiceText, dealerTotalText, reasonText, takeText } from "./wording.js";

/** @import { BlackjackRules, Dealer, DealerDecision } from "../../types/protocol.js" */
/** @import { Stage } from "../contract.js" */
/** @import { Update } from "./view.js" */

/** @type {Record<Dealer, string>} */
const MOTTOS = {
  s17: "Dealer stands on all 17s",
  h17: "Dealer hits soft 17",
  chase: "Dealer draws until it is ahead",
  optimal: "Dealer plays for the largest take",
};

/**
 * @param {Stage} stage
 * @returns {(update: Update, rules: BlackjackRules) => void}
 */
export function mountDealer({ felt }) {
  const dealer = clone("blackjack-dealer");
  const decisions = part(dealer, ".decisions");
  felt.append(dealer);
  const drawShoe = mountShoe(dealer);
  let round = 0;

  return (update, rules) => {
    const { view, events } = update;
    if (view.round !== round) decisions.replaceChildren();
    round = view.round;
    for (const event of events) {
      if (event.type === "deal") decisions.replaceChildren();
      if (event.type === "dealer_decided") decisions.append(decisionRow(event));
    }
    part(dealer, ".takes-caption").hidden = !decisions.querySelector(".takes");

    drawCards(part(dealer, ".fan"), view.dealer.cards, round);
    drawShoe(update, rules);
    drawCount(part(dealer, ".shown-count"), view.count);
    const limits = rules.max_bet === null ? "and up" : `to ${chips(rules.max_bet)}`;
    fill(dealer, {
      ".total": view.dealer.cards.length > 0 ? dealerTotalText(view.dealer) : "",
      ".round": round > 0 && !view.rounds ? `Round ${round}` : "",
    });
    const motto = MOTTOS[rules.dealer] + (rules.hole_card === false ? " · No hole card" : "");
    const legend = [`Blackjack pays ${rules.blackjack_pays.replace(":", " to ")}`, motto, `Bets ${chips(rules.min_bet)} ${limits}`];
    dealer.querySelectorAll(".legend textPath").forEach((line, index) => (line.textContent = legend[index] ?? ""));
  };
}

/**
 * @param {HTMLElement} sign
 * @param {Update["view"]["count"]} count What a drill has set it to.
 */
function drawCount(sign, count) {
  sign.hidden = !count;
  fill(sign, {
    b: count ? countText(count) : "",
    small: count ? systemName(count.system) : "",
  });
}

/** @param {DealerDecision} decision */
function decisionRow(decision) {
  const { reason, draws, stand, draw } = decision;
  const weighed = reason === "expected_take";
  const row = clone(weighed ? "blackjack-weighed-decision" : "blackjack-decision");
  fill(row, { ".choice": choiceText(decision) });
  if (weighed) {
    fill(row, { ".if-draw b": takeText(draw ?? 0), ".if-stand b": takeText(stand ?? 0) });
    part(row, draws ? ".if-draw" : ".if-stand").classList.add("chosen");
  } else {
    fill(row, { ".reason": reasonText(decision) });
  }
  return row;
}
