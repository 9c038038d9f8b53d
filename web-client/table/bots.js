// The host's way to seat a bot, and the badge on a seat that a program plays.

import { onSubmit } from "../page/actions.js";
import { fill, part } from "../page/template.js";

/** @import { Autopilot, Style } from "../types/protocol.js" */
/** @import { Table, Widget } from "./table.js" */

/** @type {Record<Style, string>} */
const STYLES = {
  basic: "Plays basic strategy, and bets the same every round.",
  counter: "Plays basic strategy, and bets and insures by the count.",
  perfect: "Plays and bets by the exact odds of the cards that are left.",
};

/**
 * @param {Table} table
 * @returns {Widget}
 */
export function mountBots({ root, connection }) {
  const form = part(root, ".bot-form");
  const style = offerStyles(form, "basic");
  onSubmit(form, () => connection.ask({ type: "add_bot", style: style() }, "update"));

  return ({ update: { you }, about }) => {
    form.hidden = !you.host || about.rules.seats === 1;
  };
}

/**
 * Fills a form's `.style-picker`, and describes the choice in its `.style-summary`.
 * @param {HTMLElement} form
 * @param {Style} first
 */
export function offerStyles(form, first) {
  const picker = part(form, ".style-picker", HTMLSelectElement);
  const picked = () => /** @type {Style} */ (picker.value);
  const describe = () => fill(form, { ".style-summary": STYLES[picked()] });
  picker.append(...Object.keys(STYLES).map((style) => new Option(style, style)));
  picker.value = first;
  picker.onchange = describe;
  describe();
  return picked;
}

/** @param {{ bot?: Style | null, autopilot?: Autopilot | null }} player */
export function badgeText({ bot, autopilot }) {
  if (bot) return "bot";
  return autopilot ? "autopilot" : "";
}
