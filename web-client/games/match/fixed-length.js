// Puts a match of fixed length around a game: the count of its rounds, who is out, and what comes before and after.

import { onPress } from "../../page/actions.js";
import { chips } from "../../page/amounts.js";
import { clone, fill } from "../../page/template.js";
import { capitalised, listed } from "../../page/words.js";
import { matchStage, ownSeat } from "../../table/facts.js";
import { waiting } from "../status.js";
import { betweenMatches, mountMatch } from "./match.js";
import { mountRanking } from "./ranking.js";

/** @import { View } from "../../types/protocol.js" */
/** @import { GameView, Stage, Traits } from "../contract.js" */
/** @import { Update } from "./match.js" */

/**
 * @param {Stage} stage
 * @param {GameView<any, any>} game Already mounted.
 * @returns {GameView<any, any>}
 */
export function asFixedLength(stage, game) {
  const { felt, controls, connection, code } = stage;
  const match = game.traits.drawsMatches ? undefined : mountMatch(stage, game.traits.styles);
  const drawRanking = match && mountRanking(stage, match);
  const [progress, comeBack] = [clone("match-progress"), clone("match-come-back")];
  felt.classList.add("fixed-length");
  felt.prepend(progress, ...(match ? [match.result] : []));
  controls.append(comeBack);
  onPress(comeBack, () => connection.ask({ type: "join", table: code }, "update"));

  return {
    ...game,
    draw(update, about) {
      const isUnderWay = matchStage(update.view) === "under_way";
      progress.hidden = update.view.phase === "over";
      fill(progress, progressTexts(update.view, game.traits));
      comeBack.hidden = !isUnderWay || !ownSeat(update)?.sitting_out || Boolean(update.you.out);
      drawRanking?.(update, about);
      game.draw(update, about);
    },
    status: (/** @type {Update} */ update) =>
      betweenMatches(update) ?? (update.you.out ? waiting("You are out of this match") : game.status(update)),
    narrate(event, who, update) {
      if (event.type === "out") return `${who(event.seat)} went out of the match.`;
      if (event.type !== "match_over") return game.narrate(event, who, update);
      const hasRival = update.view.ranking?.length !== 1;
      return hasRival && event.winners.length > 0 ? `${listed(event.winners.map(who))} won the match.` : "The match is over.";
    },
  };
}

/**
 * @param {View} view
 * @param {Traits} traits
 */
function progressTexts(view, { round }) {
  const [rounds, left] = [view.rounds ?? 0, view.rounds_left ?? 0];
  if (view.phase === "waiting") return { b: `A match of ${chips(rounds)} ${round}${rounds === 1 ? "" : "s"}`, span: "" };
  const last = "hides_bets" in view && view.hides_bets ? "Bets are hidden until all are in" : `The last ${round}`;
  return {
    b: `${capitalised(round)} ${chips(rounds - left + 1)} of ${chips(rounds)}`,
    span: left > 1 ? `${chips(left - 1)} more after this` : last,
  };
}
