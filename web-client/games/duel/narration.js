// Turns a duel's events into lines for the log.

import { chips } from "../../page/amounts.js";
import { listed } from "../../page/words.js";
import { cardText, cardsText } from "../cards.js";
import { becauseText, takenText } from "./wording.js";

/** @import { GameView } from "../contract.js" */

/** @type {GameView<"duel">["narrate"]} */
export function narrate(event, who) {
  switch (event.type) {
    case "bet":
      return `${who(event.seat)} named a stake of ${chips(event.amount)}.`;
    case "deal":
      return `Round ${event.round}`;
    case "duel_card":
      return event.card ? `${who(event.seat)} showed ${cardText(event.card)}.` : undefined;
    case "moved":
      return `${who(event.seat)} ${event.action === "hit" ? "took a card" : "stood"}.`;
    case "bust":
      return `${who(event.seat)} went bust.`;
    case "showdown": {
      const hands = event.hands.map((hand) => ({ ...hand, name: who(hand.seat) }));
      const shown = hands.map(({ name, cards, total }) => `${name} had ${cardsText(cards)} (${total}).`);
      return [...shown, takenText({ ...event, hands }), becauseText({ ...event, hands })].join(" ");
    }
    case "match_over":
      return event.winners.length > 0 ? `${listed(event.winners.map(who))} won the match.` : "The match is over.";
    default:
      return undefined;
  }
}
