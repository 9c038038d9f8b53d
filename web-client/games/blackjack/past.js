// Shows a finished round of blackjack: the dealer's cards, then each seat's.

import { clone, fill } from "../../page/template.js";
import { cardsText } from "../cards.js";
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
export function replay({ seats, moves, dealer }) {
  return replayHands(seats, moves, dealer);
}
