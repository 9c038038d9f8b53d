// The form that asks for a plan: the casino's rules, the count and the money.

import { presetName } from "../games/registry.js";
import { ruleRefusal } from "../lobby/rule-refusals.js";
import { counted } from "../page/amounts.js";
import { needMarkup } from "../page/markup.js";
import { clone, fill, part } from "../page/template.js";
import { capitalised } from "../page/words.js";
import { FieldFault, entry, read, readNumber, readWithin, write } from "./fields.js";
import { SystemFields } from "./system-fields.js";
import { percentDealt } from "./wording.js";

/** @import { Refused } from "../link/refused.js" */
/** @import { BettingPlan, IndexSet, PresetInfo, SavedPlan } from "../types/protocol.js" */
/** @import { Field } from "./fields.js" */
/** @import { CasinoRules } from "./wording.js" */
/** @typedef {SavedPlan["request"]} PlanRequest */

needMarkup(import.meta.url, "form.html");

const USUAL = { preset: "vegas", system: "hi-lo", indices: "illustrious-18", bankroll: 20_000, risk: 5, spread: 12, rounds_per_hour: 100, hours: 500 };
/** Where the form stands beside the results, and has room to be open. */
const WIDE = "(width >= 60rem)";

export class PlanForm {
  element = clone("plan-form");
  #refusal = part(this.element, ".refusal");
  #count = new SystemFields(this.element);
  #presets;
  /** @type {Record<string, unknown>} Rules of a saved plan that have no field here, such as `ties`. */
  #otherRules = {};

  /**
   * @param {PresetInfo[]} presets
   * @param {(name: string) => void} onChange Told which field.
   */
  constructor(presets, onChange) {
    this.#presets = presets.filter(({ game }) => game === "blackjack");
    for (const { preset, rules } of this.#presets) {
      const option = this.#field("preset").appendChild(new Option(capitalised(presetName(preset)), preset));
      // No casino deals these, but a plan that was saved from a terminal may.
      option.hidden = !("dealer" in rules && ["s17", "h17"].includes(rules.dealer));
    }
    for (const group of this.element.querySelectorAll("details")) group.open = matchMedia(WIDE).matches;
    this.#writeAll(USUAL);
    this.#writeRules(this.#presetRules());
    this.#count.followChoice();
    this.#explain();

    this.element.onsubmit = (event) => event.preventDefault();
    this.element.oninput = ({ target }) => {
      const { name } = /** @type {Field} */ (target);
      this.#explain(this.#follow(name));
      onChange(name);
    };
  }

  /** All that was entered, for `restore`. */
  draft() {
    return { entries: Object.fromEntries(this.#fields().map((field) => [field.name, entry(field)])), otherRules: this.#otherRules };
  }

  /** @param {Partial<ReturnType<PlanForm["draft"]>>} draft */
  restore({ entries, otherRules }) {
    this.#writeAll(entries ?? {});
    this.#otherRules = otherRules ?? {};
    this.#count.followChoice();
    this.#explain();
  }

  /** @param {BettingPlan} plan The answer to this form's request, which has its system's name and tags. */
  learn(plan) {
    this.#count.learn(plan);
    this.#explainCount();
  }

  /**
   * Shows a saved plan. Its rules are taken from the server's answer, as a terminal may have spelt them in other ways.
   * @param {PlanRequest} request
   * @param {BettingPlan} plan
   */
  open({ preset, rules, indices, spread, risk, hours }, plan) {
    const [least, most] = (spread ?? `1-${USUAL.spread}`).split("-");
    const { bankroll, rounds_per_hour } = plan;
    this.#writeAll({ preset: preset ?? "casino", indices, bankroll, rounds_per_hour, hours: hours ?? USUAL.hours });
    this.#writeAll({ spread: most, watches: least === "0", risk: Math.max(0.01, Number((100 * (risk ?? 0.05)).toFixed(2))) });
    this.#writeRules(plan.rules);
    this.#count.open(plan);
    const shown = ["reshuffle_below", ...this.#ruleFields().map(({ name }) => name)];
    this.#otherRules = Object.fromEntries(Object.entries(rules ?? {}).filter(([rule]) => !shown.includes(rule)));
    this.#explain();
  }

  /**
   * Throws a `FieldFault` if something cannot be read.
   * @returns {PlanRequest}
   */
  request() {
    const usual = new Map(Object.entries({ ...this.#presetRules(), penetration: percentDealt(this.#presetRules()) }));
    // With other decks and no depth, the server would choose one.
    if (read(this.#field("decks")) !== usual.get("decks")) usual.delete("penetration");
    const changed = this.#ruleFields().filter((field) => read(field) !== usual.get(field.name));
    return {
      preset: this.#field("preset").value,
      rules: { ...this.#otherRules, ...Object.fromEntries(changed.map((field) => [field.name, read(field)])) },
      system: this.#count.system,
      indices: /** @type {IndexSet} */ (this.#field("indices").value),
      bankroll: readWithin(this.#field("bankroll"), 0.01, 1e9),
      risk: readWithin(this.#field("risk"), 0.01, 99.99) / 100,
      spread: `${entry(this.#field("watches")) ? 0 : 1}-${readWithin(this.#field("spread"), 1, 100)}`,
      rounds_per_hour: readWithin(this.#field("rounds_per_hour"), 1, 1000),
      hours: readWithin(this.#field("hours"), 1, 100_000),
    };
  }

  /**
   * Says what is wrong beside the field that it is about, and leaves the focus where it is.
   * @param {Refused} [refusal] None clears it.
   */
  showRefusal(refusal) {
    const { field, text = "" } = refusal ? this.#locate(refusal) : {};
    for (const marked of this.element.querySelectorAll("[aria-invalid]")) {
      for (const name of ["aria-invalid", "aria-describedby"]) marked.removeAttribute(name);
    }
    fill(this.element, { ".refusal": text });
    if (!field) return void (text && this.element.append(this.#refusal));
    field.setAttribute("aria-invalid", "true");
    field.setAttribute("aria-describedby", this.#refusal.id);
    field.closest("details")?.setAttribute("open", "");
    const cell = /** @type {HTMLElement} */ (field.closest(".fields > *") ?? field);
    const neighbour = /** @type {HTMLElement | null} */ (cell.nextElementSibling);
    const endOfRow = neighbour && neighbour.offsetLeft > cell.offsetLeft ? neighbour : cell;
    if (endOfRow.nextElementSibling !== this.#refusal) endOfRow.after(this.#refusal);
  }

  /**
   * @param {Refused} refusal
   * @returns {{ field?: HTMLElement, text?: string }}
   */
  #locate(refusal) {
    if (refusal instanceof FieldFault) return { field: refusal.field, text: refusal.message };
    const tags = refusal.message.match(/Those tags[^.]*\./)?.[0];
    if (tags) return { field: part(this.element, ".tags"), text: tags };
    return ruleRefusal(refusal.message, this.#fields()) ?? { text: refusal.message };
  }

  /**
   * Changes the fields that go with one that has been changed.
   * @param {string} name
   * @returns {boolean} Whether that took surrender away.
   */
  #follow(name) {
    const surrender = this.#field("surrender");
    if (name === "preset") {
      this.#otherRules = {};
      this.#writeRules(this.#presetRules());
    } else if (name === "system") {
      this.#count.followChoice();
    } else if (name.startsWith("tag-")) {
      this.#count.followTags();
    } else if (name === "hole_card" && surrender.value !== "none") {
      surrender.value = "none";
      return true;
    }
    return false;
  }

  /** Rules out what cannot go together, says why, and sums up each group for when it is folded. */
  #explain(hasLostSurrender = false) {
    /** @param {string} name */
    const typed = (name) => entry(this.#field(name));
    const hasHoleCard = typed("hole_card");
    for (const option of this.#field("surrender").querySelectorAll("option")) {
      option.disabled = option.value !== "none" && (option.value === "late") !== hasHoleCard;
    }
    const hands = readNumber(this.#field("max_hands"));
    this.#field("double_after_split").disabled = hands < 2 || typed("double") === "none";
    this.#field("hit_split_aces").disabled = this.#field("split_by").disabled = hands < 2;
    this.#field("resplit_aces").disabled = hands < 3;
    const needs = hasHoleCard ? "Early surrender is for games with no hole card." : "Late surrender needs a hole card.";
    const shoe = `${counted(Number(typed("decks")), "deck")}, ${String(typed("penetration")).replace(/%\s*$/, "")}% dealt`;
    fill(this.element, {
      ".resplit-note": hands < 3 ? "Resplitting needs a split to 3 or 4 hands." : "",
      ".surrender-note": hasLostSurrender ? `${needs} Surrender is now off: choose again if your casino has it.` : needs,
      ".casino-rules .gist": `${shoe}, ${String(typed("dealer")).toUpperCase()}, ${typed("blackjack_pays")}, minimum ${typed("min_bet")}`,
      ".own-money .gist": `Bankroll ${typed("bankroll")}, spread ${typed("spread")}, risk ${String(typed("risk")).replace(/%\s*$/, "")}%`,
    });
    this.#explainCount();
  }

  #explainCount() {
    const indices = part(this.element, "[name=indices]", HTMLSelectElement).selectedOptions[0]?.text;
    fill(this.element, { ".own-count .gist": `${this.#count.title} · ${indices}` });
  }

  /** @param {CasinoRules} rules */
  #writeRules(rules) {
    this.#writeAll({ ...rules, penetration: percentDealt(rules) });
  }

  /** @param {Record<string, unknown>} values By the names of their fields. */
  #writeAll(values) {
    for (const field of this.#fields()) if (values[field.name] !== undefined) write(field, values[field.name]);
  }

  #presetRules() {
    return /** @type {CasinoRules} */ (this.#presets.find(({ preset }) => preset === this.#field("preset").value)?.rules);
  }

  #ruleFields() {
    return this.#fields().filter((field) => field.closest(".casino-rules"));
  }

  #fields() {
    return /** @type {Field[]} */ ([...this.element.querySelectorAll("input, select")]);
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {Field} */ (part(this.element, `[name=${name}]`));
  }
}
