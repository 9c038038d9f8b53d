// Puts a plan's rules and numbers into words.

import { chips, counted, fixed, percent, signed } from "../page/amounts.js";

/** @import { BettingPlan } from "../types/protocol.js" */
/** @typedef {BettingPlan["rules"]} CasinoRules */

/** Standard errors either side of a mean that hold it 19 times in 20, as in the server's summary. */
export const SPREAD_OF_95 = 1.959964;

const DEALERS = { s17: "dealer stands on soft 17", h17: "dealer hits soft 17", chase: "dealer draws until it wins", optimal: "dealer plays its best" };
const DOUBLES = { none: "no doubling", any_two: "double any two cards", "9-11": "double on 9 to 11", "10-11": "double on 10 or 11" };
const SURRENDERS = { none: "no surrender", late: "late surrender", early: "early surrender", early_ten: "early surrender except against an ace" };

/**
 * The percentage of the shoe that is dealt, with no more decimals than it takes to name the same card.
 * @param {CasinoRules} rules
 */
export function percentDealt({ decks, reshuffle_below }) {
  const exact = 100 * (1 - reshuffle_below / (52 * decks));
  const isSameCard = Math.round((52 * decks * (100 - Math.round(exact))) / 100) === reshuffle_below;
  return Number(exact.toFixed(isSameCard ? 0 : 1));
}

/** @param {CasinoRules} rules */
export function rulesText(rules) {
  const splits = [
    `split to ${rules.max_hands} hands`,
    rules.double !== "none" && (rules.double_after_split ? "double after a split" : "no double after a split"),
    rules.resplit_aces && rules.max_hands > 2 && "resplit aces",
    rules.hit_split_aces && "hit split aces",
  ];
  const phrases = [
    counted(rules.decks, "deck"),
    `${percentDealt(rules)}% dealt`,
    DEALERS[rules.dealer],
    rules.hole_card === false && "no hole card",
    `blackjack pays ${rules.blackjack_pays}`,
    rules.ties === "redeal" && "ties are dealt again",
    DOUBLES[rules.double],
    ...(rules.max_hands > 1 ? splits : ["no splitting"]),
    SURRENDERS[rules.surrender],
    rules.insurance ? "insurance" : "no insurance",
    rules.max_bet == null ? `bets from ${chips(rules.min_bet)}` : `bets of ${chips(rules.min_bet)} to ${chips(rules.max_bet)}`,
  ];
  return phrases.filter(Boolean).join(", ");
}

/**
 * Some counts in a row. Either end may be infinite.
 * @param {number} low
 * @param {number} high
 */
export function countsText(low, high) {
  if (low === -Infinity) return high === Infinity ? "Any" : `≤ ${signed(high)}`;
  if (high === Infinity) return `≥ ${signed(low)}`;
  return low === high ? signed(low) : `${signed(low)} to ${signed(high)}`;
}

/** @param {number} amount */
export function wholeChips(amount) {
  return chips(Math.round(amount));
}

/**
 * A small one keeps two digits, so that an error never reads as none.
 * @param {number} size
 */
function fineChips(size) {
  return size > 1e-6 && size < 0.05 ? size.toPrecision(2) : chips(Math.round(size * 100) / 100);
}

/** @param {BettingPlan} plan */
export function hourlyWin({ win_per_hour, stderr_per_hour }) {
  return `${signed(win_per_hour, fineChips)} ± ${fineChips(SPREAD_OF_95 * stderr_per_hour)}`;
}

/** @param {number} share Of 1. */
export function signedPercent(share, decimals = 2) {
  return `${signed(100 * share, fixed(decimals))}%`;
}

/** @param {number} share Of 1. */
export function chance(share) {
  if (share === 1) return "100%";
  if (share < 0.0001) return "<0.01%";
  return share >= 0.9995 ? ">99.9%" : percent(share, share < 0.01 ? 2 : 1);
}
