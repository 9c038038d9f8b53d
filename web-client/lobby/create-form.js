// The dialog that opens a table from a preset and changes to its rules.

import { fullName } from "../games/registry.js";
import { Refused } from "../link/refused.js";
import { onSubmit } from "../page/actions.js";
import { openDialog } from "../page/dialog.js";
import { needMarkup } from "../page/markup.js";
import { showRefusal } from "../page/notices.js";
import { fill, part } from "../page/template.js";
import { asciiDigits, labelText, numberIn } from "../page/typed.js";
import { drawPicture } from "./pictures.js";
import { ruleFields } from "./rule-fields.js";
import { ruleRefusal } from "./rule-refusals.js";

/** @import { PresetInfo, Request } from "../types/protocol.js" */
/** @typedef {HTMLInputElement | HTMLSelectElement} RuleField Named after its rule. */

needMarkup(import.meta.url, "create-form.html");

/** What the form suggests for Cows & Bulls to a host who does not play. */
const FOR_A_CLASS = new Map(Object.entries({ seats: 250, host_starts: true }));

/**
 * @param {PresetInfo[]} presets
 * @param {(command: Request) => Promise<void>} create
 */
export function openCreateForm(presets, create) {
  const dialog = openDialog("create-dialog");
  const form = part(dialog, "form");
  const picker = part(form, ".preset-picker", HTMLSelectElement);
  const rules = part(form, ".rule-fields");
  /** @param {string} name */
  const option = (name) => part(form, `[name=${name}]`, HTMLInputElement);
  const picked = () => /** @type {PresetInfo} */ (presets[picker.selectedIndex]);
  /** @returns {RuleField[]} */
  const fields = () => [...rules.querySelectorAll("input"), ...rules.querySelectorAll("select")];
  /** @type {Map<RuleField, unknown>} */
  let defaults = new Map();
  /** @type {WeakSet<EventTarget>} The fields that the host has set. */
  const chosen = new WeakSet();
  const isForAClass = () => picked().game === "cows-and-bulls" && option("watch").checked;

  function suggestForAClass() {
    for (const field of fields().filter((each) => FOR_A_CLASS.has(each.name) && !chosen.has(each))) {
      write(field, isForAClass() ? FOR_A_CLASS.get(field.name) : defaults.get(field));
    }
  }

  /** @param {RuleField} field */
  function isSent(field) {
    if (!isForAClass() || !FOR_A_CLASS.has(field.name)) return read(field) !== defaults.get(field);
    // Without `seats` the server makes a class's table itself, and a smaller one if it takes fewer connections.
    return field.name !== "seats" || chosen.has(field);
  }

  async function showPreset() {
    const preset = picked();
    fill(form, { ".summary": preset.summary });
    drawPicture(form, preset.game);
    rules.replaceChildren();
    const [own, shared] = await ruleFields(preset.game);
    if (preset !== picked()) return;
    // A game may word one of the shared rules itself, or have no use for it.
    const { omits, stackName = "Cards to deal first.", stackExample = "As Kd 7c" } = own.dataset;
    if (omits) part(shared, `label:has([name=${omits}])`).remove();
    rules.replaceChildren(own, shared);
    fill(form, { ".stack-name": stackName });
    option("stack").placeholder = stackExample;
    const values = new Map(Object.entries(preset.rules));
    for (const field of fields()) {
      // Such a field starts blank, because the server works its rule out from the others.
      if (!field.hasAttribute("data-derived")) write(field, values.get(field.name));
    }
    defaults = new Map(fields().map((field) => [field, read(field)]));
    suggestForAClass();
  }

  rules.oninput = ({ target }) => target && chosen.add(target);
  option("watch").onchange = suggestForAClass;

  picker.append(...presets.map((info) => new Option(fullName(info), info.preset)));
  picker.onchange = () => showPreset().catch((error) => showRefusal(error, part(form, ".refusal")));
  picker.dispatchEvent(new Event("change"));

  /** @returns {Request} */
  function command() {
    const changed = fields().filter(isSent);
    return {
      type: "create",
      preset: picked().preset,
      rules: Object.fromEntries(changed.map((field) => [field.name, read(field)])),
      name: option("name").value.trim() || null,
      private: option("private").checked,
      watch: option("watch").checked,
      stack: asciiDigits(option("stack").value).match(/[^\s,]+/g) ?? [],
    };
  }

  form.addEventListener("input", ({ target }) => target instanceof Element && target.removeAttribute("aria-invalid"));
  onSubmit(form, async () => {
    for (const field of fields()) field.removeAttribute("aria-invalid");
    fields().forEach(check);
    try {
      await create(command());
    } catch (error) {
      const fault = Refused.as(error, "bad_value") && ruleRefusal(error.message, fields());
      if (!fault) throw error;
      pointOut(fault.field);
      throw new Refused("bad_value", fault.text);
    }
  });
  return dialog;
}

/**
 * A browser's own check says nothing of a field that is folded away.
 * @param {RuleField} field
 */
function check(field) {
  try {
    if (read(field) === null && field.required) throw new Refused("bad_value", `Fill in “${labelText(field)}”.`);
  } catch (error) {
    pointOut(field);
    throw error;
  }
}

/** @param {RuleField} field */
export function pointOut(field) {
  field.closest("details")?.setAttribute("open", "");
  field.setAttribute("aria-invalid", "true");
  field.focus();
}

/**
 * @param {RuleField} field
 * @param {unknown} value
 */
function write(field, value) {
  if (field.type === "checkbox") field.checked = value === true;
  else field.value = String(value ?? "");
}

/** @param {RuleField} field */
function read(field) {
  if (field.type === "checkbox") return field.checked;
  if (field.value.trim() === "") return null;
  if (field.hasAttribute("data-percent")) field.value = field.value.replace(/(?<=\p{Nd})\s*[%٪％]\s*$/u, "");
  return field.inputMode || field.hasAttribute("data-number") ? numberIn(field) : field.value;
}
