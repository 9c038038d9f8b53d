// The shoe, the discard tray, and the sign that they have been shuffled together.

import { counted } from "../../page/amounts.js";
import { fill, part } from "../../page/template.js";
import { trayText } from "./wording.js";

/** @import { BlackjackRules } from "../../types/protocol.js" */
/** @import { Update } from "./view.js" */

const DECK = 52;

/**
 * @param {HTMLElement} dealer
 * @returns {(update: Update, rules: BlackjackRules) => void}
 */
export function mountShoe(dealer) {
  let refilledRound = -1;

  return ({ view, you, events }, { decks }) => {
    const { round, cards_left, phase } = view;
    const all = decks * DECK;
    const hands = [view.dealer, ...view.seats.flatMap((seat) => seat.hands)];
    const discards = Math.max(0, hands.reduce((rest, { cards }) => rest - cards.length, all - cards_left));
    if (events.some(({ type }) => type === "refilled")) refilledRound = round;
    // Read from the view, so that whoever reloads or comes back is told too.
    const isShuffled = round > 0 && phase === "betting" && cards_left >= all;
    dealer.style.setProperty("--left", String(Math.min(1, cards_left / all)));
    dealer.style.setProperty("--discarded", String(discards / all));
    part(dealer, ".tray").ariaLabel = you.test ? trayText(discards / all, decks) : `Discard tray: ${counted(discards, "card")}`;
    dealer.classList.toggle("tested", Boolean(you.test));
    part(dealer, ".shuffle").hidden = !isShuffled && (round !== refilledRound || phase === "betting");
    // A bot's bet can clear the sign in a moment, so this stays through the shoe's first round.
    const isNew = isShuffled || (round > 1 && discards === 0);
    part(dealer, ".shoe").classList.toggle("new", isNew);
    const left = you.test ? `${decks}-deck shoe` : counted(cards_left, "card");
    fill(dealer, {
      ".cards-left": isNew ? "New shoe" : left,
      ".shuffle b": isShuffled ? "Shuffled" : "Discards shuffled in",
      ".shuffle small": you.test ? "" : `${left} in the shoe`,
    });
  };
}
