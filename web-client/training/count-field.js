// A field for a count, with buttons that step it.

import { Refused } from "../link/refused.js";
import { part } from "../page/template.js";
import { labelText, parseNumber } from "../page/typed.js";

/** Far more than the cards of any shoe can add up to. */
const LARGEST_COUNT = 999;

/**
 * @param {HTMLElement} form Has the field, a `.lower` and a `.raise`.
 * @returns {() => number} Reads the count, or refuses it.
 */
export function mountCountField(form) {
  const field = part(form, "input", HTMLInputElement);

  /** @param {number} by */
  function step(by) {
    field.value = String(Math.round(parseNumber(field.value) ?? 0) + by);
  }

  // A phone's number pad may have no minus sign.
  part(form, ".lower").onclick = () => step(-1);
  part(form, ".raise").onclick = () => step(1);

  return () => {
    const [count, name] = [parseNumber(field.value) ?? NaN, labelText(field).toLowerCase()];
    if (!Number.isInteger(count)) throw new Refused("bad_value", `The ${name} is a whole number.`);
    if (Math.abs(count) > LARGEST_COUNT) throw new Refused("bad_value", `No shoe has a ${name} so far from 0.`);
    return count;
  };
}
