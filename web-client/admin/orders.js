// Gives the orders that change something or save a file, and says what came of them.

import { fill, part } from "../page/template.js";
import { openOrderDialog } from "./order-dialog.js";
import { RequestFailed, failureIn } from "./requests.js";

/** @import { Send } from "./dashboard.js" */
/** @import { Row } from "./list.js" */
/** @import { OrderName, Subject } from "./order-dialog.js" */

/** @typedef {ReturnType<typeof mountOrders>} Orders */

/** Time enough for a browser to ask where the file should go. */
const FILE_KEPT_MS = 60_000;

/**
 * @param {HTMLElement} outcome Where to say what came of an order.
 * @param {Send} send
 * @param {() => void} refresh
 */
export function mountOrders(outcome, send, refresh) {
  function say(text = "", isRefusal = false) {
    outcome.classList.toggle("refused", isRefusal);
    fill(outcome, { p: text });
  }

  /** @param {string[]} words With the target last. */
  async function carryOut(words) {
    say();
    try {
      const report = await send(words);
      const done = words[0] === "export" ? save(report.export, words.at(-1) ?? "") : report.done;
      say([done, ...report.warnings].join(" "));
    } catch (error) {
      const { cause, message } = failureIn(error);
      throw cause === "unreachable" ? new RequestFailed(cause, `${message} The order may or may not have been carried out.`) : error;
    } finally {
      refresh();
    }
  }

  /** @param {unknown} error */
  const sayFailure = (error) => say(failureIn(error).message, true);

  /**
   * Gives an order at once.
   * @param {HTMLElement} button Takes no more presses until the answer has come.
   * @param {OrderName | "backup"} order
   * @param {string} [target]
   */
  async function give(button, order, target) {
    if (button.ariaDisabled === "true") return;
    button.ariaDisabled = "true";
    await carryOut(target === undefined ? [order] : [order, "--", target]).catch(sayFailure);
    button.ariaDisabled = "false";
  }

  /**
   * Asks first. With no subject, the operator chooses the order and types one.
   * @param {OrderName} [order]
   * @param {Subject} [subject]
   */
  function ask(order = "kick", subject = undefined) {
    openOrderDialog(order, subject, { send, carryOut, sayFailure });
  }

  /**
   * The action on the row of a table or a club.
   * @param {string} code
   * @param {boolean} isClosed
   * @returns {Row["actions"]}
   */
  function forPlace(code, isClosed) {
    return isClosed ? { Reopen: (button) => give(button, "reopen", code) } : { Close: () => ask("close", { target: code, name: code }) };
  }

  part(outcome, "button").onclick = () => say();
  return { give, ask, forPlace, clearOutcome: () => say() };
}

/**
 * @param {object} data
 * @param {string} player A name or an id.
 * @returns {string} What to tell the operator.
 */
function save(data, player) {
  const download = `cardroom-${player.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-")}.json`;
  const href = URL.createObjectURL(new Blob([`${JSON.stringify(data, null, 2)}\n`], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), FILE_KEPT_MS);
  return `Their data is in your downloads, as ${download}.`;
}
