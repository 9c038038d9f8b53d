// Basic strategy as three grids, with each index in the cell that it changes.

import { signed } from "../page/amounts.js";
import { clone, fill, part } from "../page/template.js";
import { departureOf } from "./departures.js";

/** @import { Action, StrategyChart } from "../types/protocol.js" */
/** @import { Departure } from "./departures.js" */
/** @typedef {{ moves: Action[], departures: Departure[] }} Cell */

/** @type {Partial<Record<Action, string>>} */
const LETTERS = { hit: "H", stand: "S", double: "D", split: "P", surrender: "R" };
const PAIR_ORDER = "23456789TA";

/**
 * @param {HTMLElement} section
 * @param {StrategyChart} chart
 */
export function drawStrategyChart(section, chart) {
  const grids = [grid(chart, "Hard", "hard", chart.hard), grid(chart, "Soft", "soft", chart.soft), grid(chart, "Pair", "pair", chart.pairs)];
  part(section, ".grids").replaceChildren(...grids.filter((table) => table.querySelector("td")));
  part(section, ".index-key").hidden = !chart.indices?.length;
}

/**
 * @param {StrategyChart} chart
 * @param {string} heading
 * @param {string} kind As an index names it.
 * @param {StrategyChart["hard"]} rows
 */
function grid(chart, heading, kind, rows) {
  const { up, indices = [] } = chart;
  /** @param {string} name */
  const order = (name) => (kind === "pair" ? PAIR_ORDER.indexOf(name.charAt(0)) : Number(name));
  /** @type {{ first: string, last: string, cells: Cell[] }[]} Totals that are played alike share a row. */
  const runs = [];
  for (const [name, row] of Object.entries(rows).sort(([one], [other]) => order(one) - order(other))) {
    const plays = indices.filter(({ hand }) => hand === `${kind} ${name.split(",")[0]}`);
    const cells = row.map((moves, column) => ({ moves, departures: plays.filter((play) => play.up === up[column]).map((play) => departureOf(chart, play)) }));
    const run = runs.at(-1);
    if (run && kind !== "pair" && JSON.stringify(run.cells) === JSON.stringify(cells)) run.last = name;
    else runs.push({ first: name, last: name, cells });
  }

  const table = clone("strategy-grid");
  table.ariaLabel = `${heading} hands`;
  table.dataset.kind = kind;
  part(table, "thead tr").append(...[heading, ...up].map((textContent) => Object.assign(clone("strategy-column"), { textContent })));
  for (const { first, last, cells } of runs) {
    const row = part(table, "tbody").appendChild(clone("strategy-row"));
    fill(row, { th: first === last ? first : `${first}–${last}` });
    row.append(...cells.map(cellElement));
  }
  return table;
}

/**
 * @param {Action} move
 * @param {boolean} isFallback
 */
function letter(move, isFallback) {
  const capital = LETTERS[move] ?? "";
  return isFallback ? capital.toLowerCase() : capital;
}

/** @param {Cell} cell */
function cellElement({ moves, departures }) {
  const cell = clone("strategy-cell");
  const letters = moves.map((move, place) => letter(move, place > 0));
  const changes = departures.map(({ move, isBelow, index, unless }) => {
    return `${move} ${isBelow ? "below" : "from"} ${signed(index)}${unless ? ` if no ${unless}` : ""}`;
  });
  cell.title = [moves.join(", or else "), ...changes].join("; ");
  cell.dataset.play = moves[0];
  fill(cell, { b: letters.join(""), ".spoken": cell.title });
  for (const { move, isBelow, index, unless } of departures) {
    fill(cell.appendChild(clone("cell-index")), { ".move": letter(move, Boolean(unless)), ".when": `${isBelow ? "<" : "≥"}${index}` });
  }
  return cell;
}
