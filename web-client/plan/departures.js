// How an index stands to basic strategy, so that a chart and a list can show only what changes.

/** @import { Action, IndexPlay, StrategyChart } from "../types/protocol.js" */

/** @type {Action[]} The order in which a player decides on them, before hitting or standing. */
const DECIDED_FIRST = ["surrender", "split", "double"];

/**
 * @typedef {object} Departure
 * @property {Action} move The one that is not basic strategy's.
 * @property {boolean} isBelow Whether it is made below the index, or from it.
 * @property {number} index
 * @property {Action} [unless] Basic strategy's first move, if the index is only for when that is not made.
 */

/**
 * @param {StrategyChart} chart
 * @param {IndexPlay} play
 * @returns {Departure}
 */
export function departureOf(chart, { hand, up, index, below, from }) {
  const [kind, name = ""] = hand.split(" ");
  const row = kind === "pair" ? chart.pairs[`${name},${name}`] : (kind === "soft" ? chart.soft : chart.hard)[name];
  const moves = row?.[chart.up.indexOf(up)] ?? [];
  const isBelow = placeIn(moves, from) < placeIn(moves, below);
  const isFallback = [below, from].every((move) => placeIn(DECIDED_FIRST, moves[0]) < placeIn(DECIDED_FIRST, move));
  return { move: isBelow ? below : from, isBelow, index, unless: isFallback ? moves[0] : undefined };
}

/**
 * A move that is not in the list comes after it.
 * @param {(Action | undefined)[]} moves
 * @param {Action | undefined} move
 */
function placeIn(moves, move) {
  return moves.includes(move) ? moves.indexOf(move) : moves.length;
}
