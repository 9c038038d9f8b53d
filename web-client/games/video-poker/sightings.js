// What a hand of video poker shows, to hold against its proof.

/** @import { GameSightings } from "../contract.js" */

export const draws = "cards";

/** @type {GameSightings<"video-poker">["note"]} */
export function note(seen, { events, view, you }) {
  for (const event of events) {
    if (event.type !== "poker_dealt" && event.type !== "poker_drawn") continue;
    const held = event.type === "poker_drawn" ? event.held : [];
    for (const card of event.cards.filter((_, index) => !held.includes(index + 1))) seen.dealt(card);
  }
  seen.faceUp(view.cards);
  seen.faceUp(you.cards ?? []);
}

/** @type {GameSightings<"video-poker">["notePast"]} */
export function notePast(seen, { dealt, cards }) {
  seen.faceUp(dealt);
  seen.faceUp(cards);
}
