// Breaks a deal or a draw into the moments at which a card is turned over.

/** @import { Card } from "../../types/protocol.js" */
/** @import { Beat } from "../contract.js" */
/** @import { Update } from "./view.js" */

const CARD_MS = 150;
const DRAWN_CARD_MS = 260;

/**
 * @param {Update} before
 * @param {Update} update
 * @returns {Beat<"video-poker">[]}
 */
export function beats(before, update) {
  const eventsTold = update.events.findIndex(({ type }) => type === "poker_dealt" || type === "poker_drawn");
  const event = update.events[eventsTold];
  if (event?.type !== "poker_dealt" && event?.type !== "poker_drawn") return [];
  const isDraw = event.type === "poker_drawn";
  const held = isDraw ? event.held : [];
  // A deal's view has the stake taken and nothing paid; a draw's has the win.
  const base = { ...(isDraw ? before : update).view, held, hand: null, low_pair: false };
  const turned = [0, 1, 2, 3, 4, 5].filter((position) => !held.includes(position));
  return turned.map((last) => {
    const cards = event.cards.map((card, index) => (index < last || held.includes(index + 1) ? card : null));
    return {
      // The screen draws a missing card face down.
      view: { ...base, cards: /** @type {Card[]} */ (cards) },
      you: { ...before.you, coins: event.coins },
      eventsTold,
      holdMs: isDraw ? DRAWN_CARD_MS : CARD_MS,
    };
  });
}
