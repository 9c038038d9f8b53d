// The odds of the shoe: the count and the edge since the shuffle, the advised bet, and the next two cards.

import { drawColumns } from "../../../charts/columns.js";
import { mountLine } from "../../../charts/line.js";
import { chips, fixed, percent, signed, trend } from "../../../page/amounts.js";
import { fill, part } from "../../../page/template.js";

/** @import { Column } from "../../../charts/columns.js" */
/** @import { TotalChance } from "../../../types/protocol.js" */
/** @import { Advice, Update } from "../view.js" */

const CHANCE_REACH = 0.12;

/** @param {number} count */
const countText = (count) => signed(count, fixed(1));
/** @param {number} edge */
const edgeText = (edge) => signed(edge, (size) => percent(size, 2));

/** @param {HTMLElement} odds */
export function mountShoeCharts(odds) {
  const drawCounts = mountLine(part(odds, ".count-chart"), countText);
  const drawEdges = mountLine(part(odds, ".edge-chart"), edgeText);
  /** @type {Map<number, number>} Each by the cards unseen, negated so that it rises through the shoe. */
  const counts = new Map();
  /** @type {Map<number, number>} */
  const edges = new Map();
  let shuffledAtSeq = 0;

  function drawLines() {
    drawCounts(counts, 0);
    drawEdges(edges, 0);
  }

  function restart() {
    counts.clear();
    edges.clear();
    drawLines();
  }

  function forget() {
    restart();
    for (const figure of odds.querySelectorAll(".shoe-figures b, .natural-chance")) figure.replaceChildren();
    drawColumns(part(odds, ".next-totals"), [], CHANCE_REACH);
  }

  forget();
  return {
    /** @param {Update} update */
    follow({ seq, view, you, events, skipped, rules }) {
      odds.classList.toggle("drilled", Boolean(view.drill));
      if (!you.actions.includes("bet")) fill(odds, { ".advised-bet b": "" });
      // A page that has missed events may have missed a shuffle.
      if (skipped || rules || events.some(({ type }) => type === "shuffled" || type === "refilled")) {
        shuffledAtSeq = seq;
        restart();
      }
    },
    /** @param {Advice} advice */
    advise({ seq, cards_left, running_count, true_count, edge, natural, totals, bet }) {
      if (seq < shuffledAtSeq) return;
      const along = -cards_left;
      counts.set(along, true_count);
      fill(odds, {
        ".running-count b": signed(running_count),
        ".true-count b": countText(true_count),
        ".advised-bet b": bet == null ? "" : chips(bet),
      });
      // With a hand to play, these follow in a second frame.
      if (edge !== undefined && natural !== undefined && totals) {
        edges.set(along, edge);
        fill(odds, { ".edge b": edgeText(edge), ".natural-chance": `Blackjack ${percent(natural)}` });
        part(odds, ".edge b").dataset.trend = trend(edge);
        drawColumns(part(odds, ".next-totals"), totals.map(totalColumn), CHANCE_REACH);
      }
      drawLines();
    },
    forget,
  };
}

/**
 * @param {TotalChance} odds
 * @returns {Column}
 */
function totalColumn({ total, chance }) {
  const column = { label: String(total), size: chance, figure: fixed(0)(100 * chance) };
  if (total < 21) return { ...column, spoken: `${total}: ${percent(chance)}` };
  return { ...column, spoken: `Blackjack: ${percent(chance)}`, tone: "best" };
}
