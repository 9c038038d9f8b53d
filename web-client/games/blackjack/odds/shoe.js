// The odds of the shoe: the count and the edge, the advised bet, and the next two cards.

import { drawColumns } from "../../../charts/columns.js";
import { chips, fixed, percent, signed, trend } from "../../../page/amounts.js";
import { fill, part } from "../../../page/template.js";
import { hasTrueCount, systemName } from "../../../training/systems.js";
import { countText, edgeText, mountShoeLines } from "./shoe-lines.js";

/** @import { Column } from "../../../charts/columns.js" */
/** @import { TotalChance } from "../../../types/protocol.js" */
/** @import { Stage } from "../../contract.js" */
/** @import { Advice, Update } from "../view.js" */

const CHANCE_REACH = 0.12;

/**
 * @param {HTMLElement} odds
 * @param {Stage} stage
 */
export function mountShoeCharts(odds, stage) {
  const lines = mountShoeLines(odds, stage);
  /** Advice from before this is out of date. */
  let freshSeq = 0;

  function forget() {
    lines.forget();
    for (const figure of odds.querySelectorAll(".shoe-figures b, .natural-chance")) figure.replaceChildren();
    drawColumns(part(odds, ".next-totals"), [], CHANCE_REACH);
  }

  forget();
  return {
    /** @param {Update} update */
    follow(update) {
      const { seq, view, you, events, skipped, rules } = update;
      odds.classList.toggle("drilled", Boolean(view.drill));
      if (!you.actions.includes("bet")) fill(odds, { ".advised-bet b": "" });
      // A page that has missed events may have missed a shuffle.
      const isNewShoe = Boolean(skipped || rules) || events.some(({ type }) => type === "shuffled" || type === "refilled");
      if (isNewShoe) freshSeq = seq;
      lines.follow(update, isNewShoe);
    },
    /** @param {Advice} advice */
    advise(advice) {
      const { seq, system, running_count, true_count, edge, natural, totals, graded } = advice;
      lines.advise(advice);
      if (seq < freshSeq) return;
      freshSeq = seq;
      const bet = graded?.bet ?? advice.bet;
      const isBalanced = !system || hasTrueCount(system);
      part(odds, ".true-count").hidden = !isBalanced;
      fill(odds, {
        ".running-count b": signed(running_count),
        ".running-count small": system ? systemName(system) : "",
        ".true-count b": countText(true_count),
        ".count-name": isBalanced ? "True count" : "Count",
        ".advised-bet span": stage.training.standard === "count" ? "Ramp’s bet" : "Advised bet",
        ".advised-bet b": bet == null ? "" : chips(bet),
      });
      // With a hand to play, these follow in a second frame.
      if (edge !== undefined && natural !== undefined && totals) {
        fill(odds, { ".edge b": edgeText(edge), ".natural-chance": `Blackjack ${percent(natural)}` });
        part(odds, ".edge b").dataset.trend = trend(edge);
        drawColumns(part(odds, ".next-totals"), totals.map(totalColumn), CHANCE_REACH);
      }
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
