// Says why the dealer drew or stood, why a hand came out as it did, and how full the discard tray looks.

import { chips, counted, signed } from "../../page/amounts.js";
import { totalText } from "../hands.js";

/** @import { DealerDecision, DealerReason, Settlement, Why } from "../../types/protocol.js" */

/**
 * The dealer's hand has no outcome beside it, so its total tells of a bust.
 * @param {{ total: number, soft: boolean }} hand
 */
export function dealerTotalText(hand) {
  return hand.total > 21 ? `${hand.total}, bust` : totalText(hand);
}

/**
 * To the nearest half deck, which is about what an eye can tell.
 * @param {number} filled Of 1.
 * @param {number} decks
 */
export function trayText(filled, decks) {
  return `Discard tray: about ${Math.round(2 * filled * decks) / 2} of ${counted(decks, "deck")}`;
}

/** @param {DealerDecision} decision */
export function choiceText(decision) {
  return `${decision.draws ? "draws" : "stands"} on ${totalText(decision)}`;
}

/**
 * An expected take is no whole number of hundredths, and at the smallest bets all of it lies beyond them.
 * @param {number} take
 */
export function takeText(take) {
  return signed(take, (size) => (size < 1 ? size.toLocaleString("en-US", { maximumFractionDigits: 4 }) : chips(size)));
}

/** @type {Record<DealerReason, (decision: DealerDecision) => string>} */
const REASONS = {
  under_seventeen: () => "it must draw below 17",
  soft_seventeen: ({ draws }) => `it must ${draws ? "draw" : "stand"} on soft 17 here`,
  seventeen_or_more: () => "it must stand on 17 or more",
  behind: ({ best_hand }) => `it does not yet beat ${best_hand}`,
  ahead: ({ best_hand }) => `it beats the best hand, ${best_hand}`,
  twenty_one: () => "no card can improve on it",
  expected_take: ({ stand, draw }) =>
    `the house expects ${takeText(draw ?? 0)} by drawing and ${takeText(stand ?? 0)} by standing`,
};

/** @param {DealerDecision} decision */
export function reasonText(decision) {
  return REASONS[decision.reason](decision);
}

/** @type {Record<Why, (settlement: Settlement) => string>} */
const WHYS = {
  natural: () => "blackjack",
  dealer_natural: () => "the dealer has blackjack",
  both_naturals: () => "blackjack against blackjack",
  higher: ({ total, dealer_total }) => `${total} beats the dealer’s ${dealer_total}`,
  lower: ({ total, dealer_total }) => `the dealer’s ${dealer_total} beats ${total}`,
  equal: ({ total }) => `${total} each`,
  bust: ({ total }) => `bust with ${total}`,
  dealer_bust: ({ dealer_total }) => `the dealer bust with ${dealer_total}`,
  surrendered: () => "surrendered",
};

/**
 * @param {string} who
 * @param {Settlement} settlement
 */
export function settlementText(who, settlement) {
  const { outcome, net, redeal, why } = settlement;
  const result = outcome === "tie" ? "tied" : `${net > 0 ? "won" : "lost"} ${chips(Math.abs(net))}`;
  return `${who} ${result}: ${WHYS[why](settlement)}.${redeal ? " The bet stays for a redeal." : ""}`;
}

/**
 * @param {string} who
 * @param {{ stake: number, paid: number }} insurance
 */
export function insuranceText(who, { stake, paid }) {
  return `${who} ${paid > 0 ? `won ${chips(paid - stake)}` : `lost ${chips(stake)}`} on insurance.`;
}
