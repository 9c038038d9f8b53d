// The labelled fields of a game's rules, which are the page's words for those rules.

import { chips } from "../page/amounts.js";
import { addTemplates, needMarkup } from "../page/markup.js";
import { orRefuse } from "../page/notices.js";
import { clone, part } from "../page/template.js";
import { labelText } from "../page/typed.js";
import { capitalised, listed } from "../page/words.js";

/** @import { GameKind, Listing } from "../types/protocol.js" */

needMarkup(import.meta.url, "rule-fields.html");

/** @type {Map<GameKind, Promise<void>>} */
const loading = new Map();

/**
 * A game's own fields, and those that every game has.
 * @param {GameKind} game
 * @returns {Promise<[HTMLElement, HTMLElement]>}
 */
export async function ruleFields(game) {
  if (!document.getElementById(`${game}-rules`)) {
    const templates = loading.get(game) ?? addTemplates(new URL(`../games/${game}/rules.html`, import.meta.url));
    loading.set(game, templates);
    await orRefuse(templates, "the rules").finally(() => loading.delete(game));
  }
  const own = clone(`${game}-rules`);
  keepCompatible(own);
  return [own, clone("table-rules")];
}

/**
 * Lets the field that was just set have its way, by changing those that cannot go with it. In the markup, a field
 * `data-clears` another that says the same thing, and an option `data-needs` or `data-needs-no` a checkbox.
 * @param {HTMLElement} group
 */
function keepCompatible(group) {
  const note = clone("fitted-rules");
  /** @param {string} name */
  const input = (name) => part(group, `[name=${name}]`, HTMLInputElement);
  /** @param {HTMLOptionElement | undefined} option */
  const opposed = (option) => {
    const { needs, needsNo } = option?.dataset ?? {};
    const name = needs ?? needsNo;
    return name && input(name).checked !== Boolean(needs) ? input(name) : undefined;
  };

  group.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) return;
    if (target.dataset.clears) input(target.dataset.clears).value = "";
    const changes = [];
    const box = target instanceof HTMLSelectElement && opposed(target.selectedOptions[0]);
    if (box) {
      box.checked = !box.checked;
      changes.push(`“${labelText(box)}” is now ${box.checked ? "on" : "off"}`);
    }
    for (const select of group.querySelectorAll("select")) {
      if (!opposed(select.selectedOptions[0])) continue;
      select.selectedIndex = [...select.options].findIndex((option) => !opposed(option));
      changes.push(`“${labelText(select)}” is now “${select.selectedOptions[0]?.text}”`);
    }
    if (changes.length === 0) return note.remove();
    target.closest("label")?.after(note);
    note.textContent = `To go with that, ${listed(changes)}.`;
  });
}

/** @param {Listing} listing */
export async function changedRulesText({ game, changed_rules = {} }) {
  const fields = (await ruleFields(game)).flatMap((group) => [...group.querySelectorAll("input"), ...group.querySelectorAll("select")]);
  const texts = Object.entries(changed_rules).map(([rule, value]) => {
    const field = fields.find(({ name }) => name === rule);
    return `${field ? labelText(field) : capitalised(rule.replaceAll("_", " "))}: ${valueText(value, field)}`;
  });
  return texts.join(" · ");
}

/**
 * @param {unknown} value
 * @param {HTMLInputElement | HTMLSelectElement} [field]
 */
function valueText(value, field) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  const options = field instanceof HTMLSelectElement ? [...field.options] : [];
  const words = value === null ? field?.getAttribute("placeholder") : options.find((option) => option.value === String(value))?.text;
  return words?.toLowerCase() ?? (typeof value === "number" ? chips(value) : String(value ?? "none"));
}
