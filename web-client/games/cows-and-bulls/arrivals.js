// The projector's wall of everyone who has sat down, in the largest type that fits.

import { Refused } from "../../link/refused.js";
import { chips } from "../../page/amounts.js";
import { showRefusal } from "../../page/notices.js";
import { drawList, fill } from "../../page/template.js";
import { mountWall } from "../../page/wall.js";

/** @import { Connection } from "../../link/connection.js" */
/** @import { Update } from "./view.js" */
/** @typedef {{ player: string, name: string }} Arrival */

/** More could not be read from across a room. A larger crowd shows those in its last seats, who came last. */
const MOST_NAMES = 300;

/**
 * @param {HTMLElement} wall
 * @param {Connection} connection
 * @param {AbortSignal} signal
 * @returns {(update: Update) => void}
 */
export function mountArrivals(wall, connection, signal) {
  /** @type {Update["view"] | undefined} */
  let latest;
  let isAsking = false;
  const fit = mountWall(wall, signal);

  /** @param {Arrival[]} arrivals */
  function show(arrivals) {
    drawList(wall, arrivals, {
      template: "arena-arrival",
      key: ({ player }) => player,
      draw: (row, { name }) => fill(row, { ".name": name }),
    });
    fit();
  }

  const isCrowd = () => !signal.aborted && latest?.phase === "waiting" && latest.seats.length < latest.players;

  /** A crowd's view has only its first seats. One listing is asked for at a time, and another if the table has moved on. */
  async function askForCrowd() {
    const asked = latest;
    const earlier = Math.max(0, (asked?.players ?? 0) - MOST_NAMES);
    /** @type {Map<string, Arrival>} Someone who leaves between two pages can put a player on both. */
    const arrivals = new Map(earlier > 0 ? [["", { player: "", name: `${chips(earlier)} others, and` }]] : []);
    /** @type {number | null} */
    let after = earlier;
    while (after !== null && arrivals.size < MOST_NAMES && isCrowd()) {
      /** @type {{ places: Arrival[], next: number | null }} */
      const { places, next } = await connection.ask({ type: "board", after }, "board");
      for (const place of places) arrivals.set(place.player, place);
      after = next;
    }
    if (!isCrowd()) return;
    show([...arrivals.values()]);
    if (latest !== asked) await askForCrowd();
  }

  return ({ view }) => {
    latest = view;
    wall.hidden = view.phase !== "waiting";
    if (!isCrowd()) return show(wall.hidden ? [] : view.seats);
    if (isAsking) return;
    isAsking = true;
    askForCrowd()
      // The update that follows a reconnect asks again.
      .catch((error) => Refused.as(error, "offline") || showRefusal(error))
      .finally(() => (isAsking = false));
  };
}
