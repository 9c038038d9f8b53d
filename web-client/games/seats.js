// Draws seats on the felt, each with its hands and stakes.

import { chips, signed, trend } from "../page/amounts.js";
import { clone, drawList, fill, part } from "../page/template.js";
import { badgeText } from "../table/facts.js";
import { drawCards } from "./cards.js";
import { drawChips } from "./chips.js";
import { OUTCOMES, totalText } from "./hands.js";

/** @import { Card, Outcome, SeatView } from "../types/protocol.js" */

/**
 * What is in a betting circle.
 * @typedef {object} Wager
 * @property {number} stake
 * @property {number | null} [net] Once it is settled.
 * @property {string} [next] The word for a stake on the round to come.
 */

/**
 * @typedef {object} ShownHand
 * @property {(Card | null)[]} cards
 * @property {number} [shared] How many of the cards the others see, if not all.
 * @property {string} total
 * @property {Wager} [wager]
 * @property {string} verdict
 * @property {number} net
 * @property {string} tone The `data-trend` of the verdict.
 * @property {boolean} [isActive]
 */

/**
 * @typedef {object} ShownSeat
 * @property {SeatView} sitter
 * @property {boolean} isOwn
 * @property {boolean} hasTurn
 * @property {ShownHand[]} hands
 * @property {string[]} notes
 * @property {Wager} [wager] In its circle while it has no hand.
 * @property {string} [aside] A line under the hands.
 */

/** From this many seats, the felt draws everything smaller. */
export const CROWD = 5;

/**
 * @param {HTMLElement} place
 * @param {string} label
 * @returns {(seats: ShownSeat[], round: number, freeSeats?: number) => void}
 */
export function mountSeats(place, label) {
  const list = clone("seats");
  list.setAttribute("aria-label", label);
  place.append(list);

  return (seats, round, freeSeats = 0) => {
    drawList(list, seats, {
      template: "seat",
      key: ({ sitter }) => sitter.player,
      draw: (element, seat) => drawSeat(element, seat, round),
    });
    // Free places are marked in pairs, so that those who play stay in the middle.
    for (let pair = 2; pair <= freeSeats && seats.length < CROWD; pair += 2) {
      list.prepend(clone("spot"));
      list.append(clone("spot"));
    }
    [...list.children].forEach((child, index, { length }) => {
      /** @type {HTMLElement} */ (child).style.setProperty("--from-middle", String(index - (length - 1) / 2));
    });
  };
}

/**
 * A hand whose cards are all face up.
 * @param {{ cards: (Card | null)[], total: number, soft: boolean, outcome?: Outcome | null, net?: number | null }} hand
 * @returns {ShownHand}
 */
export function openHand(hand) {
  const net = hand.net ?? 0;
  const verdict = hand.outcome ? OUTCOMES[hand.outcome] : "";
  return { cards: hand.cards, total: hand.total > 0 ? totalText(hand) : "", verdict, net, tone: trend(net) };
}

/**
 * @param {HTMLElement} element
 * @param {ShownSeat} seat
 * @param {number} round
 */
function drawSeat(element, { sitter, isOwn, hasTurn, hands, notes, wager, aside = "" }, round) {
  element.classList.toggle("own", isOwn);
  element.classList.toggle("turn", hasTurn);
  element.classList.toggle("absent", sitter.away || sitter.sitting_out);
  element.dataset.hands = String(hands.length);
  fill(element, {
    ".name": sitter.name,
    ".badge": badgeText(sitter),
    ".bank": chips(sitter.bank),
    ".note": [sitter.away && "away", sitter.out ? "out" : sitter.sitting_out && "sitting out", ...notes].filter(Boolean).join(" · "),
    ".aside": aside,
  });
  part(element, ".name").title = sitter.name;
  // The cards' place is kept for them, so that the circle holds still when they come.
  const undealt = wager ? [{ ...openHand({ cards: [], total: 0, soft: false }), wager }] : [];
  drawList(part(element, ".hands"), hands.length > 0 ? hands : undealt, {
    template: "hand",
    key: (_, index) => String(index),
    draw: (row, hand) => drawHand(row, hand, round),
  });
}

/**
 * @param {HTMLElement} element
 * @param {ShownHand} hand
 * @param {number} round
 */
function drawHand(element, { cards, shared, total, wager, verdict, net, tone, isActive = false }, round) {
  element.classList.toggle("active", isActive);
  drawCards(part(element, ".fan"), cards, round, shared);
  fill(element, { ".total": total, ".verdict": verdict, ".net": net ? signed(net) : "" });
  part(element, ".outcome").hidden = verdict === "";
  part(element, ".outcome").dataset.trend = tone;
  part(element, ".wager").hidden = !wager;
  if (wager) drawWager(part(element, ".wager"), wager);
}

/**
 * A win is paid beside the stake. A loss is swept, and leaves what a surrender gets back.
 * @param {HTMLElement} circle
 * @param {Wager} wager
 */
function drawWager(circle, { stake, net, next }) {
  const isLive = stake > 0 && net == null;
  const change = net ?? 0;
  circle.classList.toggle("swept", change < 0);
  drawChips(part(circle, ".staked"), stake);
  drawChips(part(circle, ".paid"), change < 0 ? stake + change : change);
  part(circle, "b").className = next ? "next-bet" : "stake";
  fill(circle, { b: isLive ? `${next ?? ""} ${chips(stake)}`.trim() : "" });
  // The outcome beside it has said what became of a settled one.
  circle.setAttribute("aria-hidden", String(!isLive));
  circle.setAttribute("aria-label", `${next ?? "Bet"} ${chips(stake)}`);
}
