// Sends moves. One that the server calls a mistake is made only if the player insists.

import { Refused } from "../link/refused.js";
import { orRefuse } from "../page/notices.js";

/** @import { Table } from "../table/table.js" */
/** @import { Request } from "../types/protocol.js" */

/**
 * @param {Table} table
 * @returns {(move: Request) => Promise<void>}
 */
export function heedWarnings(table) {
  const { connection, signal, training } = table;
  /** @type {{ attempt: string, reason: string } | undefined} The server would take this move again as insisting. */
  let declined;
  connection.onReady(signal, () => (declined = undefined));

  /**
   * @param {Request} move
   * @returns {Promise<string | undefined>} The warning, if it was not made.
   */
  async function send(move) {
    try {
      await connection.ask(move, "update");
      return undefined;
    } catch (error) {
      if (!Refused.as(error, "warning")) throw error;
      return error.message;
    }
  }

  return async (move) => {
    const attempt = JSON.stringify([move, training.standard, training.counting]);
    const remembered = training.warn && training.helps && declined?.attempt === attempt ? declined.reason : undefined;
    const reason = remembered ?? (await send(move));
    declined = reason === undefined ? undefined : { attempt, reason };
    if (reason === undefined) return;
    const { insists } = await orRefuse(import("./warning.js"), "the warning");
    if (!(await insists(table, move, reason))) return;
    declined = undefined;
    // A socket that is newer than the warning gives it once more.
    if (await send(move)) await send(move);
  };
}
