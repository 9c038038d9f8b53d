// Reads from an update what holds in every game.

import { GAMES } from "../games/registry.js";

/** @import { Autopilot, Event, SeatView, Stage, Style, Update, View } from "../types/protocol.js" */

const ROUND_ENDS = Object.values(GAMES).map(({ roundEnd }) => roundEnd);

/**
 * @template {SeatView} S
 * @param {{ view: { seats: S[] }, you: Update["you"] }} update
 * @returns {S | undefined}
 */
export function ownSeat({ view, you }) {
  // A crowded arena lists only its leaders, and tells each of the rest their own.
  return /** @type {S | undefined} */ (you.own ?? view.seats.find(({ seat }) => seat === you.seat));
}

/**
 * Whether the viewer has a bet waiting for the next deal of blackjack.
 * @param {Pick<Update, "view" | "you">} update
 */
export function hasBet({ view, you }) {
  const own = view.game === "blackjack" ? ownSeat({ view, you }) : undefined;
  return Boolean(own?.bet || own?.bet_hidden);
}

/**
 * @param {View} view
 * @returns {Stage | undefined} Nothing in a game that has no matches.
 */
export function matchStage(view) {
  if (!("free_seats" in view)) return undefined;
  return view.phase === "waiting" || view.phase === "over" ? view.phase : "under_way";
}

/** @param {View} view */
export function seatsTaken(view) {
  return "players" in view ? view.players : view.seats.length;
}

/**
 * The seats that the viewer is told of, and how many others are taken.
 * @param {Pick<Update, "view" | "you">} update
 * @returns {{ seats: SeatView[], unlisted: number }}
 */
export function knownSeats({ view, you }) {
  const seats = you.own ? [...view.seats, you.own] : view.seats;
  return { seats, unlisted: seatsTaken(view) - seats.length };
}

/** @param {Event} event */
export function endsRound({ type }) {
  return ROUND_ENDS.includes(type);
}

/** @param {{ bot?: Style | null, autopilot?: Autopilot | null }} player */
export function badgeText({ bot, autopilot }) {
  if (bot) return "bot";
  return autopilot ? "autopilot" : "";
}

/**
 * Whether all of the host's commands are the viewer's. A stand-in may only start play and seat bots.
 * @param {Update["you"]} you
 */
export function isFullHost({ host, stand_in }) {
  return Boolean(host && !stand_in);
}

/**
 * Tells when a table has been put back to a backup since the last view that it was given.
 * @returns {(view: Pick<View, "restored">) => boolean}
 */
export function watchForRestores() {
  /** @type {number | undefined} */
  let knownMs;
  return ({ restored }) => {
    const [before, now] = [knownMs, restored?.at_ms ?? 0];
    knownMs = now;
    return before !== undefined && restored != null && now !== before;
  };
}
