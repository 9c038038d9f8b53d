// Shows and changes what the standard `count` grades: the system, its index plays and the ramp.

import { Refused } from "../link/refused.js";
import { onSubmit } from "../page/actions.js";
import { chips, signed } from "../page/amounts.js";
import { clone, fill, part } from "../page/template.js";
import { SYSTEM_NAMES } from "./systems.js";

/** @import { IndexSet } from "../types/protocol.js" */
/** @import { Counting, TrainingSettings } from "./settings.js" */

const OWN = "own";

/** @param {TrainingSettings} training */
export function countingForm(training) {
  const form = /** @type {HTMLFormElement} */ (clone("counting-form"));
  const [system, indices] = [part(form, "[name=system]", HTMLSelectElement), part(form, "[name=indices]", HTMLSelectElement)];
  const [tags, ramp] = [part(form, "[name=tags]", HTMLInputElement), part(form, "[name=ramp]", HTMLInputElement)];
  const tagsLabel = part(form, "label:has([name=tags])");
  system.append(...Object.entries({ ...SYSTEM_NAMES, [OWN]: "Your tags" }).map(([value, name]) => new Option(name, value)));
  /** @type {Counting | undefined} What the fields were last filled from. Other changes leave what is being typed alone. */
  let shown;

  training.onChange(() => {
    form.hidden = training.standard !== "count";
    if (shown === training.counting) return;
    shown = training.counting;
    tagsLabel.hidden = shown.system in SYSTEM_NAMES;
    system.value = tagsLabel.hidden ? shown.system : OWN;
    if (!tagsLabel.hidden) tags.value = shown.system;
    indices.value = shown.indices;
    ramp.value = shown.ramp ?? "";
    fill(form, { ".ramp-story": rampText(shown.ramp) });
  });

  system.onchange = () => {
    tagsLabel.hidden = system.value !== OWN;
    // A ramp's counts mean something else in another system.
    ramp.value = "";
    if (tagsLabel.hidden || tags.value.trim()) form.requestSubmit();
  };
  indices.onchange = tags.onchange = ramp.onchange = () => form.requestSubmit();

  onSubmit(form, async () => {
    if (system.value === OWN && !tags.value.trim()) throw new Refused("bad_value", "Give ten tags, for aces, twos and so on up to tens.");
    try {
      await training.chooseCounting({
        system: system.value === OWN ? tags.value : system.value,
        indices: /** @type {IndexSet} */ (indices.value),
        ramp: ramp.value.trim() || null,
      });
    } catch (error) {
      // What comes before the cause is for those who write the JSON themselves.
      throw Refused.as(error, "bad_message", "bad_value") ? new Refused("bad_value", error.message.replace(/^Bad [^:]*: /, "")) : error;
    }
  });
  return form;
}

/** @param {string | null} ramp As the server writes it. */
function rampText(ramp) {
  if (!ramp) return "With no ramp, bet the minimum times the Hi-Lo true count, from 1 to 8, or its equal in your system.";
  const steps = ramp.split(",").map((step, index) => {
    const [count = 0, bet = 0] = step.split(":").map(Number);
    return `${bet > 0 ? chips(bet) : "the minimum"}${index > 0 ? ` from ${signed(count)}` : ""}`;
  });
  return `Bet ${steps.join(", then ")}.`;
}
