// Warnings before a mistake: the switch that asks for them, and the choice that each one offers.

import { openDialog, whileOpen } from "../page/dialog.js";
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
  fill(dialog, { "#warning-reason": reason });
  part(dialog, ".insist").onclick = () => dialog.close("insist");
  // The clock runs on, and may take the choice away.
  connection.on("update", whileOpen(dialog, signal), ({ you }) => you.prompt === move.prompt || dialog.close());
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "insist"));
  });
}
