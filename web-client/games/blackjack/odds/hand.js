// The odds of the viewer's hand: the value of each move, how it is likely to end, and how the dealer is.

import { drawColumns } from "../../../charts/columns.js";
import { fixed, percent, signed, trend } from "../../../page/amounts.js";
import { fill, part } from "../../../page/template.js";
import { ownSeat } from "../../../table/facts.js";

/** @import { Column } from "../../../charts/columns.js" */
/** @import { DealerOdds, Standard } from "../../../types/protocol.js" */
/** @import { Advice, Update } from "../view.js" */

const MOVES = /** @type {const} */ ([
  ["hit", "Hit"],
  ["stand", "Stand"],
  ["double", "Double"],
  ["split", "Split"],
  ["surrender", "Surrender"],
]);
/** @type {Partial<Record<Standard, string>>} */
const STANDARDS = { basic: "basic strategy", count: "your count" };
const ENDINGS = /** @type {const} */ (["win", "tie", "lose"]);
const VALUE_REACH = 0.5;
const CHANCE_REACH = 0.4;

/** @param {HTMLElement} section */
export function mountHandCharts(section) {
  /** The choice that is open, and the update that first showed it. Advice from before that is for another hand. */
  let choice = { key: "", seq: 0 };

  /** @param {Advice} [advice] */
  function draw(advice) {
    const { chances, bust, dealer } = advice ?? {};
    const values = part(section, ".move-values");
    const finishes = part(section, ".dealer-finishes");
    drawColumns(values, advice?.ev ? moveColumns(advice) : blank(["Hit", "Stand"]), VALUE_REACH);
    drawColumns(finishes, dealer ? dealerColumns(dealer) : blank(["17", "18", "19", "20", "21", "Bust"]), CHANCE_REACH);
    for (const ending of ENDINGS) {
      fill(section, { [`.${ending}-chance b`]: chances ? percent(chances[ending]) : "" });
      part(section, ".endings").style.setProperty(`--${ending}`, String(chances?.[ending] ?? 0));
    }
    fill(section, { ".bust-chance b": bust === undefined ? "" : percent(bust) });
    part(section, ".others-stand").hidden = !advice?.others_stand;
    part(section, ".before-peek").hidden = advice?.insure == null || dealer?.natural != null;
    fill(section, { ".graded-move": advice ? gradedText(advice) : "" });
  }

  draw();
  return {
    /** @param {Update} update */
    follow({ seq, view, you }) {
      const hasChoice = you.actions.includes("stand") || you.actions.includes("insure");
      const cards = ownSeat({ view, you })?.hands.map((hand) => hand.cards);
      const key = hasChoice ? JSON.stringify([view.restored?.at_ms, view.round, view.phase, you.hand, cards]) : "";
      section.classList.toggle("idle", !hasChoice);
      if (key === choice.key) return;
      choice = { key, seq };
      draw();
    },
    /** @param {Advice} advice */
    advise(advice) {
      if (choice.key && advice.seq >= choice.seq) draw(advice);
    },
    forget: () => draw(),
  };
}

/**
 * Says so where the trainer wants another move than the one with the star.
 * @param {Advice} advice
 */
function gradedText({ graded, best, insure }) {
  const wanted = graded?.insure == null ? graded?.action : graded.insure ? "insure" : "decline";
  const starred = insure == null ? best : insure ? "insure" : "decline";
  if (!graded || !wanted || wanted === starred) return "";
  return `You are graded against ${STANDARDS[graded.standard]}, which says ${wanted}. The ★ is exact play, for the cards that are left.`;
}

/** @param {string[]} labels */
function blank(labels) {
  return labels.map((label) => ({ label, size: 0, figure: "" }));
}

/**
 * @param {Advice} advice
 * @returns {Column[]}
 */
function moveColumns({ ev, best, basic, insurance, insure }) {
  if (insure != null) return [valueColumn("Insure", insurance ?? 0, insure), valueColumn("Decline", 0, !insure)];
  return MOVES.flatMap(([move, label]) => {
    const value = ev?.[move];
    if (value == null) return [];
    const column = valueColumn(label, value, move === best);
    return move === basic && move !== best ? { ...column, spoken: `${column.spoken}, basic strategy’s move` } : column;
  });
}

/**
 * @param {string} label
 * @param {number} size
 * @param {boolean} isBest
 */
function valueColumn(label, size, isBest) {
  const figure = signed(size, fixed(3));
  const spoken = `${label}: ${figure}${isBest ? ", the best" : ""}`;
  return { label, size, figure: isBest ? `★ ${figure}` : figure, spoken, tone: isBest ? "best" : trend(size) };
}

/**
 * @param {DealerOdds} dealer
 * @returns {Column[]}
 */
function dealerColumns({ totals, bust, natural }) {
  // A dealer who may stop on any total has too many columns for decimals, or for the word.
  const isTight = totals.length > 7;
  /** @type {(label: string, size: number, name?: string) => Column} */
  const column = (label, size, name = label) => ({
    label,
    size,
    figure: isTight ? fixed(0)(100 * size) : percent(size),
    spoken: `${name}: ${percent(size)}`,
  });
  const busts = { ...column(isTight ? "22+" : "Bust", bust, "Bust"), tone: "up" };
  const drawn = totals.map(({ total, chance }) => column(String(total), total === 21 ? Math.max(0, chance - (natural ?? 0)) : chance));
  return [...drawn, ...(natural ? [{ ...column("BJ", natural, "Blackjack"), tone: "down" }] : []), busts];
}
