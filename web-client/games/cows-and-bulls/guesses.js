// The viewer's own guesses, each with its clue.

import { drawList, fill, part } from "../../page/template.js";
import { showNewest } from "../../table/feed.js";
import { clueText, drawDigits, drawPegs } from "./clues.js";

/** @import { Guess } from "../../types/protocol.js" */

/**
 * @param {HTMLElement} list
 * @param {(digit: string) => string} markOf
 * @returns {(guesses: Guess[]) => void}
 */
export function mountGuesses(list, markOf) {
  // A panel or a hint takes its room from this list.
  new ResizeObserver(() => showNewest(list)).observe(list);

  return (guesses) => {
    const isNew = guesses.length !== list.childElementCount;
    drawList(list, guesses, {
      template: "arena-guess",
      key: (_, index) => String(index),
      draw(row, guess, index) {
        fill(row, { ".ordinal": String(index + 1), ".clue-words": clueText(guess) });
        drawDigits(part(row, ".digits"), [...guess.digits], markOf);
        drawPegs(part(row, ".pegs"), guess);
      },
    });
    if (isNew) showNewest(list);
  };
}
