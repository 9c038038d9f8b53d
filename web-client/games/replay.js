// Retraces a finished round of blackjack or of a duel from its moves and its final hands.

import { chips, signed } from "../page/amounts.js";
import { clone, drawList, fill, part } from "../page/template.js";
import { drawCards } from "./cards.js";
import { OUTCOMES, totalText } from "./hands.js";
import { moveText } from "./past-seats.js";

/** @import { Card, DealerView, PastMove, PastSeat } from "../types/protocol.js" */
/** @import { ReplayStep } from "./contract.js" */
/** @typedef {{ name: string, hands: { cards: (Card | null)[], note?: string }[], sum?: string }} Row */

/**
 * @param {string} caption
 * @param {Row[]} rows As they are now.
 * @returns {ReplayStep}
 */
export function replayStep(caption, rows) {
  const frozen = structuredClone(rows);
  return { caption, draw: () => frozen.map(drawRow) };
}

/** @param {Row} row */
function drawRow({ name, hands, sum = "" }) {
  const row = clone("replay-row");
  fill(row, { ".name": name, ".replay-sum": sum });
  drawList(part(row, ".replay-hands"), hands, {
    template: "replay-hand",
    key: (_, index) => String(index),
    draw(hand, { cards, note = "" }) {
      drawCards(part(hand, ".fan"), cards, 0);
      fill(hand, { ".hint": note });
    },
  });
  return row;
}

/**
 * A seat's first hand, with the cards that it will get and the hands that will be split from it, in order.
 * @typedef {{ cards: Card[], coming: Card[], offshoots: Growing[] }} Growing
 * @param {PastSeat} seat
 * @param {PastMove[]} moves
 */
function firstHand({ seat, hands }, moves) {
  /** @returns {Growing} */
  const empty = () => ({ cards: [], coming: [], offshoots: [] });
  const all = [empty()];
  for (const { hand } of moves.filter((move) => move.seat === seat && move.action === "split")) {
    const offshoot = empty();
    all[hand]?.offshoots.push(offshoot);
    all.splice(hand + 1, 0, offshoot);
  }
  all.forEach((hand, index) => {
    const ending = hands[index]?.cards ?? [];
    const passedOn = hand.offshoots.flatMap((offshoot) => hands[all.indexOf(offshoot)]?.cards.slice(0, 1) ?? []);
    hand.coming = [...ending.slice(0, 1), ...passedOn, ...ending.slice(1)];
  });
  return all.slice(0, 1);
}

/**
 * @param {PastSeat[]} seats In the order of play.
 * @param {PastMove[]} moves
 * @param {DealerView & { hasHoleCard: boolean }} [dealer]
 */
export function replayHands(seats, moves, dealer) {
  const players = seats.map((seat) => ({ ...seat, hands: firstHand(seat, moves) }));
  /** @type {(Card | null)[]} */
  let dealers = dealer ? [dealer.cards[0] ?? null, ...(dealer.hasHoleCard ? [null] : [])] : [];
  /** @type {ReplayStep[]} */
  const steps = [];
  /** @param {string} caption */
  const tell = (caption) => steps.push(replayStep(caption, [...dealerRow(""), ...players]));
  /** @param {string} note */
  const dealerRow = (note) => (dealer ? [{ name: "Dealer", hands: [{ cards: dealers, note }] }] : []);
  /**
   * @param {Growing} hand
   * @param {number} size
   */
  const growTo = (hand, size) => hand.cards.push(...hand.coming.splice(0, size - hand.cards.length));

  for (const { seat, hands } of players) {
    const draws = moves.filter((move) => move.seat === seat && (move.action === "hit" || move.action === "double")).length;
    // A drill may deal three cards at once.
    for (const hand of hands) growTo(hand, dealer && hand.offshoots.length === 0 ? hand.coming.length - draws : 2);
  }
  tell("The deal");
  for (const move of moves.filter(({ action }) => action !== "bet")) {
    const player = players.find(({ seat }) => seat === move.seat);
    const hand = player?.hands[move.hand];
    if (!player || !hand) continue;
    // A split hand gets its second card when its turn comes.
    for (const earlier of player.hands.slice(0, move.hand + 1)) growTo(earlier, 2);
    if (move.action === "hit" || move.action === "double") growTo(hand, hand.cards.length + 1);
    const offshoot = move.action === "split" && hand.offshoots.shift();
    if (offshoot) {
      hand.cards.pop();
      growTo(hand, 2);
      growTo(offshoot, 1);
      player.hands.splice(move.hand + 1, 0, offshoot);
    }
    tell(`${player.name}: ${moveText(move)}`);
  }
  for (const { hands } of players) for (const hand of hands) growTo(hand, Infinity);
  for (let count = 2; dealer && count <= dealer.cards.length; count++) {
    dealers = dealer.cards.slice(0, count);
    tell(count === 2 && dealer.hasHoleCard ? "The dealer turns over the hole card" : "The dealer draws");
  }
  const settled = seats.map(({ name, hands, insurance, net: inAll }) => ({
    name,
    sum: insurance ? `Insurance of ${chips(insurance.stake)}: ${signed(insurance.net)}. In all: ${inAll ? signed(inAll) : "broke even"}.` : "",
    hands: hands.map(({ cards, outcome, net, ...hand }) => ({
      cards,
      note: [totalText(hand), "·", outcome && OUTCOMES[outcome], net && signed(net)].filter(Boolean).join(" "),
    })),
  }));
  return [...steps, replayStep("The result", [...dealerRow(dealer ? totalText(dealer) : ""), ...settled])];
}
