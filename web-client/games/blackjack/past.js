// Shows a finished round of blackjack: the dealer's cards, then each seat's.

import { clone, fill } from "../../page/template.js";
import { listed } from "../../page/words.js";
import { ownSeat } from "../../table/facts.js";
import { resultText } from "../../table/recap-wording.js";
import { cardsText } from "../cards.js";
import { totalText } from "../hands.js";
import { pastSeatRows } from "../past-seats.js";
import { replayHands } from "../replay.js";
import { dealerTotalText } from "./wording.js";

/** @import { Past } from "../contract.js" */

/** @type {Past<"blackjack">["recount"]} */
export function recount(round, viewer) {
  const dealerRow = clone("blackjack-past-dealer");
  fill(dealerRow, { ".past-cards": `${cardsText(round.dealer.cards)} (${dealerTotalText(round.dealer)})` });
  return [dealerRow, ...pastSeatRows(round, viewer)];
}

/** @type {Past<"blackjack">["replay"]} */
export function replay({ seats, moves, dealer }, rules) {
  const hasHoleCard = dealer.cards.length > 1 && !("hole_card" in rules && rules.hole_card === false);
  return replayHands(seats, moves, { ...dealer, hasHoleCard });
}

/** @type {Past<"blackjack">["recap"]} */
export function recap(round, viewer) {
  return resultText(round, viewer, ({ hands }) => {
    return listed(hands.map((hand) => (hand.outcome === "blackjack" ? "a blackjack" : totalText(hand))));
  });
}

/** @type {Required<Past<"blackjack">>["timedOut"]} */
export function timedOut(update) {
  const hands = ownSeat(update)?.hands ?? [];
  return hands.length > 0 ? `You timed out on ${listed(hands.map(totalText))}.` : "";
}
