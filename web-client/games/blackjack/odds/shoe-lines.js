// The count and the edge through this shoe: at the start of each round, and now.

import { mountLine } from "../../../charts/line.js";
import { Refused } from "../../../link/refused.js";
import { fixed, percent, signed } from "../../../page/amounts.js";
import { part } from "../../../page/template.js";

/** @import { ShoePoint } from "../../../types/protocol.js" */
/** @import { Stage } from "../../contract.js" */
/** @import { Advice, Update } from "../view.js" */

/** @param {number} count */
export const countText = (count) => signed(count, fixed(1));
/** @param {number} edge */
export const edgeText = (edge) => signed(edge, (size) => percent(size, 2));

/**
 * Live advice adds each round's point. Where one has been missed, the server is asked for them all.
 * @param {HTMLElement} odds
 * @param {Stage} stage
 */
export function mountShoeLines(odds, { connection }) {
  const drawCounts = mountLine(part(odds, ".count-chart"), countText);
  const drawEdges = mountLine(part(odds, ".edge-chart"), edgeText);
  /** @type {Map<number, ShoePoint>} By the cards left. */
  const starts = new Map();
  /** @type {ShoePoint & { seq: number } | undefined} */
  let now;
  /** The round in play or the next, and the update from which that has held. */
  let current = { round: 0, isDealt: false, seq: 0 };
  /** No start is missing up to this round's, or else they have been asked for. */
  let wholeTo = -Infinity;
  let shuffledAtSeq = 0;
  let isDrill = false;
  let isAsking = false;
  /** @type {Advice["system"]} */
  let system;

  function draw() {
    const points = [...starts.values(), ...(now ? [now] : [])];
    // Negated, so that it rises through the shoe.
    drawCounts(new Map(points.map(({ cards_left, true_count }) => [-cards_left, true_count])), 0);
    drawEdges(new Map(points.flatMap(({ cards_left, edge }) => (edge == null ? [] : [[-cards_left, edge]]))), 0);
  }

  function forget() {
    starts.clear();
    [now, wholeTo] = [undefined, -Infinity];
    draw();
  }

  /** The answer comes to `advise`, as all advice does. */
  async function recall() {
    const { round } = current;
    [isAsking, wholeTo] = [true, round];
    try {
      await connection.ask({ type: "advice", topic: "shoe" }, "advice");
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      // The next advice tries again.
      wholeTo = -Infinity;
    } finally {
      isAsking = false;
    }
  }

  return {
    /**
     * @param {Update} update
     * @param {boolean} isNewShoe
     */
    follow({ seq, view }, isNewShoe) {
      const isDealt = view.phase === "playing" || view.phase === "insurance";
      const round = view.round + Number(!isDealt);
      if (round !== current.round || isDealt !== current.isDealt) current = { round, isDealt, seq };
      isDrill = Boolean(view.drill);
      if (!isNewShoe) return;
      shuffledAtSeq = seq;
      forget();
    },
    /** @param {Advice} advice */
    advise({ seq, shoe, cards_left, true_count, edge, ...advice }) {
      if (seq < shuffledAtSeq || isDrill) return;
      if (advice.system !== system) forget();
      system = advice.system;
      for (const point of shoe ?? []) starts.set(point.cards_left, point);
      if (seq >= (now?.seq ?? 0)) now = { seq, cards_left, true_count, edge: edge ?? (now?.cards_left === cards_left ? now.edge : undefined) };
      if (!current.isDealt && seq >= current.seq && wholeTo >= current.round - 1) {
        starts.set(cards_left, { cards_left, true_count, edge });
        wholeTo = current.round;
      }
      if (wholeTo < current.round && seq >= current.seq && !isAsking) recall();
      draw();
    },
    forget,
  };
}
