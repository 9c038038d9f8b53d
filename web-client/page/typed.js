// Reads the numbers and codes that people type or paste, in the digits of any script.

import { Refused } from "../link/refused.js";

const DIGIT = /\p{Nd}/u;

/**
 * What Arabic and East Asian keyboards have for the marks in a number, and the minus that the page itself writes.
 * @type {Record<string, string>}
 */
const MARKS = { "٫": ".", "．": ".", "。": ".", "٬": ",", "،": ",", "，": ",", "、": ",", "＋": "+", "－": "-", "−": "-" };

/** As the server has it: commas mark thousands, and `1.000` is a thousand to too many people to be read as 1. */
const NUMBER = /^[+-]?(?=\.?\d)(\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d{0,2})?$/;

/** Beyond any bank or rule, and well within what the server can read. */
const LARGEST = 1e15;

/** Then a phone's number pad has a comma and no point. */
const hasDecimalComma = (0.5).toLocaleString().includes(",");

/**
 * Writes every decimal digit as 0 to 9.
 * @param {string} text
 */
export function asciiDigits(text) {
  return text.replace(/\p{Nd}/gu, (digit) => {
    // Unicode keeps each set of digits in order from its zero, though one set may directly follow another.
    const point = digit.codePointAt(0) ?? 0;
    let before = 0;
    while (DIGIT.test(String.fromCodePoint(point - before - 1))) before++;
    return String(before % 10);
  });
}

/**
 * @param {string} text
 * @returns {number | undefined} Undefined unless the text is one number, and can mean no other.
 */
export function parseNumber(text) {
  let plain = Array.from(asciiDigits(text.trim()), (mark) => MARKS[mark] ?? mark).join("");
  if (hasDecimalComma) plain = plain.replace(/^(\d*),(\d\d?)$/, "$1.$2");
  return NUMBER.test(plain) ? Number(plain.replaceAll(",", "")) : undefined;
}

/**
 * The number in a field, or a refusal that names the field. Such fields hold text, since `type="number"` drops the
 * digits of most scripts as they are typed.
 * @param {HTMLInputElement | HTMLSelectElement} field
 */
export function numberIn(field) {
  const number = parseNumber(field.value);
  if (number !== undefined && Math.abs(number) < LARGEST) return number;
  const name = labelText(field);
  if (number !== undefined) throw new Refused("bad_value", `${name}: that number is too large.`);
  const form = field.inputMode === "decimal" ? "25, 1,000 or 37.50, with at most two decimals" : "5 or 1,000";
  throw new Refused("bad_value", `${name}: cannot read “${field.value.trim()}”. Write it like ${form}.`);
}

/**
 * What the page calls a field. A long label has `data-short`.
 * @param {HTMLElement} field
 */
export function labelText(field) {
  const label = field.closest("label");
  const words = [...(label?.childNodes ?? [])].filter((node) => node instanceof Text).map(({ data }) => data);
  return field.getAttribute("aria-label") ?? label?.dataset.short ?? words.join("").trim();
}

/**
 * A table's code, by itself or in a link.
 * @param {string} text
 */
export function tableCodeIn(text) {
  const typed = plainCode(text);
  return typed.replace(/[?#].*/, "").match(/.*\/t\/([^/]+)/i)?.[1] ?? typed;
}

/**
 * What could be a club's code, by itself or in a link, with the member's code that an organiser's link has.
 * @param {string} text
 */
export function clubCodeIn(text) {
  const typed = plainCode(text);
  const linked = typed.replace(/[?#].*/, "").match(/.*\/c\/([\w-]+)[^/]*\/?$/i)?.[1];
  const code = (linked ?? typed).replace(/[\s\p{Pd}]/gu, "").toUpperCase();
  return linked || /^\w{10}$/.test(code) ? { code, isLink: Boolean(linked), hash: typed.match(/#member=.*/)?.[0] ?? "" } : undefined;
}

/**
 * A code from another device or from a club's organiser, by itself or in a link.
 * @param {string} text
 */
export function deviceCodeIn(text) {
  return plainCode(text).replace(/^.*#(link|member)=/, "");
}

/**
 * A keyboard that gives full-width digits gives full-width letters too.
 * @param {string} text
 */
function plainCode(text) {
  return asciiDigits(text.normalize("NFKC").trim());
}
