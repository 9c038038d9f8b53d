// Draws a tournament's stages in a row, each with its game's picture.

import { drawPicture } from "../lobby/pictures.js";
import { drawList, fill } from "../page/template.js";
import { gameName, gameOf, roundsText } from "./wording.js";

/** @import { TournamentView } from "../types/protocol.js" */

const MOST_SHOWN = 4;

/**
 * Of a long tournament, it shows those around the one in play.
 * @param {HTMLElement} list
 * @param {TournamentView | undefined} tournament
 */
export function drawStages(list, tournament) {
  list.hidden = !tournament || tournament.phase === "over";
  if (!tournament) return;
  const count = Math.max(1, tournament.stages);
  const current = tournament.phase === "break" ? tournament.stage + 1 : tournament.stage;
  const first = Math.max(1, Math.min(current - 1, count - MOST_SHOWN + 1));
  drawList(list, Array.from({ length: Math.min(count, MOST_SHOWN) }, (_, index) => first + index), {
    template: "club-stage",
    key: String,
    draw(tile, stage) {
      const game = gameOf(tournament, stage);
      const length = game.rounds == null ? "1 match" : roundsText(game, game.rounds);
      const state = stage < current ? "played" : stage > current ? "" : tournament.phase === "break" ? "next" : "now";
      drawPicture(tile, game.game);
      fill(tile, { b: gameName(game), ".length": state || length, ".number": count > MOST_SHOWN ? `${stage} of ${count}` : "" });
      tile.dataset.state = state;
    },
  });
}
