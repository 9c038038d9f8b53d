// Hears the keys that play a game, wherever the focus is, unless they are meant for something else.

import { isOn } from "../settings/preferences.js";
import { asciiDigits } from "./typed.js";

/** A key that types two letters, as Arabic has in the place of B, may come with no name. */
const OTHER_SCRIPT = /^(?!\p{Script=Latin})[\p{L}\p{M}]|^(Unidentified)?$/u;

/**
 * What a key stands for. Latin letters go by what they type, wherever the layout has them. The letters of other scripts
 * go by the Latin one that is printed beside them, and the top row gives digits where they would need Shift.
 * @param {KeyboardEvent} press
 */
function keyName({ key, code, shiftKey }) {
  const typed = asciiDigits(key);
  if (/^[a-z\d]$/i.test(typed)) return typed;
  if (/^Digit\d$/.test(code) && !shiftKey) return code.slice(-1);
  return /^Key[A-Z]$/.test(code) && OTHER_SCRIPT.test(key) ? code.slice(-1).toLowerCase() : key;
}

/**
 * @param {AbortSignal} signal
 * @param {(key: string) => boolean} take Is given digits as 0 to 9 and letters in Latin, and says whether the key was used.
 */
export function onKey(signal, take) {
  /** @param {KeyboardEvent} press */
  function hear(press) {
    if (press.ctrlKey || press.metaKey || press.altKey || document.querySelector("dialog[open], [hidden] > .table")) return;
    const focus = press.target instanceof Element ? press.target : document.body;
    if (focus.closest("input:not([type=checkbox], [type=radio]), select, textarea")) return;
    // One move's button hands the focus to the next, so a held Enter would play on by itself.
    if (press.repeat && press.key === "Enter") press.preventDefault();
    if (press.repeat || (press.key === "Enter" && focus.closest("button, a, summary"))) return;
    if (take(keyName(press))) press.preventDefault();
  }
  addEventListener("keydown", hear, { signal });
}

/**
 * Lets a letter press each of an area's buttons that has `aria-keyshortcuts`, while it is on show.
 * @param {HTMLElement} area
 * @param {AbortSignal} signal
 */
export function takeShortcuts(area, signal) {
  onKey(signal, (key) => {
    const button = /^[a-z]$/i.test(key) && area.querySelector(`[aria-keyshortcuts=${key} i]`);
    if (!isOn("shortcuts") || !(button instanceof HTMLElement) || button.offsetParent === null) return false;
    button.click();
    return true;
  });
}
