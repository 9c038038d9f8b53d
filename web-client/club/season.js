// The club's seasons: the table, its plot over the evenings, and the way to each tournament's results.

import { onPress } from "../page/actions.js";
import { counted } from "../page/amounts.js";
import { drawList, fill, part } from "../page/template.js";
import { mountPager } from "./paging.js";
import { offerCsv } from "./ranking.js";
import { openResults } from "./results.js";
import { mountSeasonPlot } from "./season-plot.js";
import { day, isUnderWay, joined, points, pointsUnit, titleOf } from "./wording.js";

/** @import { SeasonRow, SeasonView } from "../types/protocol.js" */
/** @import { Club } from "./state.js" */

/**
 * @param {HTMLElement} panel
 * @param {Club} club
 */
export function mountSeason(panel, club) {
  const [table, newSeason] = [part(panel, ".season-table"), part(panel, ".new-season")];
  const [earlier, later] = [part(panel, ".earlier"), part(panel, ".later")];
  const drawPlot = mountSeasonPlot(part(panel, ".chart"));
  let [number, after] = [club.frame.season_info.number, 0];
  /** @type {Map<string, string>} Of those who have a line in the plot, by player. */
  let colours = new Map();
  const drawPager = mountPager(table, (wanted) => turnTo(number, wanted));

  /**
   * @param {number} season
   * @param {number} skipped
   */
  async function turnTo(season, skipped) {
    const isCurrent = season === club.frame.season_info.number && skipped === 0;
    const page = isCurrent ? club.frame : await club.connection.ask({ type: "club_results", season, after: skipped }, "club_results");
    [number, after] = [season, skipped];
    if (page.season_info) draw(page.season_info, page.season, page.next);
  }

  /**
   * @param {SeasonView} info
   * @param {SeasonRow[]} page
   * @param {number | null | undefined} next
   */
  function draw(info, page, next) {
    const { you, season_info: current } = club.frame;
    const isOwnMissing = after === 0 && info.number === current.number && page.every(({ player }) => player !== you.player);
    const rows = isOwnMissing && you.season ? [...page, you.season] : page;
    const isEmpty = info.tournaments === 0;
    fill(panel, {
      h2: `Season ${info.number}`,
      ".season-facts": isEmpty ? "No tournament has been finished in it yet." : `${counted(info.tournaments, "tournament")} · ${counted(info.players, "player")}`,
    });
    earlier.hidden = info.number === 1;
    later.hidden = info.number === current.number;
    table.hidden = part(panel, ".evenings-box").hidden = part(panel, ".chart").hidden = isEmpty;
    if (after === 0) colours = drawPlot(info, rows, you.player);
    drawSeasonRows(part(table, "ol"), rows, you.player, colours);
    drawPager(after, next != null && next < info.players ? next : null);
    offerCsv(part(panel, ".csv"), club.code, `season-${info.number}.csv`);
    drawList(part(panel, ".evenings"), [...info.evenings].reverse(), {
      template: "club-evening",
      key: ({ tournament }) => String(tournament),
      draw(row, { tournament, name, ended_at_ms, entrants }) {
        fill(row, { bdi: titleOf({ name, number: tournament }), ".detail": `${day.format(ended_at_ms)} · ${counted(entrants, "player")}` });
        onPress(part(row, "button"), () => openResults(club, tournament));
      },
    });
  }

  for (const [button, step, other] of /** @type {const} */ ([[earlier, -1, later], [later, 1, earlier]])) {
    onPress(button, async () => {
      await turnTo(number + step, 0);
      if (button.hidden) other.focus();
    });
  }
  onPress(newSeason, async () => {
    const closed = club.frame.season_info.number;
    if (confirm(`Close season ${closed}, and start the next from nothing? Its table stays readable.`)) await club.send({ type: "new_season" });
  });

  let known = "";
  club.onChange(({ season_info, season, next, tournament }) => {
    const latest = `${season_info.number} ${season_info.tournaments}`;
    if (latest !== known) [known, number, after] = [latest, season_info.number, 0];
    newSeason.hidden = !club.isOrganiser || season_info.tournaments === 0 || isUnderWay(tournament);
    if (number === season_info.number && after === 0) draw(season_info, season, next);
  });
}

/**
 * @param {HTMLElement} list
 * @param {SeasonRow[]} rows
 * @param {string | undefined} viewer
 * @param {Map<string, string>} colours The plot's, to which the rows are the key.
 */
export function drawSeasonRows(list, rows, viewer, colours) {
  drawList(list, rows, {
    template: "club-place",
    key: ({ player }) => player,
    draw(item, { player, rank, name, points: total, tournaments, wins }) {
      fill(item, { ".medal": String(rank), ".name": name, ".detail": joined([`played ${tournaments}`, wins > 0 && `won ${wins}`]) });
      fill(item, { ".ranked-by b": points(total), ".ranked-by small": pointsUnit(total) });
      item.dataset.rank = String(rank);
      item.classList.toggle("own", player === viewer);
      part(item, ".line-key").hidden = !colours.has(player);
      part(item, ".line-key").style.color = colours.get(player) ?? "";
    },
  });
}
