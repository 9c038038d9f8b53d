// The scratch pad, where a player rules digits out or in. It is theirs alone, and lasts for one match.

import { drawList } from "../../page/template.js";
import { jotting } from "../jotting.js";
import { DIGITS } from "./clues.js";

/** In the order that taps go through them. */
const MARKS = ["", "out", "in"];

/**
 * @param {HTMLElement} pad
 * @param {string} code
 * @param {() => void} onChange
 */
export function mountScratch(pad, code, onChange) {
  /** One character for each digit from 0: the index of its mark. */
  const notes = jotting(code, "scratch");
  let round = 0;
  let indices = "";

  /** @param {string} digit */
  const markOf = (digit) => (digit && MARKS[Number(indices[Number(digit)])]) ?? "";

  /** @param {string} digit */
  function turn(digit) {
    const next = (MARKS.indexOf(markOf(digit)) + 1) % MARKS.length;
    notes.write(round, Array.from(indices, (index, at) => (at === Number(digit) ? next : index)).join(""));
    onChange();
  }

  return {
    markOf,
    /** @param {number} match */
    draw(match) {
      round = match;
      indices = notes.read(round).padEnd(DIGITS.length, "0");
      drawList(pad, DIGITS, {
        template: "arena-key",
        key: String,
        draw(button, digit) {
          const mark = markOf(digit);
          if (!button.textContent) button.textContent = digit;
          button.dataset.mark = mark;
          button.setAttribute("aria-label", `Note on ${digit}: ${mark ? `ruled ${mark}` : "none"}`);
          button.onclick = () => turn(digit);
        },
      });
    },
  };
}
