// The viewer's bank after each round, starting from the table's history.

import { mountLine } from "../../../charts/line.js";
import { chips, counted, signed, toHundredths } from "../../../page/amounts.js";
import { showUnlessOffline } from "../../../page/notices.js";
import { fill } from "../../../page/template.js";
import { ownSeat, watchForRestores } from "../../../table/facts.js";

/** @import { Stage } from "../../contract.js" */
/** @import { Update } from "../view.js" */

const ROUNDS_RECALLED = 50;
const ROUNDS_KEPT = 500;

/**
 * @param {HTMLElement} figure
 * @param {Stage} stage
 * @returns {(update: Update) => void}
 */
export function mountBankChart(figure, { connection, askInTurn }) {
  const drawLine = mountLine(figure, chips);
  /** @type {Map<number, number>} By the round just finished. */
  const banks = new Map();
  const isNewlyRestored = watchForRestores();

  function draw() {
    const last = Math.max(...banks.keys());
    for (const round of banks.keys()) if (round < last - ROUNDS_KEPT) banks.delete(round);
    const first = Math.min(...banks.keys());
    const change = toHundredths((banks.get(last) ?? 0) - (banks.get(first) ?? 0));
    fill(figure, { small: last > first ? `${signed(change)} in ${counted(last - first, "round")}` : "" });
    drawLine(banks);
  }

  async function recall() {
    const { rounds } = await askInTurn({ type: "history", limit: ROUNDS_RECALLED }, "history");
    for (const { round, seats } of rounds) {
      const own = seats.find(({ player }) => player === connection.me?.player);
      if (!own) continue;
      if (!banks.has(round)) banks.set(round, own.bank);
      if (!banks.has(round - 1)) banks.set(round - 1, toHundredths(own.bank - own.net));
    }
    draw();
  }

  recall().catch(showUnlessOffline);

  return ({ view, you, rules, skipped }) => {
    const isRestored = isNewlyRestored(view);
    if (isRestored) banks.clear();
    if (isRestored || (banks.size > 0 && (rules || skipped))) recall().catch(showUnlessOffline);
    const own = ownSeat({ view, you });
    figure.hidden = !own;
    if (own && ["betting", "over"].includes(view.phase)) banks.set(view.round, toHundredths(own.bank + (own.bet ?? 0)));
    draw();
  };
}
