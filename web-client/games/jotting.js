// Keeps what a player has chosen but not sent, across a reload, for as long as the round lasts.

import { remembered } from "../page/memory.js";

/**
 * @param {string} code
 * @param {string} name
 */
export function jotting(code, name) {
  const memory = remembered("sessionStorage", `${name}.${code}`);
  return {
    /** @param {number} round */
    read(round) {
      const [its, text = ""] = memory.get()?.split(":") ?? [];
      return its === String(round) ? text : "";
    },
    /**
     * @param {number} round
     * @param {string} text
     */
    write: (round, text) => memory.set(`${round}:${text}`),
  };
}
