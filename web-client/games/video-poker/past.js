// Shows a finished hand of video poker.

import { chips, counted } from "../../page/amounts.js";
import { resultText } from "../../table/recap-wording.js";
import { cardsText } from "../cards.js";
import { pastHandRow, pastSeatRow } from "../past-seats.js";
import { replayStep } from "../replay.js";
import { HANDS, keptText } from "./hands.js";

/** @import { Past } from "../contract.js" */

/** @type {Past<"video-poker">["recount"]} */
export function recount(past, viewer) {
  return past.seats.map((seat) => {
    const row = pastSeatRow(seat, `Bet ${past.coins} on ${cardsText(past.dealt)}, held ${keptText(past)}`, viewer);
    row.append(pastHandRow(cardsText(past.cards), HANDS[past.hand].name, seat.net));
    return row;
  });
}

/** @type {Past<"video-poker">["replay"]} */
export function replay(past) {
  const { seats, dealt, held, cards, hand, coins, win } = past;
  const row = (/** @type {(string | null)[]} */ five) => [{ name: seats[0]?.name ?? "", hands: [{ cards: five }] }];
  return [
    replayStep(`The deal, for ${counted(coins, "coin")}`, row(dealt)),
    replayStep(`Held ${keptText(past)}`, row(dealt.map((card, index) => (held.includes(index + 1) ? card : null)))),
    replayStep(win > 0 ? `${HANDS[hand].name} wins ${chips(win)}` : "No win", row(cards)),
  ];
}

/** @type {Past<"video-poker">["recap"]} */
export function recap(past, viewer) {
  return resultText(past, viewer, () => HANDS[past.hand].name.toLowerCase());
}
