// Breaks a step of blackjack into the moments at which a card lands or the dealer decides.

/** @import { BlackjackView, Event } from "../../types/protocol.js" */
/** @import { Beat } from "../contract.js" */
/** @import { Update } from "./view.js" */

const CARD_MS = 300;
const DEALER_CARD_MS = 550;
const REASON_MS = 600;
const SHUFFLE_MS = 1200;

/**
 * @param {Update} before
 * @param {Update} update
 */
export function beats(before, { events }) {
  const view = structuredClone(before.view);
  /** @type {Beat<"blackjack">[]} */
  const moments = [];
  events.forEach((event, index) => {
    const holdMs = apply(view, event);
    if (holdMs === 0) return;
    const bank = view.seats.find(({ seat }) => seat === before.you.seat)?.bank ?? null;
    moments.push({ view: structuredClone(view), you: { ...before.you, bank }, eventsTold: index + 1, holdMs });
  });
  return moments;
}

/**
 * Settlements change nothing here: they show when the server's own view does.
 * @param {BlackjackView} view
 * @param {Event} event
 * @returns {number} How long to dwell on it.
 */
function apply(view, event) {
  const seat = view.seats.find((sitter) => "seat" in event && sitter.seat === event.seat);
  const hand = "hand" in event ? seat?.hands[Number(event.hand)] : undefined;
  const { dealer } = view;
  switch (event.type) {
    case "bet":
      if (seat) Object.assign(seat, { bank: seat.bank + (seat.bet ?? 0) - event.amount, bet: event.amount });
      return 0;
    case "insured":
      if (seat) Object.assign(seat, { bank: seat.bank - event.amount, insurance: event.amount });
      return 0;
    case "deal":
      Object.assign(view, { round: event.round, phase: "playing", hides_bets: false, dealer: { cards: [], total: 0, soft: false } });
      for (const sitter of view.seats) {
        const hands = sitter.bet === null ? [] : [{ cards: [], total: 0, soft: false, bet: sitter.bet, outcome: null }];
        Object.assign(sitter, { hands, bet: null, bet_hidden: false, redeal: false, insurance: null });
      }
      return 0;
    case "moved":
      if (!seat || !hand || (event.action !== "double" && event.action !== "split")) return 0;
      seat.bank -= hand.bet;
      if (event.action === "double") hand.bet *= 2;
      else seat.hands.splice(event.hand + 1, 0, { ...Object.assign(hand, { total: 0 }), cards: hand.cards.splice(1) });
      return CARD_MS;
    case "card":
      if (hand) Object.assign(hand, { cards: [...hand.cards, event.card], total: event.total, soft: event.soft });
      view.cards_left = Math.max(0, view.cards_left - 1);
      return CARD_MS;
    case "dealer_card":
      Object.assign(dealer, { cards: [...dealer.cards, event.card], total: event.total, soft: event.soft });
      view.cards_left = Math.max(0, view.cards_left - 1);
      if (event.card === null || dealer.cards.length === 1) return CARD_MS;
      // With no hole card to turn over, this is the first sign that the players have finished.
      view.turn = null;
      return DEALER_CARD_MS;
    case "revealed":
      Object.assign(dealer, { cards: dealer.cards.map((card) => card ?? event.card), total: event.total, soft: event.soft });
      view.turn = null;
      return DEALER_CARD_MS;
    case "refilled":
      view.cards_left = event.cards;
      return SHUFFLE_MS;
    case "dealer_decided":
      return event.draws ? REASON_MS : CARD_MS;
    default:
      return 0;
  }
}
