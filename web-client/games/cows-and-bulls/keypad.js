// Makes up a guess, from the keys on screen or the real ones.

import { onSubmit, setLive } from "../../page/actions.js";
import { onKey } from "../../page/keys.js";
import { showNotice } from "../../page/notices.js";
import { clone, drawList, part } from "../../page/template.js";
import { jotting } from "../jotting.js";
import { DIGITS, LENGTH, drawDigits } from "./clues.js";

/** @import { Stage } from "../contract.js" */

/**
 * @typedef {object} Terms
 * @property {number} round
 * @property {boolean} isOpen It stays open between turns, so that the next guess can be made ready.
 * @property {boolean} mayGuess
 * @property {boolean} leadingZero
 */

/**
 * @param {Stage} stage
 * @param {(digit: string) => string} markOf
 * @returns {(terms: Terms) => void}
 */
export function mountKeypad({ controls, code, move, signal }, markOf) {
  const form = /** @type {HTMLFormElement} */ (clone("arena-keypad"));
  const [submit, erase] = [part(form, ".submit"), part(form, ".erase")];
  const draft = jotting(code, "draft");
  controls.append(form);
  /** @type {Terms} */
  let terms = { round: 0, isOpen: false, mayGuess: false, leadingZero: true };

  const typed = () => draft.read(terms.round);
  const isReady = () => terms.mayGuess && typed().length === LENGTH;
  /** @param {string} digit */
  const isBarredZero = (digit) => digit === "0" && typed() === "" && !terms.leadingZero;
  /** @param {string} digit */
  const fits = (digit) => typed().length < LENGTH && !typed().includes(digit) && !isBarredZero(digit);

  /** @param {string} digits */
  function write(digits) {
    draft.write(terms.round, digits);
    draw();
  }

  /** @param {string} digit */
  function add(digit) {
    if (fits(digit)) write(typed() + digit);
    else if (isBarredZero(digit)) showNotice("At this table a guess cannot start with 0.");
  }

  function draw() {
    const digits = typed();
    form.hidden = !terms.isOpen;
    drawDigits(part(form, "output"), Array.from({ length: LENGTH }, (_, index) => digits.charAt(index)));
    setLive(submit, isReady());
    setLive(erase, digits !== "");
    drawList(part(form, ".keys"), DIGITS, {
      template: "arena-key",
      key: String,
      draw(key, digit) {
        if (!key.textContent) key.textContent = digit;
        key.dataset.mark = markOf(digit);
        setLive(key, fits(digit));
        key.onclick = () => add(digit);
      },
    });
  }

  erase.onclick = () => write(typed().slice(0, -1));
  onSubmit(form, async () => {
    if (!isReady()) return;
    await move({ type: "guess", digits: typed() });
    write("");
  });
  onKey(signal, (key) => {
    if (form.offsetParent === null) return false;
    if (DIGITS.includes(key)) add(key);
    else if (key === "Backspace") erase.click();
    else if (key === "Enter") form.requestSubmit();
    else return false;
    // So that Enter sends the guess, and does not press whatever was last clicked.
    submit.focus({ preventScroll: true });
    return true;
  });

  return (latest) => {
    terms = latest;
    draw();
  };
}
