// Draws a tournament's ranking, in play or finished.

import { onPress } from "../page/actions.js";
import { clubUrl } from "../page/address.js";
import { percent, signed } from "../page/amounts.js";
import { drawList, fill, part } from "../page/template.js";
import { gameOf, joined, ordinal, points, pointsUnit, rankNow, roundsText } from "./wording.js";

/** @import { RankingRow, TournamentView } from "../types/protocol.js" */
/** @typedef {Pick<TournamentView, "phase" | "stage" | "format" | "games">} Ranked */

/**
 * @param {HTMLElement} list
 * @param {Ranked} tournament
 * @param {RankingRow[]} rows
 * @param {object} [options]
 * @param {string} [options.viewer]
 * @param {number} [options.most] How many of the leaders to show.
 * @param {(table: string) => Promise<void>} [options.watch]
 */
export function drawRanking(list, tournament, rows, { viewer, most, watch } = {}) {
  const ordered = [...rows].sort((one, other) => (one.live_rank ?? one.rank) - (other.live_rank ?? other.rank));
  // Before anyone has scored, medals and the points for a tie of all would only puzzle.
  const isLevel = tournament.phase === "playing" && rows.every((row) => (rankNow(tournament, row) ?? 1) === 1 && row.points === 0);
  drawList(list, ordered.slice(0, most), {
    template: "club-place",
    key: ({ player }) => player,
    draw(item, row) {
      const rank = isLevel ? undefined : rankNow(tournament, row);
      const [figure, unit] = rank === undefined ? ["", ""] : figureOf(tournament, row);
      fill(item, { ".medal": String(rank ?? "–"), ".name": row.name, ".badge": row.bot ? "bot" : "", ".detail": detailText(tournament, row) });
      fill(item, { ".ranked-by b": figure, ".ranked-by small": unit });
      part(item, ".ranked-by").hidden = rank === undefined;
      item.dataset.rank = String(rank ?? "");
      item.classList.toggle("own", row.player === viewer);
      item.classList.toggle("knocked-out", Boolean(row.knocked_out));
      const table = row.stage?.stage === tournament.stage && !row.stage.done ? row.stage.table : undefined;
      const button = Object.assign(part(item, ".watch"), { hidden: !watch || !table, ariaLabel: `Watch ${row.name}` });
      onPress(button, () => table && watch?.(table));
    },
  });
}

/**
 * The number that an entrant is ranked by, and its unit.
 * @param {Pick<Ranked, "format" | "games">} tournament
 * @param {RankingRow} row
 * @returns {[string, string]}
 */
function figureOf(tournament, row) {
  if (tournament.format === "knockout") {
    const { stage = 1, net, rank } = row.stage ?? {};
    const isForChips = gameOf(tournament, stage).rounds != null && row.accuracy == null;
    return [isForChips ? signed(net ?? 0) : rank == null ? "" : ordinal(rank), `in stage ${stage}`];
  }
  const total = row.live_points ?? row.points;
  return [points(total), pointsUnit(total)];
}

/**
 * @param {Ranked} tournament
 * @param {RankingRow} row
 */
function detailText(tournament, row) {
  const { stage } = row;
  const game = gameOf(tournament, tournament.stage);
  if (tournament.phase === "playing" && stage?.stage === tournament.stage) {
    if (stage.bye) return "Has a bye";
    const progress = stage.done ? "finished" : stage.rounds_left == null ? "playing" : `${roundsText(game, stage.rounds_left)} left`;
    const hasChips = Boolean(stage.net) && game.rounds != null && tournament.format !== "knockout";
    return joined([stage.accuracy != null ? `${percent(stage.accuracy, 0)} accurate` : hasChips && `${signed(stage.net ?? 0)} chips`, progress]);
  }
  const skill = row.accuracy != null && `${percent(row.accuracy, 0)} accurate · ${percent(row.given_up ?? 0, 2)} given up`;
  const last = tournament.phase === "break" && stage?.stage === tournament.stage && stage.rank != null && `${ordinal(stage.rank)} in stage ${stage.stage}`;
  return joined([row.knocked_out ? "Knocked out" : last, skill || (tournament.format !== "knockout" && `${signed(row.net)} chips`)]);
}

/**
 * @param {HTMLElement} link
 * @param {string} club
 * @param {string} file
 */
export function offerCsv(link, club, file) {
  // Without a byte order mark, Excel reads a CSV in the system's old code page.
  Object.assign(link, { href: `${clubUrl(club)}/${file}?bom`, download: `${club}-${file}` });
}
