// Breaks a step of a duel into the moments at which a card lands or a hand is turned over.

/** @import { Beat } from "../contract.js" */
/** @import { Update } from "./view.js" */

const CARD_MS = 300;
const SHOWING_MS = 600;

/**
 * @param {Update} before
 * @param {Update} update
 */
export function beats(before, update) {
  let view = structuredClone(before.view);
  const you = structuredClone(before.you);
  /** @type {Beat<"duel">[]} */
  const moments = [];
  /**
   * @param {number} eventsTold
   * @param {number} holdMs
   */
  const dwell = (eventsTold, holdMs) => moments.push(structuredClone({ view, you, eventsTold, holdMs }));
  /**
   * @param {Update["view"]} within
   * @param {number | null} wanted
   */
  const handOf = (within, wanted) => within.seats.find(({ seat }) => seat === wanted)?.hands[0];

  for (const [index, event] of update.events.entries()) {
    if (event.type === "deal") {
      // Nobody has moved yet, so the new view lacks only its cards. If it is already settled, it must not be used.
      if (update.view.why) return [];
      view = { ...structuredClone(update.view), turn: null };
      for (const { hands } of view.seats) for (const hand of hands) Object.assign(hand, { cards: [], total: 0 });
      Object.assign(you, { cards: [], total: null, bank: update.you.bank });
    }
    if (event.type === "duel_card") {
      const hand = handOf(view, event.seat);
      if (!hand) continue;
      hand.cards.push(event.card);
      if (event.seat === you.seat) {
        const own = update.you.cards ?? handOf(update.view, you.seat)?.cards.filter((card) => card !== null);
        Object.assign(you, { cards: own?.slice(0, hand.cards.length), total: null });
      }
      dwell(index + 1, CARD_MS);
    }
    if (event.type !== "showdown") continue;
    view.turn = null;
    for (const { seat, cards, total } of event.hands) {
      Object.assign(handOf(view, seat) ?? {}, { cards, total });
      if (seat !== you.seat) dwell(index, SHOWING_MS);
      else you.total ??= total;
    }
  }
  return moments;
}
