// The dialog with a past tournament's podium and ranking.

import { onPress } from "../page/actions.js";
import { openDialog } from "../page/dialog.js";
import { fill, part } from "../page/template.js";
import { listed } from "../page/words.js";
import { mountPager } from "./paging.js";
import { drawPodium } from "./podium.js";
import { drawRanking, offerCsv } from "./ranking.js";
import { gameName, termsText } from "./wording.js";

/** @import { ClubResults } from "../types/protocol.js" */
/** @import { Club } from "./state.js" */

/**
 * @param {Club} club
 * @param {number} first The tournament to open at. Every other can be reached from it.
 */
export async function openResults(club, first) {
  /**
   * @param {number} tournament
   * @param {number} after
   */
  const ask = (tournament, after) => club.connection.ask({ type: "club_results", tournament, after }, "club_results");
  const opening = await ask(first, 0);
  if (club.signal.aborted) return;
  const dialog = openDialog("club-results-dialog");
  const [earlier, later] = [part(dialog, ".earlier"), part(dialog, ".later")];
  let number = first;
  const drawPager = mountPager(part(dialog, ".results-ranking"), async (after) => draw(await ask(number, after), after));

  /**
   * @param {ClubResults} results
   * @param {number} after
   */
  function draw({ tournament, ranking, next }, after) {
    if (!tournament) return;
    ({ number } = tournament);
    if (after === 0) drawPodium(part(dialog, ".podium-place"), club.frame.name, tournament, ranking);
    fill(dialog, { ".terms": `${listed([...new Set(tournament.games.map(gameName))])}. ${termsText(tournament)}` });
    drawRanking(part(dialog, ".ranking"), { ...tournament, phase: "over", stage: tournament.stages }, ranking, { viewer: club.frame.you.player });
    drawPager(after, next);
    offerCsv(part(dialog, ".csv"), club.code, `tournament-${number}.csv`);
    earlier.hidden = number === 1;
    later.hidden = number >= club.frame.tournaments_held;
  }

  for (const [button, step] of /** @type {const} */ ([[earlier, -1], [later, 1]])) {
    onPress(button, async () => {
      draw(await ask(number + step, 0), 0);
      dialog.scrollTop = 0;
      if (button.hidden) part(dialog, ".dismiss").focus();
    });
  }
  draw(opening, 0);
}
