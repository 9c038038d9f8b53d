// Asks a player who is being tested for the running count, or for the true count by the discard tray, and says what it was.

import { trayText } from "../games/blackjack/wording.js";
import { onSubmit } from "../page/actions.js";
import { counted, fixed, signed } from "../page/amounts.js";
import { fill, part } from "../page/template.js";
import { mountCountField } from "./count-field.js";
import { hasTrueCount } from "./systems.js";

/** @import { Table, Widget } from "../table/table.js" */
/** @import { CountCheck } from "../types/protocol.js" */

/**
 * @param {Table} table
 * @returns {Widget}
 */
export function mountQuiz({ root, connection, hear, code, training }) {
  const form = part(root, ".quiz", HTMLFormElement);
  const readCount = mountCountField(form);
  const outcome = part(root, ".quiz-outcome");
  let round = 0;
  let asksTrueCount = false;

  function close() {
    if (form.contains(document.activeElement)) part(root, ".dock").focus({ preventScroll: true });
    form.hidden = true;
    fill(root, { ".quiz-question": "" });
  }

  hear("quiz", ({ table, tray }) => {
    if (table !== code || !training.test) return;
    asksTrueCount = Boolean(tray);
    form.reset();
    form.hidden = false;
    form.classList.toggle("by-tray", asksTrueCount);
    part(form, "input").ariaLabel = tray ? "True count" : "Running count";
    if (!tray) return fill(root, { ".quiz-question": `What is the running count after round ${round}?` });
    const { running_count, decks, filled } = tray;
    part(form, ".tray").style.setProperty("--discarded", String(filled));
    part(form, ".tray").ariaLabel = trayText(filled, decks);
    const given = `The running count is ${signed(running_count)}, and a full tray is ${counted(decks, "deck")}.`;
    fill(root, { ".quiz-question": `${given} What is the true count, rounded down?` });
  });
  training.onChange(() => {
    if (!training.test) close();
    outcome.replaceChildren();
  });

  part(form, ".skip").onclick = close;
  onSubmit(form, async () => {
    const check = await connection.ask({ type: "count", [asksTrueCount ? "true_count" : "running_count"]: readCount() }, "count");
    close();
    const isBalanced = training.standard !== "count" || hasTrueCount(training.counting.system);
    outcome.textContent = `${check.correct ? "Right" : `Not ${signed(check.said)}`}: ${truthText(check, isBalanced)}.`;
    outcome.dataset.trend = check.correct ? "up" : "down";
  });

  return ({ update: { view, events, rules } }) => {
    if (view.round !== round) outcome.replaceChildren();
    // A question lasts until the next deal. A new socket is asked it again.
    if (view.round !== round || rules || events.some(({ type }) => type === "deal")) close();
    round = view.round;
  };
}

/**
 * @param {CountCheck} check
 * @param {boolean} isBalanced
 */
function truthText({ running_count, true_count, decks_left }, isBalanced) {
  const [running, perDeck] = [signed(running_count), signed(true_count, fixed(1))];
  if (decks_left != null) return `${running} with ${decks_left.toFixed(1)} decks left is a true count of ${perDeck}`;
  return `the running count was ${running}${isBalanced ? `, a true count of ${perDeck}` : ""}`;
}
