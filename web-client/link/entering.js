// Gets a connection to a table.

import { showNotice } from "../page/notices.js";
import { matchStage } from "../table/facts.js";
import { Refused } from "./refused.js";

/** @import { Connection } from "./connection.js" */

/**
 * Someone who holds a seat at the table is shown it.
 * @param {Connection} connection
 * @param {string} table
 */
export function watch(connection, table) {
  return connection.ask({ type: "watch", table }, "update");
}

/**
 * Takes a seat, or watches and says why if the table is full, locked or in a match.
 * @param {Connection} connection
 * @param {string} table
 */
export async function sitOrWatch(connection, table) {
  try {
    return await connection.ask({ type: "join", table }, "update");
  } catch (error) {
    if (!Refused.as(error, "table_full", "not_allowed")) throw error;
    const arrival = await watch(connection, table);
    const closed = `The table is ${error.code === "table_full" ? "full" : "closed to newcomers"}`;
    showNotice(`${matchStage(arrival.view) === "under_way" ? "A match is under way" : closed}, so you are watching.`);
    return arrival;
  }
}
