// The list of people at one table or in one club, or at all of them.

import { marksFor, mountList } from "./list.js";

/** @import { Context, Section } from "./dashboard.js" */
/** @import { Row } from "./list.js" */
/** @import { Sanction } from "./reports.js" */

/**
 * @typedef {object} Presence Someone at a table or in a club.
 * @property {string} player
 * @property {string} name
 * @property {string | null} address
 * @property {string} place
 * @property {string} role
 * @property {boolean} isHere
 * @property {boolean} isAbsentMember
 */

/**
 * @param {HTMLElement} box
 * @param {Context} context
 * @returns {Section}
 */
export function mountPlayers(box, { send, orders, code }) {
  const none = code ? "Nobody is there." : "Nobody is at a table or in a club.";
  const draw = mountList(box, { noun: "player", none, search: "Name, id or address", kinds: ["Connected", "Away", "Muted"] });

  /**
   * @param {Presence} presence
   * @param {Sanction[]} sanctions
   * @returns {Row}
   */
  function rowOf({ player, name, address, place, role, isHere, isAbsentMember }, sanctions) {
    /** @param {Sanction["penalty"]} kind */
    const has = (kind) => sanctions.some(({ penalty, target }) => penalty === kind && target === player);
    const [muted, banned] = [has("mute"), has("ban")];
    // An absent member is found only by naming their club.
    const subject = { target: player, name, address, place: isAbsentMember ? place : "" };
    /** @type {Row["actions"]} */
    const actions = {};
    if (!isAbsentMember) actions.Kick = () => orders.ask("kick", { ...subject, place });
    actions[muted ? "Unmute" : "Mute"] = (button) => (muted ? orders.give(button, "unmute", player) : orders.ask("mute", subject));
    actions[banned ? "Unban" : "Ban"] = (button) => (banned ? orders.give(button, "unban", player) : orders.ask("ban", subject));
    actions.Export = (button) => orders.give(button, "export", player);
    actions.Forget = () => orders.ask("forget", subject);
    return {
      key: [place, player, address].join(" "),
      title: { text: name },
      marks: marksFor({ away: !isHere, muted, banned }),
      kinds: marksFor({ connected: isHere }),
      facts: [code ? { text: role } : { text: `${place}, ${role}`, href: `#players/${place}` }, { text: player }, { text: address ?? "" }],
      actions,
    };
  }

  return {
    heading: code ? `Players at ${code.toUpperCase()}` : "Players",
    everyMs: code ? 5000 : 15_000,
    async load() {
      const { players, members = [], warnings } = await send(code ? ["players", code] : ["players"]);
      const { bans } = await send(["bans"]);
      /** @type {Presence[]} */
      const everyone = [
        ...players.map((it) => ({ ...it, place: it.table, role: it.seat === null ? "watching" : "seated", isHere: it.connected, isAbsentMember: false })),
        ...members.map((it) => ({ ...it, place: it.club, isHere: it.present, isAbsentMember: !it.present })),
      ];
      draw(everyone.map((presence) => rowOf(presence, bans)), warnings);
    },
  };
}
