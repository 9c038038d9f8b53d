// Turns blackjack's events into lines for the log.

import { chips } from "../../page/amounts.js";
import { cardText } from "../cards.js";
import { totalText } from "../hands.js";
import { choiceText, insuranceText, reasonText, settlementText } from "./wording.js";

/** @import { Action, Card } from "../../types/protocol.js" */
/** @import { GameView } from "../contract.js" */

/** @type {Partial<Record<Action, string>>} A hit needs no line: its card has one. */
const MOVES = { stand: "stood", double: "doubled", split: "split", surrender: "surrendered" };

/** @returns {GameView<"blackjack">["narrate"]} */
export function narrator() {
  /** @type {Map<number, Card | null> | undefined} Each seat's first card, until it has been told with its second. */
  let firstCards;
  let isUpCardDue = false;

  return (event, who, { you }) => {
    switch (event.type) {
      case "bet":
        return `${who(event.seat)} bet ${chips(event.amount)}.`;
      case "bet_hidden":
        return `${who(event.seat)} placed a hidden bet.`;
      case "bet_returned":
        return `${who(event.seat)} got back a bet of ${chips(event.amount)}.`;
      case "deal":
        firstCards = new Map();
        isUpCardDue = true;
        return `Round ${event.round}`;
      case "card": {
        const first = firstCards?.get(event.seat);
        if (firstCards && first === undefined) {
          firstCards.set(event.seat, event.card);
          return undefined;
        }
        firstCards?.set(event.seat, null);
        const cards = first ? `got ${cardText(first)} ${cardText(event.card)}` : `drew ${cardText(event.card)}`;
        return `${who(event.seat)} ${cards} (${totalText(event)}).`;
      }
      case "dealer_card": {
        const verb = isUpCardDue ? "shows" : "drew";
        isUpCardDue = false;
        return event.card === null ? undefined : `Dealer ${verb} ${cardText(event.card)} (${totalText(event)}).`;
      }
      case "insured":
        return `${who(event.seat)} ${event.amount ? `insured for ${chips(event.amount)}` : "declined insurance"}.`;
      case "peeked":
        return `Dealer peeked: ${event.natural ? "blackjack" : "no blackjack"}.`;
      case "moved":
        // A page that missed the next deal must not hold back a card of that round.
        firstCards = undefined;
        return MOVES[event.action] && `${who(event.seat)} ${MOVES[event.action]}.`;
      case "revealed":
        return `Dealer turned over ${cardText(event.card)} (${totalText(event)}).`;
      case "dealer_decided":
        return `Dealer ${choiceText(event)}: ${reasonText(event)}.`;
      case "insurance_settled":
        return insuranceText(who(event.seat), event);
      case "settled":
        return settlementText(who(event.seat), event);
      case "refilled":
        return `The shoe ran out, and was refilled with ${you.test ? "the discards" : `${event.cards} cards`}.`;
      case "shuffled":
        return `The shoe was shuffled: ${event.cards} cards.`;
      default:
        return undefined;
    }
  };
}
