// Gives the player the name that they typed.

import { Refused } from "./refused.js";

/** @import { Connection } from "./connection.js" */

/**
 * @param {Connection} connection
 * @param {HTMLInputElement} field Left empty, the name stays as it is.
 */
export async function takeName(connection, field) {
  const name = field.value.trim();
  if (!name || name === connection.name) return;
  try {
    await connection.ask({ type: "hello", name }, "welcome");
  } catch (error) {
    if (!Refused.as(error, "not_allowed")) throw error;
    // No other name would do, and one left in the field would be refused again on the way to every table.
    field.value = connection.name;
    throw new Refused(error.code, `${error.message} Your name stays as it is.`);
  }
}
