// Says how a player fared in rounds that they did not see.

import { chips, counted } from "../page/amounts.js";
import { listed } from "../page/words.js";

/** @import { Traits } from "../games/contract.js" */
/** @import { PastRound, PastSeat } from "../types/protocol.js" */

/**
 * @param {PastRound[]} rounds
 * @param {string} viewer
 * @param {Traits} traits
 */
export function totalsText(rounds, viewer, traits) {
  const seats = rounds.flatMap((past) => past.seats.filter(({ player }) => player === viewer));
  const net = seats.reduce((sum, seat) => sum + Math.round(100 * seat.net), 0) / 100;
  const timeOuts = seats.filter((seat) => seat.timed_out).length;
  const parts = [
    `played ${roundsText(rounds.length, traits)}`,
    timeOuts > 0 && `timed out in ${timeOuts}`,
    !traits.isForPoints && netText(net),
  ];
  return `While you were away, you ${listed(parts.flatMap((text) => text || []))}. The log has each.`;
}

/**
 * @param {number} count
 * @param {Traits} traits
 */
export function roundsText(count, { round, rounds }) {
  return rounds && count !== 1 ? `${count} ${rounds}` : counted(count, round);
}

/**
 * For a game of chips.
 * @param {PastRound} past
 * @param {string} viewer
 * @param {(seat: PastSeat) => string} held Names what a seat ended with.
 */
export function resultText(past, viewer, held) {
  const seat = past.seats.find(({ player }) => player === viewer);
  if (!seat) return "";
  const net = netText(seat.net);
  return seat.timed_out ? `You timed out on ${held(seat)} and ${net}.` : `You ${net} with ${held(seat)}.`;
}

/** @param {number} net */
function netText(net) {
  return net === 0 ? "broke even" : `${net > 0 ? "won" : "lost"} ${chips(Math.abs(net))}`;
}
