// The middle of a duel's felt: the pot, and who took the last one.

import { chips, toHundredths } from "../../page/amounts.js";
import { drawList, fill, part } from "../../page/template.js";
import { drawChips } from "../chips.js";
import { becauseText, takenText } from "./wording.js";

/** @import { Update } from "./view.js" */
/** @import { Ending } from "./wording.js" */

/**
 * @param {HTMLElement} ring
 * @returns {(update: Update) => void}
 */
export function mountPot(ring) {
  /** @type {Ending | undefined} A bot or a redeal moves on too soon for it to be read, so it stays through a round. */
  let ending;
  let endedRound = 0;
  let round = 0;

  function drawEnding() {
    const shown = endedRound >= round - 1 ? ending : undefined;
    const isEarlier = endedRound < round;
    part(ring, ".premise").hidden = Boolean(shown || ring.querySelector(".card"));
    part(ring, ".showdown").classList.toggle("earlier", isEarlier);
    fill(ring, {
      ".taken": shown ? `${isEarlier ? "Last round: " : ""}${takenText(shown)}` : "",
      ".because": shown ? becauseText(shown) : "",
    });
  }

  /** @type {Map<number, string>} Kept after a player leaves, as their hand is still shown down. */
  const names = new Map();

  return ({ view, you, events }) => {
    for (const { seat, name } of view.seats) names.set(seat, seat === you.seat ? "You" : name);
    for (const event of events) {
      if (event.type === "deal") round = event.round;
      if (event.type === "match_began") ending = undefined;
      if (event.type !== "showdown") continue;
      const hands = event.hands.map((hand) => ({ ...hand, name: names.get(hand.seat) ?? "Another player" }));
      ending = { ...event, hands };
      endedRound = round;
    }
    round = view.round;
    if (endedRound !== round && view.why) {
      // This page missed the showdown.
      const hands = view.seats.flatMap((seat) => seat.hands.map((hand) => ({ ...hand, name: names.get(seat.seat) ?? "" })));
      const pot = toHundredths(hands.reduce((sum, { bet, net }) => sum + bet + (net ?? 0), 0));
      [ending, endedRound] = [{ why: view.why, hands, pot }, round];
    }
    const [name, amount] = view.redeal == null ? [view.rounds ? "Pot" : `Round ${round} · Pot`, view.pot] : ["Redeal for", view.redeal];
    part(ring, ".pot").hidden = amount === 0;
    fill(ring, { ".pot-name": name, ".pot b": chips(amount) });
    const stakes = view.seats.flatMap(({ hands }) => hands.map(({ bet }) => bet));
    drawList(part(ring, ".pot-chips"), stakes, { template: "duel-stake", key: (_, index) => `${round} ${index}`, draw: drawChips });
    drawEnding();
  };
}
