// Tells the viewer how their own hands came out, and why.

import { trend } from "../../page/amounts.js";
import { clone } from "../../page/template.js";
import { insuranceText, settlementText } from "./wording.js";

/** @import { Stage } from "../contract.js" */
/** @import { Update } from "./view.js" */

/**
 * @param {Stage} stage
 * @returns {(update: Update) => void}
 */
export function mountResults({ controls }) {
  const results = clone("blackjack-results");
  controls.append(results);
  /** The last round in which the lines on show still make sense. */
  let keptUntil = 0;

  /**
   * @param {string} text
   * @param {number} net
   */
  function add(text, net) {
    const line = clone("line");
    line.textContent = text;
    line.dataset.trend = trend(net);
    results.append(line);
  }

  return ({ view, you, events }) => {
    const own = events.filter((event) => "seat" in event && event.seat === you.seat);
    const hands = own.filter((event) => event.type === "settled");
    const insurance = own.filter((event) => event.type === "insurance_settled");
    const isNews = hands.length + insurance.length > 0;
    const isRedeal = results.classList.contains("redeal");
    if (view.round > keptUntil || (isNews && isRedeal) || own.some(({ type }) => type === "restarted")) {
      results.replaceChildren();
    }
    if (!isNews) return;

    for (const event of insurance) add(insuranceText("You", event), event.paid - event.stake);
    for (const event of hands) {
      add(settlementText(hands.length > 1 ? `Hand ${event.hand + 1}` : "You", event), event.net);
    }
    // A redeal follows too soon for its cause to be read, so the cause stays through it.
    const redeal = hands.some((event) => event.redeal);
    results.classList.toggle("redeal", redeal);
    keptUntil = view.round + (redeal ? 1 : 0);
  };
}
