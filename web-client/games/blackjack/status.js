// Puts into words what a blackjack table is waiting for.

import { ownSeat } from "../../table/facts.js";
import { waiting, yours } from "../status.js";

/** @import { BlackjackSeat, You } from "../../types/protocol.js" */
/** @import { Status } from "../contract.js" */
/** @import { Update } from "./view.js" */

/**
 * @param {Update} update
 * @returns {Status}
 */
export function status({ view, you }) {
  if (view.phase === "insurance") {
    return you.actions.includes("insure") ? yours("Insurance?") : waiting("Waiting for insurance");
  }
  const own = ownSeat({ view, you });
  if (view.phase === "betting") return own ? betting(own, you) : waiting("Waiting for bets");
  if (own && view.turn === own.seat) {
    return yours(own.hands.length > 1 ? `Your turn: hand ${(you.hand ?? 0) + 1}` : "Your turn");
  }
  const turn = `${view.seats.find(({ seat }) => seat === view.turn)?.name ?? "Another player"}’s turn`;
  return waiting(own?.hands.length === 0 && !own.sitting_out ? `${turn}. You are in next round` : turn);
}

/**
 * @param {BlackjackSeat} own
 * @param {You} you
 */
function betting(own, you) {
  if (own.redeal) return waiting("A tie: your bet stays");
  if (own.bet !== null || own.bet_hidden) return waiting("Waiting for other bets");
  if (you.out) return waiting("Out of chips");
  if (!you.actions.includes("bet")) return yours("Too few chips to bet");
  return own.sitting_out ? waiting("Sitting out until you bet") : yours("Place your bet");
}
