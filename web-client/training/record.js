// A player's training record: accuracy by day and by situation, what mistakes cost, luck, count quizzes and countdowns.

import { drawColumns } from "../charts/columns.js";
import { chips, counted, percent, signed, toHundredths, trend } from "../page/amounts.js";
import { openDialog } from "../page/dialog.js";
import { needMarkup } from "../page/markup.js";
import { clone, drawList, fill, part } from "../page/template.js";

/** @import { Connection } from "../link/connection.js" */
/** @import { Accuracy, DecisionKind, KindAccuracy, Luck, NamedAccuracy, Practice } from "../types/protocol.js" */

needMarkup(import.meta.url, "record.html");

const DAYS_CHARTED = 7;

/** @type {Record<DecisionKind, string>} */
const KINDS = { play: "Ordinary plays", index: "Index plays", insurance: "Insurance", bet: "Bets" };

// A day's name is already the player's own date, and parses as midnight in UTC.
const dayName = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", timeZone: "UTC" });

/** @param {Connection} connection */
export async function openRecord(connection) {
  const { practice } = await connection.ask({ type: "stats" }, "stats");
  mountRecord(part(openDialog("record-dialog"), ".record-place"))(practice);
}

/**
 * @param {HTMLElement} place
 * @returns {(practice: Practice | null | undefined) => void}
 */
export function mountRecord(place) {
  const record = clone("record");
  place.append(record);

  return (practice) => {
    part(record, ".no-record").hidden = Boolean(practice);
    part(record, ".some-record").hidden = !practice;
    if (!practice) return;
    const { true_counts = { correct: 0, decisions: 0, cost: 0 }, countdowns, kinds = [] } = practice;
    fill(record, {
      ".accuracy b": share(practice),
      ".accuracy small": tally(practice),
      ".lost b": chips(toHundredths(practice.cost)),
      ".quizzes b": share(practice.counting),
      ".quizzes small": tally(practice.counting),
      ".true-counts b": share(true_counts),
      ".true-counts small": tally(true_counts),
      ".countdowns b": countdowns?.best_seconds == null ? "–" : `${chips(countdowns.best_seconds)} s`,
      ".countdowns small": `${chips(countdowns?.correct ?? 0)} of ${chips(countdowns?.tries ?? 0)} right`,
    });
    drawKinds(part(record, ".kinds"), kinds.filter(({ decisions }) => decisions > 0));
    drawLuck(record, practice.luck);
    const days = practice.days.map((day) => ({ ...day, name: dayName.format(new Date(day.name)) }));
    drawColumns(part(record, ".by-day"), days.slice(0, DAYS_CHARTED).reverse().map(dayColumn), 1);
    drawRows(part(record, ".days tbody"), days);
    drawRows(part(record, ".situations tbody"), practice.situations);
  };
}

/** @param {Accuracy} accuracy */
function share({ correct, decisions }) {
  return decisions === 0 ? "–" : percent(correct / decisions, 0);
}

/** @param {Accuracy} accuracy */
function tally({ correct, decisions }) {
  return `${chips(correct)} of ${chips(decisions)}`;
}

/** @param {NamedAccuracy} day */
function dayColumn(day) {
  return { label: day.name, size: day.correct / day.decisions, figure: share(day), tone: "up" };
}

/**
 * @param {HTMLElement} table
 * @param {KindAccuracy[]} kinds
 */
function drawKinds(table, kinds) {
  table.hidden = kinds.length === 0;
  drawRows(part(table, "tbody"), kinds.map((kind) => ({ ...kind, name: KINDS[kind.kind], cost: kind.cost_per_hour })));
  fill(table, { "tfoot .cost": chips(toHundredths(kinds.reduce((sum, kind) => sum + toHundredths(kind.cost_per_hour), 0))) });
}

/**
 * @param {HTMLElement} record
 * @param {Luck} luck
 */
function drawLuck(record, { rounds, net, expected }) {
  const luck = toHundredths(net - expected);
  const story =
    `Over ${counted(rounds, "round")} you are at ${signed(net)}, ` +
    `where the same bets and decisions average ${signed(toHundredths(expected))}. The difference is luck.`;
  fill(record, {
    ".luck b": rounds === 0 ? "–" : signed(luck),
    ".luck small": counted(rounds, "round"),
    ".luck-story": rounds === 0 ? "Luck is measured on fair deals, so drills and stacked tables do not count." : story,
  });
  part(record, ".luck b").dataset.trend = trend(luck);
}

/**
 * @param {HTMLElement} body
 * @param {NamedAccuracy[]} rows
 */
function drawRows(body, rows) {
  drawList(body, rows, {
    template: "record-row",
    key: ({ name }) => name,
    draw(row, accuracy) {
      const cost = accuracy.correct === accuracy.decisions ? "–" : chips(toHundredths(accuracy.cost));
      fill(row, { th: accuracy.name, ".tally": tally(accuracy), ".share": share(accuracy), ".cost": cost });
      row.classList.toggle("wrong", accuracy.correct < accuracy.decisions);
    },
  });
}
