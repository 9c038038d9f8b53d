// The list of tables, closed ones too.

import { fullName } from "../games/registry.js";
import { chips } from "../page/amounts.js";
import { marksFor, mountList } from "./list.js";

/** @import { Context, Section } from "./dashboard.js" */

/**
 * @param {HTMLElement} box
 * @param {Context} context
 * @returns {Section}
 */
export function mountTables(box, { send, orders }) {
  const kinds = ["In use", "Standing", "Private", "Closed"];
  const draw = mountList(box, { noun: "table", none: "There are no tables.", search: "Code, name or game", kinds });
  return {
    heading: "Tables",
    everyMs: 15_000,
    async load() {
      const { tables, warnings } = await send(["tables"]);
      // By nothing that changes in play, so that rows hold still.
      tables.sort((one, other) => Number(other.standing) - Number(one.standing) || one.table.localeCompare(other.table));
      const rows = tables.map((it) => ({
        key: it.table,
        title: { text: it.table, href: `#players/${it.table}` },
        marks: marksFor({ closed: it.closed, standing: it.standing, private: it.private, locked: it.locked }),
        kinds: marksFor({ "in use": it.connections > 0 }),
        facts: [it.name ?? "", fullName(it), `${it.players} of ${it.seats} seats taken`, `${chips(it.connections)} connected`].map((text) => ({ text })),
        actions: orders.forPlace(it.table, it.closed),
      }));
      draw(rows, warnings);
    },
  };
}
