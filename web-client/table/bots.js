// The host's way to seat a bot.

import { onSubmit } from "../page/actions.js";
import { fill, part } from "../page/template.js";
import { matchStage } from "./facts.js";

/** @import { Styles } from "../games/contract.js" */
/** @import { Style } from "../types/protocol.js" */
/** @import { Table, Widget } from "./table.js" */

/**
 * @param {Table} table
 * @returns {Widget}
 */
export function mountBots({ root, connection }) {
  const form = part(root, ".bot-form");
  /** @type {(() => Style) | undefined} */
  let style;
  onSubmit(form, () => connection.ask({ type: "add_bot", style: style?.() }, "update"));

  return ({ update: { view, you }, about, game }) => {
    form.hidden = !you.host || about.rules.seats === 1 || matchStage(view) === "under_way";
    style ??= offerStyles(form, game.traits.styles, "basic");
  };
}

/**
 * Fills a form's `.style-picker`, and describes the choice in its `.style-summary`.
 * @param {HTMLElement} form
 * @param {Styles} styles
 * @param {Style} first
 */
export function offerStyles(form, styles, first) {
  const picker = part(form, ".style-picker", HTMLSelectElement);
  const picked = () => /** @type {Style} */ (picker.value);
  const describe = () => fill(form, { ".style-summary": styles[picked()]?.summary ?? "" });
  picker.append(...Object.entries(styles).map(([style, { name }]) => new Option(name, style)));
  picker.value = first;
  picker.onchange = describe;
  describe();
  return picked;
}
