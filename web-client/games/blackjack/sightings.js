// What a round of blackjack shows, to hold against its proof.

/** @import { GameSightings } from "../contract.js" */

const DEALER = -1;

export const draws = "cards";

/** @type {GameSightings<"blackjack">["note"]} */
export function note(seen, { events, view }) {
  for (const event of events) {
    if (event.type === "card") seen.dealt(event.card, event.seat);
    if (event.type === "dealer_card") seen.dealt(event.card, DEALER);
    if (event.type === "revealed") seen.turnOver(DEALER, [null, event.card]);
  }
  seen.faceUp([...view.seats.flatMap(({ hands }) => hands), view.dealer].flatMap(({ cards }) => cards));
}

/** @type {GameSightings<"blackjack">["notePast"]} */
export function notePast(seen, { seats, dealer }) {
  seen.faceUp([...seats.flatMap(({ hands }) => hands), dealer].flatMap(({ cards }) => cards));
}
