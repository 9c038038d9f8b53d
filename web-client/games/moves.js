// The buttons for the moves that are open to a hand of blackjack.

import { onPress } from "../page/actions.js";
import { chips } from "../page/amounts.js";
import { takeShortcuts } from "../page/keys.js";
import { clone, fill, part } from "../page/template.js";

/** @import { You } from "../types/protocol.js" */
/** @import { Stage } from "./contract.js" */

const PLAYS = /** @type {const} */ (["hit", "stand", "double", "split", "surrender"]);

/**
 * @param {Stage} stage
 * @returns {(you: You) => void}
 */
export function mountMoves({ controls, move, signal }) {
  const moves = clone("moves");
  controls.append(moves);
  takeShortcuts(controls, signal);
  for (const type of PLAYS) onPress(part(moves, `.${type}`), () => move({ type }));
  onPress(part(moves, ".insure"), () => move({ type: "insure", take: true }));
  onPress(part(moves, ".decline"), () => move({ type: "insure", take: false }));

  return ({ actions, insurance }) => {
    for (const type of PLAYS) part(moves, `.${type}`).hidden = !actions.includes(type);
    for (const answer of [".insure", ".decline"]) part(moves, answer).hidden = !actions.includes("insure");
    fill(moves, { ".insure": `Insure for ${chips(insurance ?? 0)}` });
  };
}
