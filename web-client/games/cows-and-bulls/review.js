// After a match: how far each of the viewer's guesses narrowed the search, beside the solver's choice.

import { Refused } from "../../link/refused.js";
import { chips } from "../../page/amounts.js";
import { showRefusal } from "../../page/notices.js";
import { clone, drawList, fill, part } from "../../page/template.js";
import { LENGTH } from "./clues.js";

/** @import { Outlook } from "../../types/protocol.js" */
/** @import { Stage } from "../contract.js" */
/** @import { Update } from "./view.js" */

/**
 * @param {Stage} stage
 * @returns {(update: Update) => void}
 */
export function mountReview({ felt, connection }) {
  const sheet = clone("arena-review");
  felt.append(sheet);
  /** @type {number | undefined} The match whose review is on show, or on its way. */
  let wanted;

  async function load() {
    const { round, guesses } = await connection.ask({ type: "review" }, "review");
    if (round !== wanted) return;
    drawList(part(sheet, "tbody"), guesses, {
      template: "arena-reviewed",
      key: (_, index) => String(index),
      draw(row, { possible, made, solver }) {
        fill(row, { ".possible": chips(possible) });
        drawOutlook(part(row, ".by-you"), made);
        drawOutlook(part(row, ".by-solver"), solver);
        part(row, ".unfit").hidden = made.fits;
      },
    });
    sheet.hidden = false;
  }

  return ({ view, you, rules }) => {
    const due = view.phase === "over" && you.guesses?.length ? view.round : undefined;
    // An update with the rules follows a reconnect, which may have lost the answer.
    if (due === wanted && !(rules && sheet.hidden)) return;
    wanted = due;
    sheet.hidden = true;
    // A rematch can begin before the question arrives.
    if (due) load().catch((error) => Refused.as(error, "offline", "not_allowed") || showRefusal(error));
  };
}

/**
 * @param {HTMLElement} cell
 * @param {Outlook} outlook
 */
function drawOutlook(cell, { digits, bulls, left, expected_left }) {
  fill(cell, {
    b: digits,
    ".left": bulls === LENGTH ? "found it" : `left ${chips(left)}`,
    ".average": `${expected_left.toLocaleString("en-US", { maximumFractionDigits: 1 })} on average`,
  });
}
