// The players' side of the blackjack felt.

import { chips } from "../../page/amounts.js";
import { CROWD, mountSeats, openHand } from "../seats.js";

/** @import { BlackjackSeat } from "../../types/protocol.js" */
/** @import { Stage } from "../contract.js" */
/** @import { ShownSeat } from "../seats.js" */
/** @import { Update } from "./view.js" */

/**
 * @param {Stage} stage
 * @returns {(update: Update, places: number) => void}
 */
export function mountPlayers({ felt }) {
  const drawSeats = mountSeats(felt, "Seats");

  return (update, places) => {
    const { view } = update;
    felt.classList.toggle("crowded", view.seats.length >= CROWD);
    drawSeats(view.seats.map((seat) => show(seat, update)), view.round, places - view.seats.length);
  };
}

/**
 * @param {BlackjackSeat} seat
 * @param {Update} update
 * @returns {ShownSeat}
 */
function show(seat, { view, you }) {
  const hasTurn = seat.seat === view.turn;
  const isOwn = seat.seat === you.seat;
  const stake = seat.bet ?? (isOwn && seat.bet_hidden ? you.hidden_bet : null);
  const next = stake == null ? undefined : { stake, next: seat.redeal ? "Redeal" : "Bet" };
  const isFirst = seat.seat === view.first && view.phase === "betting" && view.seats.length > 1;
  const notes = [isFirst && "plays first", seat.bet_hidden && "bet hidden", seat.insurance && `insured ${chips(seat.insurance)}`];
  return {
    sitter: seat,
    isOwn,
    hasTurn,
    notes: notes.flatMap((note) => note || []),
    wager: next ?? { stake: 0 },
    hands: seat.hands.map((hand, index) => ({
      ...openHand(hand),
      // The next bet takes the circle from the last round's chips.
      wager: next ? (index === 0 ? next : { stake: 0 }) : { stake: hand.bet, net: hand.net },
      isActive: hasTurn && index === view.hand,
    })),
  };
}
