// What a match of Cows & Bulls shows, to hold against its proof.

import { demand } from "../../fairness/proof.js";

/** @import { GameSightings } from "../contract.js" */
/** @import { Guess } from "../../types/protocol.js" */

export const draws = "secret";

/** @type {GameSightings<"cows-and-bulls">["note"]} */
export function note(seen, { you }) {
  seen.clues = (you.guesses ?? []).map(clueCheck);
}

/** @type {GameSightings<"cows-and-bulls">["notePast"]} */
export function notePast(seen, { ranking }) {
  for (const { clues, digits = [] } of ranking) {
    clues.forEach((clue, index) => {
      const tried = digits[index];
      if (clue && tried) seen.clues.push(clueCheck({ digits: tried, bulls: clue[0], cows: clue[1] }));
    });
  }
}

/**
 * @param {Guess} guess
 * @returns {(secret: string) => void}
 */
function clueCheck({ digits, bulls, cows }) {
  return (secret) => {
    const right = [...digits].filter((digit, place) => secret[place] === digit).length;
    const present = [...digits].filter((digit) => secret.includes(digit)).length;
    demand(bulls === right && cows === present - right, `the clue for ${digits} does not fit the secret`);
  };
}
