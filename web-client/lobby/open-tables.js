// The live list of public tables, a page at a time.

import { presetName } from "../games/registry.js";
import { onPress } from "../page/actions.js";
import { chips } from "../page/amounts.js";
import { orRefuse, showRefusal } from "../page/notices.js";
import { drawList, fill, part } from "../page/template.js";
import { drawPicture } from "./pictures.js";

/** @import { Connection } from "../link/connection.js" */
/** @import { Listing, Stage } from "../types/protocol.js" */

/** @type {Record<Stage, string>} */
const STAGES = { waiting: "waiting for players", under_way: "under way, so watch", over: "between matches" };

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
        const { table, preset, locked, stage, players, seats } = listing;
        fill(row, { ".table-name": listing.name ?? "", ".code": table, ".preset-name": presetName(preset), ".detail": describe(listing) });
        drawPicture(row, listing.game);
        drawChangedRules(part(row, ".changed-rules"), listing).catch(showRefusal);
        part(row, ".join").hidden = locked || stage === "under_way" || players >= seats;
        onPress(part(row, ".join"), () => sitAt(table));
        onPress(part(row, ".watch"), () => watchAt(table));
      },
    });
    part(section, ".none").hidden = tables.length > 0;
    nextPage.hidden = next === null;
    onPress(nextPage, () => follow(next));
  });
  onPress(firstPage, () => follow());
  return { follow };
}

/**
 * @param {HTMLElement} place
 * @param {Listing} listing
 */
async function drawChangedRules(place, listing) {
  const signature = JSON.stringify(listing.changed_rules ?? {});
  place.hidden = signature === "{}";
  if (place.hidden || place.dataset.rules === signature) return;
  place.dataset.rules = signature;
  place.textContent = "Changed rules";
  const { changedRulesText } = await orRefuse(import("./rule-fields.js"), "the rules");
  place.textContent = `Changed rules. ${await changedRulesText(listing)}`;
}

/** @param {Listing} listing */
function describe({ players, present, seats, min_bet, locked, stage }) {
  const facts = [`${chips(players)} of ${chips(seats)} seated`];
  if (stage) facts.push(STAGES[stage]);
  if (present < players) facts.push(`${players - present} away`);
  if (min_bet !== null) facts.push(`bets from ${chips(min_bet)}`);
  if (locked) facts.push("locked");
  return facts.join(" · ");
}
