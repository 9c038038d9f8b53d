// The middle of a duel's felt: the pot, and who took the last one.

import { Refused } from "../../link/connection.js";
import { chips, toHundredths } from "../../page/amounts.js";
import { showRefusal } from "../../page/notices.js";
import { fill, part } from "../../page/template.js";
import { becauseText, takenText } from "./wording.js";

/** @import { Stage } from "../contract.js" */
/** @import { Update } from "./view.js" */
/** @import { Ending } from "./wording.js" */

/**
 * @param {HTMLElement} ring
 * @param {Stage} stage
 * @returns {(update: Update) => void}
 */
export function mountPot(ring, { connection }) {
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

  /** A view does not say why a round ended, so a page that missed the showdown looks it up. */
  async function recall() {
    const [past] = (await connection.ask({ type: "history", limit: 1 }, "history")).rounds;
    if (past?.game !== "duel" || past.round !== endedRound) return;
    const hands = past.seats.flatMap(({ player, name, hands: held }) =>
      held.map((hand) => ({ ...hand, name: player === connection.me?.player ? "You" : name })),
    );
    ending = { why: past.why, hands, pot: toHundredths(past.seats.reduce((sum, { staked }) => sum + staked, 0)) };
    drawEnding();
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
    if (endedRound !== round && view.seats.some(({ hands }) => hands[0]?.net != null)) {
      [ending, endedRound] = [undefined, round];
      recall().catch((error) => Refused.as(error, "offline") || showRefusal(error));
    }
    const [name, amount] = view.redeal == null ? [`Round ${round} · Pot`, view.pot] : ["Redeal for", view.redeal];
    part(ring, ".pot").hidden = amount === 0;
    fill(ring, { ".pot-name": name, ".pot b": chips(amount) });
    drawEnding();
  };
}
