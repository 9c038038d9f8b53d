// Warnings before a mistake: the switch that asks for them, and the choice that each one offers.

import { openDialog } from "../page/dialog.js";
import { clone, fill, part } from "../page/template.js";

/** @import { Screen } from "../main.js" */
/** @import { Request } from "../types/protocol.js" */
/** @import { TrainingSettings } from "./settings.js" */

/** @param {TrainingSettings} training */
export function warningSwitch(training) {
  const label = clone("warning-switch");
  const box = part(label, "input", HTMLInputElement);
  function draw() {
    box.checked = training.warn;
    box.disabled = !training.helps;
  }
  box.onchange = () => training.chooseWarn(box.checked);
  training.onChange(draw);
  draw();
  return label;
}

/**
 * Asks whether to make a move that the server has called a mistake.
 * @param {Screen} screen
 * @param {Request} move
 * @param {string} reason
 * @returns {Promise<boolean>}
 */
export function insists({ connection, signal }, move, reason) {
  const dialog = openDialog("warning-dialog");
  const closed = new AbortController();
  fill(dialog, { "#warning-reason": reason });
  part(dialog, ".insist").onclick = () => dialog.close("insist");
  signal.addEventListener("abort", () => closed.abort(), { signal: closed.signal });
  // The clock runs on, and may take the choice away.
  connection.on("update", closed.signal, ({ you }) => you.prompt === move.prompt || dialog.close());
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      closed.abort();
      resolve(dialog.returnValue === "insist");
    });
  });
}
