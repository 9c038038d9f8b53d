// The live list of public tables, a page at a time.

import { onPress } from "../page/actions.js";
import { chips } from "../page/amounts.js";
import { drawList, fill, part } from "../page/template.js";

/** @import { Connection } from "../link/connection.js" */
/** @import { Listing } from "../types/protocol.js" */

/**
 * @param {HTMLElement} section
 * @param {object} lobby
 * @param {Connection} lobby.connection
 * @param {AbortSignal} lobby.signal
 * @param {(table: string) => Promise<void>} lobby.sitAt
 * @param {(table: string) => Promise<void>} lobby.watchAt
 */
export function mountOpenTables(section, { connection, signal, sitAt, watchAt }) {
  const firstPage = part(section, ".first-page");
  const nextPage = part(section, ".next-page");

  /** @param {string | null} [after] */
  async function follow(after) {
    await connection.ask({ type: "tables", after, follow: true }, "tables");
    firstPage.hidden = !after;
  }

  connection.on("tables", signal, ({ tables, next }) => {
    drawList(part(section, "ul"), tables, {
      template: "listing",
      key: ({ table }) => table,
      draw(row, listing) {
        fill(row, { ".code": listing.table, ".preset-name": listing.preset, ".detail": describe(listing) });
        part(row, ".join").hidden = listing.locked || listing.players >= listing.seats;
        onPress(part(row, ".join"), () => sitAt(listing.table));
        onPress(part(row, ".watch"), () => watchAt(listing.table));
      },
    });
    part(section, ".none").hidden = tables.length > 0;
    nextPage.hidden = next === null;
    onPress(nextPage, () => follow(next));
  });
  onPress(firstPage, () => follow());
  return { follow };
}

/** @param {Listing} listing */
function describe({ players, present, seats, min_bet, locked }) {
  const facts = [`${players} of ${seats} seated`];
  if (present < players) facts.push(`${players - present} away`);
  if (min_bet !== null) facts.push(`bets from ${chips(min_bet)}`);
  if (locked) facts.push("locked");
  return facts.join(" · ");
}
