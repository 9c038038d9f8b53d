// The list of bans and mutes in force.

import { mountList } from "./list.js";
import { dateAndTime, span } from "./wording.js";

/** @import { Context, Section } from "./dashboard.js" */
/** @import { Row } from "./list.js" */

const MINUTE_MS = 60_000;

/**
 * @param {HTMLElement} box
 * @param {Context} context
 * @returns {Section}
 */
export function mountBans(box, { send, orders }) {
  const draw = mountList(box, { noun: "restriction", none: "Nobody is banned or muted.", search: "Name, id or address", kinds: ["Banned", "Muted"] });
  return {
    heading: "Bans and mutes",
    everyMs: 10_000,
    async load({ now_ms }) {
      const { bans, warnings } = await send(["bans"]);
      /** @type {Row[]} */
      const rows = bans.map(({ penalty, target, name, until }) => {
        const left = until === null ? "Until it is lifted" : `${span(Math.ceil((until - now_ms) / MINUTE_MS) * MINUTE_MS)} left`;
        const isBan = penalty === "ban";
        return {
          key: `${penalty} ${target}`,
          title: { text: name ?? target },
          marks: [isBan ? "banned" : "muted"],
          facts: [name === null ? "" : target, left, until === null ? "" : `Ends ${dateAndTime(until)}`].map((text) => ({ text })),
          actions: { [isBan ? "Unban" : "Unmute"]: (button) => orders.give(button, isBan ? "unban" : "unmute", target) },
        };
      });
      draw(rows, warnings);
    },
  };
}
