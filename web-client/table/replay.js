// The dialog that steps through a finished round.

import { setLive } from "../page/actions.js";
import { openDialog } from "../page/dialog.js";
import { fill, part } from "../page/template.js";

/** @import { ReplayStep } from "../games/contract.js" */

const STEP_MS = 1100;

/**
 * @param {string} title
 * @param {ReplayStep[]} steps
 */
export function openReplay(title, steps) {
  const dialog = openDialog("replay-dialog");
  const slider = part(dialog, "input", HTMLInputElement);
  let timer = 0;
  dialog.ariaLabel = `Replay of ${title.toLowerCase()}`;
  fill(dialog, { h2: title });
  slider.max = String(steps.length);

  /**
   * @param {number} place From 1.
   * @param {boolean} [runsOn]
   */
  function show(place, runsOn = false) {
    const step = steps[place - 1];
    if (!step || !dialog.isConnected) return;
    const isRunning = runsOn && place < steps.length;
    clearTimeout(timer);
    timer = isRunning ? setTimeout(show, STEP_MS, place + 1, true) : 0;
    slider.valueAsNumber = place;
    part(dialog, ".replay-rows").replaceChildren(...step.draw());
    fill(dialog, { ".caption": step.caption, ".run": isRunning ? "Pause" : "Play" });
    setLive(part(dialog, ".previous"), place > 1);
    setLive(part(dialog, ".next"), place < steps.length);
  }

  slider.oninput = () => show(slider.valueAsNumber);
  part(dialog, ".previous").onclick = () => show(slider.valueAsNumber - 1);
  part(dialog, ".next").onclick = () => show(slider.valueAsNumber + 1);
  part(dialog, ".run").onclick = () => {
    if (timer) show(slider.valueAsNumber);
    else show((slider.valueAsNumber % steps.length) + 1, true);
  };
  show(1);
}
