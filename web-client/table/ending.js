// The host's way to end a match early.

/** @import { Connection } from "../link/connection.js" */
/** @import { Update } from "../types/protocol.js" */

/**
 * Asks first.
 * @param {Connection} connection
 * @param {Update} update
 */
export async function endMatch(connection, { view, you }) {
  const ranked = "Players are ranked as they stand.";
  const own = view.game === "duel" || view.rounds ? "You give it up." : `${ranked} If a rival could still pass you, you give up your place.`;
  const outcome = you.seat === null || you.out ? ranked : own;
  if (confirm(`End this match now? ${outcome}`)) await connection.ask({ type: "end" }, "update");
}
