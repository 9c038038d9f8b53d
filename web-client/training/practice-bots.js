// Seats bots beside a counter: at this table if the player can, and otherwise at a new one with its rules.

import { onSubmit } from "../page/actions.js";
import { clone, fill, part } from "../page/template.js";
import { matchStage, seatsTaken } from "../table/facts.js";
import { openWithSameRules } from "./same-rules.js";

/** @import { Table, Widget } from "../table/table.js" */

const MOST_BOTS = 6;

/**
 * @param {Table} table
 * @param {HTMLElement} before What the section goes above.
 * @returns {Widget}
 */
export function mountPracticeBots(table, before) {
  const { connection, training } = table;
  const section = clone("practice-bots");
  const picker = part(section, "select", HTMLSelectElement);
  before.before(section);

  return (scene) => {
    const { view, you } = scene.update;
    const { seats } = scene.about.rules;
    const isHere = Boolean(you.host) && seats > 1 && !view.drill && matchStage(view) !== "under_way";
    const most = isHere ? seats - seatsTaken(view) : MOST_BOTS;
    section.hidden = most === 0 || Boolean(table.inClub);
    if (picker.length !== most) {
      picker.replaceChildren(...Array.from({ length: most }, (_, index) => new Option(String(most - index))));
    }
    fill(section, { button: isHere ? "Seat them here" : "Open a table with these rules" });
    onSubmit(part(section, "form"), async () => {
      const bots = Number(picker.value);
      if (!isHere) {
        // The new table may be of a preset that grades nothing unless asked.
        if (training.standard !== "off") training.chooseStandard(training.standard);
        await openWithSameRules(table, scene, { seats: bots + 1 });
      }
      for (let seated = 0; seated < bots; seated++) await connection.ask({ type: "add_bot" }, "update");
    });
  };
}
