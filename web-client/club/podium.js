// Draws the podium of a finished tournament. Those who tie share a step.

import { chips, counted, percent } from "../page/amounts.js";
import { needMarkup } from "../page/markup.js";
import { clone, drawList, fill, part } from "../page/template.js";
import { fullDay, isolated, joined, ordinal, points, pointsUnit, titleOf, winnersText } from "./wording.js";

/** @import { RankingRow, TournamentSummary } from "../types/protocol.js" */
/** @typedef {Pick<TournamentSummary, "name" | "number" | "format" | "entrants"> & { ended_at_ms?: number }} Finished */

needMarkup(import.meta.url, "podium.css");

const STEPS = [1, 2, 3];
const MOST_ON_A_STEP = 4;
const CONFETTI = 36;

/**
 * @param {HTMLElement} place
 * @param {string} clubName
 * @param {Finished} tournament
 * @param {RankingRow[]} ranking Its first page.
 */
export function drawPodium(place, clubName, tournament, ranking) {
  if (!place.firstChild) place.append(emptyPodium());
  const { ended_at_ms, entrants } = tournament;
  fill(place, {
    ".podium-club": clubName,
    h2: winnersText(ranking),
    ".occasion": joined([isolated(titleOf(tournament)), counted(entrants, "player"), ended_at_ms !== undefined && fullDay.format(ended_at_ms)].map(unbroken)),
  });
  const steps = STEPS.map((rank) => ranking.filter((row) => row.rank === rank)).filter((rows) => rows.length > 0);
  drawList(part(place, ".podium-steps"), steps, {
    template: "podium-step",
    key: ([first]) => `${tournament.number} ${first?.rank}`,
    draw(step, rows) {
      const first = /** @type {RankingRow} */ (rows[0]);
      const named = rows.slice(0, rows.length > MOST_ON_A_STEP ? MOST_ON_A_STEP - 1 : undefined);
      // A tie may go on past the end of the page.
      const isCutShort = rows.at(-1) === ranking.at(-1) && ranking.length < entrants;
      const rest = isCutShort ? "and others" : `and ${chips(rows.length - named.length)} more`;
      const isAccuracyShared = first.accuracy != null && rows.every(({ accuracy }) => accuracy === first.accuracy);
      step.dataset.rank = String(first.rank);
      step.classList.toggle("shared", rows.length > 1);
      fill(step, {
        ".others": named.length < rows.length ? rest : "",
        ".block b": ordinal(first.rank),
        ".block span": tournament.format === "knockout" ? reachedText(first) : `${points(first.points)} ${pointsUnit(first.points)}`,
        ".block small": isAccuracyShared ? `${percent(first.accuracy ?? 0, 0)} accurate` : "",
      });
      drawList(part(step, "ul"), named, { template: "podium-name", key: ({ player }) => player, draw: (item, { name }) => fill(item, { bdi: name }) });
    },
  });
}

/** @param {RankingRow} row In a knockout. */
function reachedText({ rank, stage }) {
  return rank === 1 ? "Champion" : `Reached stage ${stage?.stage ?? 1}`;
}

/** @param {string | false} fact */
function unbroken(fact) {
  return fact && fact.replace(/(\d) | (?=\d)/g, "$1\u00a0");
}

function emptyPodium() {
  const podium = clone("podium");
  for (let index = 0; index < CONFETTI; index++) {
    const piece = part(podium, ".confetti").appendChild(clone("confetti-piece"));
    // Multiples of irrational numbers spread evenly, and every device shows the same picture.
    for (const [name, step] of Object.entries({ across: 0.618034, down: 0.414214, turn: 0.732051 })) {
      piece.style.setProperty(`--${name}`, ((index * step) % 1).toFixed(3));
    }
  }
  return podium;
}
