// Draws digits, and clues as shapes and in words.

import { counted } from "../../page/amounts.js";
import { drawList } from "../../page/template.js";

export const LENGTH = 4;
/** In the order of a keyboard's top row. */
export const DIGITS = [..."1234567890"];

/** @param {{ bulls: number, cows: number }} clue */
export function clueText({ bulls, cows }) {
  return `${counted(bulls, "bull")}, ${counted(cows, "cow")}`;
}

/**
 * @param {HTMLElement} place
 * @param {string[]} digits An empty one is a gap.
 * @param {(digit: string) => string} [markOf]
 */
export function drawDigits(place, digits, markOf = () => "") {
  drawList(place, digits, {
    template: "arena-digit",
    key: (digit, index) => `${index} ${digit}`,
    draw(tile, digit) {
      if (tile.textContent !== digit) tile.textContent = digit;
      tile.dataset.mark = markOf(digit);
    },
  });
}

/**
 * @param {HTMLElement} place
 * @param {{ bulls: number, cows: number }} clue
 */
export function drawPegs(place, { bulls, cows }) {
  drawList(place, [...Array(bulls).fill("bull"), ...Array(cows).fill("cow")], {
    template: "arena-peg",
    key: (kind, index) => `${index} ${kind}`,
    draw: (peg, kind) => peg.classList.add(kind),
  });
}
