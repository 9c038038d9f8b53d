// Names the total and the outcome of a hand of blackjack, against a dealer or in a duel.

/** @import { Outcome } from "../types/protocol.js" */

/** @type {Record<Outcome, string>} */
export const OUTCOMES = {
  win: "Win",
  blackjack: "Blackjack",
  lose: "Lose",
  bust: "Bust",
  tie: "Tie",
  surrender: "Surrender",
};

/** @param {{ total: number, soft: boolean }} hand */
export function totalText({ total, soft }) {
  return soft && total < 21 ? `soft ${total}` : String(total);
}
