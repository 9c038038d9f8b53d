// Gets a connection to a table.

import { showNotice } from "../page/notices.js";
import { Refused } from "./connection.js";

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
 * Takes a seat, or watches and says why if the table is full or locked.
 * @param {Connection} connection
 * @param {string} table
 */
export async function sitOrWatch(connection, table) {
  try {
    return await connection.ask({ type: "join", table }, "update");
  } catch (error) {
    if (!Refused.as(error, "table_full", "not_allowed")) throw error;
    const arrival = await watch(connection, table);
    showNotice(`The table is ${error.code === "table_full" ? "full" : "closed to newcomers"}, so you are watching.`);
    return arrival;
  }
}
