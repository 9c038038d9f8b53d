// Lays out a finished round for the history: the dealer's cards, then each seat's moves, hands and bank.

import { chips, signed, trend } from "../../page/amounts.js";
import { clone, fill, part } from "../../page/template.js";
import { cardText } from "../cards.js";
import { OUTCOMES, dealerTotalText, totalText } from "./wording.js";

/** @import { Card, HandView, PastMove } from "../../types/protocol.js" */
/** @import { GameView } from "../registry.js" */

/** @type {GameView["recount"]} */
export function recount({ dealer, seats, moves }, viewer) {
  const dealerRow = clone("blackjack-past-dealer");
  fill(dealerRow, { ".past-cards": `${cardsText(dealer.cards)} (${dealerTotalText(dealer)})` });
  const seatRows = seats.map(({ seat, player, name, net, bank, hands }) => {
    const row = clone("blackjack-past-seat");
    row.classList.toggle("own", player === viewer);
    const played = moves.filter((move) => move.seat === seat).map(moveText);
    // Only the seat's net includes insurance.
    const change = net === 0 ? "" : ` (${signed(net)})`;
    fill(row, { ".name": name, ".bank": chips(bank) + change, ".past-moves": played.join(", ") });
    row.append(...hands.map(handRow));
    return row;
  });
  return [dealerRow, ...seatRows];
}

/** @param {(Card | null)[]} cards */
function cardsText(cards) {
  return cards.map((card) => (card === null ? "?" : cardText(card))).join(" ");
}

/** @param {PastMove} move */
function moveText({ action, amount }) {
  if (amount == null) return action;
  return action === "insure" && amount === 0 ? "no insurance" : `${action} ${chips(amount)}`;
}

/** @param {HandView} hand */
function handRow(hand) {
  const row = clone("blackjack-past-hand");
  const net = hand.net ?? 0;
  fill(row, {
    ".past-cards": `${cardsText(hand.cards)} (${totalText(hand)})`,
    ".past-outcome": [hand.outcome && OUTCOMES[hand.outcome], net && signed(net)].filter(Boolean).join(" "),
  });
  part(row, ".past-outcome").dataset.trend = trend(net);
  return row;
}
