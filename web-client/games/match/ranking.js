// Draws a match that is played for chips, with its final ranking.

import { chips, counted } from "../../page/amounts.js";
import { fill, part } from "../../page/template.js";
import { drawPlaces } from "./places.js";

/** @import { About } from "../../table/table.js" */
/** @import { MatchPlacing } from "../../types/protocol.js" */
/** @import { Stage } from "../contract.js" */
/** @import { Update, mountMatch } from "./match.js" */

/**
 * @param {Stage} stage
 * @param {ReturnType<typeof mountMatch>} match
 * @returns {(update: Update, about: About) => void}
 */
export function mountRanking({ connection }, match) {
  return (update, about) => {
    const ranking = /** @type {MatchPlacing[]} */ (update.view.ranking);
    const places = ranking.map((placing) => ({
      ...placing,
      score: scoreText(placing),
      isOwn: placing.player === connection.me?.player,
      hasWon: placing.rank === 1 && !placing.left,
    }));
    match.draw(update, about, places.filter(({ hasWon }) => hasWon));
    // Someone who played alone has beaten nobody.
    if (places.length === 1) fill(match.result, { ".headline": "The match is over" });
    drawPlaces(part(match.result, ".places"), places);
  };
}

/** @param {MatchPlacing} placing */
function scoreText({ bank, left, out, rounds }) {
  if (left) return rounds == null ? "left the match" : "gave up";
  return out ? `out after ${counted(rounds ?? 0, "round")}` : `${chips(bank)} chips`;
}
