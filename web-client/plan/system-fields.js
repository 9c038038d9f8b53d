// The plan form's count system and its ten tags, kept in step. A named system's tags are known once a plan has had them.

import { signed } from "../page/amounts.js";
import { clone, fill, part } from "../page/template.js";
import { SYSTEM_NAMES } from "../training/systems.js";
import { write } from "./fields.js";
import { CARDS, systemTitle } from "./systems.js";

/** @import { BettingPlan } from "../types/protocol.js" */

const LARGEST_TAG = 5;
const OWN_SYSTEM = "own";

export class SystemFields {
  #choice;
  #tags;
  /** @type {Map<string, number[]>} */
  #tagsByName = new Map();
  /** What "Your own tags" starts from, if the fields are empty. */
  #latestTags = CARDS.map(() => 0);
  /** Edited tags are asked for as they are, even once they have a name, so that the request stays the same. */
  #isEdited = false;

  /** @param {HTMLElement} form */
  constructor(form) {
    this.#choice = part(form, "[name=system]", HTMLSelectElement);
    this.#choice.append(...Object.entries(SYSTEM_NAMES).map(([name, title]) => new Option(title, name)), new Option("Your own tags", OWN_SYSTEM));
    const labels = CARDS.map(tagField);
    part(form, ".tags div").append(...labels);
    this.#tags = labels.map((label) => part(label, "select", HTMLSelectElement));
  }

  get title() {
    return systemTitle(this.#choice.value);
  }

  /** A name, or ten tags. */
  get system() {
    return this.#isEdited || this.#choice.value === OWN_SYSTEM ? this.#tags.map(({ value }) => value).join() : this.#choice.value;
  }

  /** Call it once a system has been chosen. */
  followChoice() {
    this.#isEdited = false;
    if (this.#choice.value !== OWN_SYSTEM) this.#showTags(this.#tagsByName.get(this.#choice.value));
    else if (this.#tags.some(({ value }) => value === "")) this.#showTags(this.#latestTags);
    else this.#showTags(this.#tags.map(({ value }) => Number(value)));
  }

  /** Call it once a tag has been changed. */
  followTags() {
    this.#isEdited = true;
    this.#choice.value = OWN_SYSTEM;
  }

  /** @param {BettingPlan} plan For what the fields now say. */
  learn({ system, tags }) {
    if (!(system in SYSTEM_NAMES)) return;
    this.#tagsByName.set(system, tags);
    if (this.#isEdited) this.#choice.value = system;
    if (this.#choice.value === system && this.#tags[0]?.disabled) this.#showTags(tags);
  }

  /** @param {BettingPlan} plan */
  open({ system, tags }) {
    this.#isEdited = false;
    this.#choice.value = system in SYSTEM_NAMES ? system : OWN_SYSTEM;
    this.#showTags(tags);
  }

  /** @param {number[] | undefined} tags None empties the fields, so that no system is shown with another's tags. */
  #showTags(tags) {
    this.#latestTags = tags ?? this.#latestTags;
    this.#tags.forEach((field, card) => {
      field.disabled = !tags;
      if (tags) write(field, tags[card]);
      else field.selectedIndex = -1;
    });
  }
}

/**
 * A list and not a box to type in, as a phone's number pad may have no minus.
 * @param {string} card
 */
function tagField(card) {
  const label = clone("tag-field");
  fill(label, { span: card });
  const select = part(label, "select", HTMLSelectElement);
  select.name = `tag-${card}`;
  select.ariaLabel = `Tag of ${card}`;
  for (let tag = LARGEST_TAG; tag >= -LARGEST_TAG; tag--) select.append(new Option(signed(tag), String(tag)));
  return label;
}
