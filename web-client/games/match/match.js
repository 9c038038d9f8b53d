// What every game that is played as matches shows before one and after it.

import { needMarkup } from "../../page/markup.js";
import { clone, fill } from "../../page/template.js";
import { listed } from "../../page/words.js";
import { waiting, yours } from "../status.js";
import { mountStarting } from "./starting.js";
import { mountWaiting } from "./waiting.js";

/** @import { About } from "../../table/table.js" */
/** @import { GameKind } from "../../types/protocol.js" */
/** @import { Stage, Styles, UpdateOf } from "../contract.js" */
/** @typedef {UpdateOf<GameKind>} Update */

needMarkup(import.meta.url, "match.html", "match.css");

/**
 * @param {Stage} stage
 * @param {Styles} styles
 */
export function mountMatch(stage, styles) {
  const drawWaiting = mountWaiting(stage, styles);
  const drawStarting = mountStarting(stage);
  const result = clone("match-result");
  stage.felt.append(result);

  return {
    /** On show once the match is over. The game fills its `.places`. */
    result,
    /**
     * @param {Update} update
     * @param {About} about
     * @param {{ player: string, name: string }[]} winners
     */
    draw(update, about, winners) {
      const isOver = update.view.phase === "over";
      stage.felt.dataset.phase = update.view.phase;
      drawWaiting(update, about);
      drawStarting(update);
      if (isOver && result.hidden) stage.felt.scrollTop = 0;
      result.hidden = !isOver;
      const headline = winnersText(winners, stage.connection.me?.player);
      fill(result, { ".headline": update.view.tournament ? `${headline.replace(/!$/, "")} at this table` : headline });
    },
  };
}

/**
 * @param {{ player: string, name: string }[]} winners
 * @param {string} [viewer]
 */
function winnersText(winners, viewer) {
  const [first, second] = winners;
  if (!first) return "Nobody wins";
  if (second) return `${listed(winners.map(({ player, name }) => (player === viewer ? "You" : name)))} share the win`;
  return first.player === viewer ? "You win!" : `${first.name} wins`;
}

/**
 * What the table waits for, unless a match is under way.
 * @param {Update} update
 */
export function betweenMatches({ view, you }) {
  if (view.tournament && view.phase === "waiting") return waiting(view.tournament.paused ? "Paused" : "Waiting for everyone to come");
  if (view.tournament && view.phase === "over") return waiting("This table has finished");
  if (view.phase === "waiting") {
    if (view.host_starts && !you.host) return waiting("The host starts the match");
    if (view.host_starts && you.may_start) return waiting("Start when all are in");
    if (view.free_seats === 0 && !view.host_starts) return waiting("Waiting for an absent player");
    return waiting(you.may_start ? "Start now, or wait for more" : "Waiting for players");
  }
  if (view.phase !== "over") return undefined;
  if (you.actions.includes("again")) return yours("The match is over");
  if (you.seat === null || (view.host_starts && you.host)) return waiting("The match is over");
  if (view.host_starts) return waiting("Waiting for the host");
  const [awaited, another] = view.seats.filter((seat) => seat.away || !seat.rematch);
  if (!awaited || another) return waiting("Waiting for the others");
  return waiting(awaited.away ? `${awaited.name} is away` : `Waiting for ${awaited.name}`);
}
