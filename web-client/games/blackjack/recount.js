// Lays out a finished round for the history: the dealer's cards, then each seat's.

import { clone, fill } from "../../page/template.js";
import { cardsText } from "../cards.js";
import { pastSeatRows } from "../past-seats.js";
import { dealerTotalText } from "./wording.js";

/** @import { GameView } from "../contract.js" */

/** @type {GameView<"blackjack">["recount"]} */
export function recount(round, viewer) {
  const dealerRow = clone("blackjack-past-dealer");
  fill(dealerRow, { ".past-cards": `${cardsText(round.dealer.cards)} (${dealerTotalText(round.dealer)})` });
  return [dealerRow, ...pastSeatRows(round, viewer)];
}
