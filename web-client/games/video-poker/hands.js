// Names and explains the hands of video poker, and writes their chances.

import { chips, percent } from "../../page/amounts.js";
import { cardsText } from "../cards.js";

/** @import { Category, PokerPast } from "../../types/protocol.js" */

/** @type {Record<Category, { name: string, meaning: string, example: string }>} Best first. */
export const HANDS = {
  royal_flush: { name: "Royal flush", meaning: "Ten to ace, all of one suit.", example: "Ts Js Qs Ks As" },
  straight_flush: { name: "Straight flush", meaning: "Five in a row, all of one suit.", example: "5h 6h 7h 8h 9h" },
  four_of_a_kind: { name: "Four of a kind", meaning: "All four cards of one rank.", example: "8c 8d 8h 8s Kd" },
  full_house: { name: "Full house", meaning: "Three of one rank and two of another.", example: "Qc Qd Qs 4h 4c" },
  flush: { name: "Flush", meaning: "Any five of one suit.", example: "2d 5d 9d Jd Kd" },
  straight: { name: "Straight", meaning: "Five in a row, of any suits. An ace is high or low.", example: "4c 5h 6s 7d 8c" },
  three_of_a_kind: { name: "Three of a kind", meaning: "Three cards of one rank.", example: "7c 7h 7s 2d Kc" },
  two_pair: { name: "Two pair", meaning: "Two of one rank and two of another.", example: "9c 9d 3h 3s Ad" },
  jacks_or_better: {
    name: "Jacks or better",
    meaning: "A pair of jacks, queens, kings or aces.",
    example: "Jc Jh 3d 6s 9h",
  },
  nothing: { name: "Nothing", meaning: "Anything else, even a pair of tens or lower.", example: "Tc Th 2s 5d Kc" },
};

export const CATEGORIES = /** @type {Category[]} */ (Object.keys(HANDS));

/** @param {number} chance */
export function oneIn(chance) {
  return `1 in ${chance > 0.05 ? (1 / chance).toFixed(1) : chips(Math.round(1 / chance))}`;
}

/**
 * With enough places that a rare hand is not rounded away.
 * @param {number} chance
 */
export function finePercent(chance) {
  return percent(chance, Math.max(1, 1 - Math.floor(Math.log10(100 * chance))));
}

/** @param {PokerPast} past */
export function keptText({ dealt, held }) {
  return cardsText(dealt.filter((_, index) => held.includes(index + 1))) || "nothing";
}
