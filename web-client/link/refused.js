// A command that was not carried out, or whose answer never came.

/** @import { Code } from "../types/protocol.js" */

export class Refused extends Error {
  /**
   * @param {Code | "offline"} code
   * @param {string} message
   * @param {number | null} [retryAfterMs] How long the server asked to be left alone.
   */
  constructor(code, message, retryAfterMs) {
    super(message);
    this.code = code;
    this.retryAfterMs = retryAfterMs ?? 0;
  }

  /**
   * @param {unknown} error
   * @param {...Refused["code"]} codes
   * @returns {error is Refused}
   */
  static as(error, ...codes) {
    return error instanceof Refused && codes.includes(error.code);
  }
}
