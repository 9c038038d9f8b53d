// What a round of a duel shows, to hold against its proof.

/** @import { GameSightings } from "../contract.js" */

export const draws = "cards";

/** @type {GameSightings<"duel">["note"]} */
export function note(seen, { events, view, you }) {
  for (const event of events) {
    if (event.type === "duel_card") seen.dealt(event.card, event.seat);
    if (event.type === "showdown") event.hands.forEach(({ seat, cards }) => seen.turnOver(seat, cards));
  }
  if (you.seat !== null) seen.turnOver(you.seat, you.cards ?? []);
  seen.faceUp(view.seats.flatMap(({ hands }) => hands).flatMap(({ cards }) => cards));
  seen.faceUp(you.cards ?? []);
}

/** @type {GameSightings<"duel">["notePast"]} */
export function notePast(seen, { seats }) {
  seen.faceUp(seats.flatMap(({ hands }) => hands).flatMap(({ cards }) => cards));
}
