// Reads and writes the plan form's fields, and says which of them is at fault.

import { Refused } from "../link/refused.js";
import { chips } from "../page/amounts.js";
import { labelText, numberIn, parseNumber } from "../page/typed.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

/** A refusal that belongs beside one field. */
export class FieldFault extends Refused {
  /**
   * @param {HTMLElement} field
   * @param {string} message
   */
  constructor(field, message) {
    super("bad_value", message);
    this.field = field;
  }
}

/**
 * As it was typed, whether or not it makes sense.
 * @param {Field} field
 */
export function entry(field) {
  return field.type === "checkbox" ? field.checked : field.value;
}

/**
 * @param {Field} field
 * @param {unknown} value
 */
export function write(field, value) {
  if (field.type === "checkbox") field.checked = value === true;
  else if (field instanceof HTMLInputElement) field.value = typeof value === "number" ? chips(value).replace(/(\.\d)0$/, "$1") : String(value ?? "");
  else if ([...field.options].some((option) => option.value === String(value))) field.value = String(value);
}

/** @param {Field} field */
export function read(field) {
  if (field.type === "checkbox") return field.checked;
  if (field.value.trim() === "" && !field.required) return null;
  return field.inputMode || field.hasAttribute("data-number") ? readNumber(field) : field.value;
}

/**
 * A percentage may have its sign, and a spread its "1-".
 * @param {Field} field
 */
export function readNumber(field) {
  if (field.value.trim() === "") throw new FieldFault(field, `Fill in “${labelText(field)}”.`);
  const extra = field.name === "spread" ? /^\s*[1１١۱]\s*(\p{Pd}|to|:)/u : /[%％٪]\s*$/;
  const bare = ["spread", "risk", "penetration"].includes(field.name) ? parseNumber(field.value.replace(extra, "")) : undefined;
  try {
    return bare ?? numberIn(field);
  } catch (error) {
    throw error instanceof Refused ? new FieldFault(field, error.message) : error;
  }
}

/**
 * For a field whose number is sent in another form than it is typed in, so that the server's refusal would puzzle.
 * @param {Field} field
 * @param {number} least
 * @param {number} most
 */
export function readWithin(field, least, most) {
  const [number, isWhole] = [readNumber(field), field.inputMode === "numeric"];
  if (number >= least && number <= most && (!isWhole || Number.isInteger(number))) return number;
  throw new FieldFault(field, `“${labelText(field)}” takes a ${isWhole ? "whole " : ""}number from ${chips(least)} to ${chips(most)}.`);
}
