// Shows a finished match of Cows & Bulls, with the digits that everyone tried.

import { onPress } from "../../page/actions.js";
import { chips, counted } from "../../page/amounts.js";
import { clone, fill, part } from "../../page/template.js";
import { listed } from "../../page/words.js";
import { ownSeat } from "../../table/facts.js";
import { drawBoard } from "./board.js";
import { reviewsOf } from "./review.js";

/** @import { Past } from "../contract.js" */

const PLACES_SHOWN = 10;

/** @type {Past<"cows-and-bulls">["recount"]} */
export function recount({ round, secret, ranking, players }, viewer, reader) {
  const row = clone("arena-past");
  const shown = ranking.filter(({ player }, index) => index < PLACES_SHOWN || player === viewer);
  const rest = players - shown.length;
  fill(row, { ".past-secret": `The secret was ${secret}.`, ".past-rest": rest > 0 ? `And ${chips(rest)} more.` : "" });
  const reviews = reader && reviewsOf(reader, round);
  drawBoard(part(row, ".places"), shown, { viewer, reviews });
  // The server lists only the leaders of a crowd, so the viewer may have played and be missing.
  if (reviews && viewer && ranking.length < players && !shown.some(({ player }) => player === viewer) && !reader.isHost) {
    const button = Object.assign(clone("arena-review-button"), { textContent: "Your review" });
    onPress(button, () => reviews.open(viewer));
    row.append(button);
  }
  return [row];
}

/** @type {Past<"cows-and-bulls">["replay"]} */
export function replay(past) {
  const turns = Array.from({ length: past.turns }, (_, index) => ({
    caption: `Turn ${index + 1}`,
    draw() {
      const row = clone("arena-past");
      const soFar = past.ranking.slice(0, PLACES_SHOWN).map((place) => {
        return { ...place, rank: undefined, found: false, clues: place.clues.slice(0, index + 1) };
      });
      drawBoard(part(row, ".places"), soFar);
      return [row];
    },
  }));
  return [...turns, { caption: "The result", draw: () => recount(past) }];
}

/** @type {Past<"cows-and-bulls">["recap"]} */
export function recap({ round, ranking, players, secret }, viewer, update) {
  const onShow = update.view.round === round ? ownSeat(update) : undefined;
  const own = ranking.find(({ player }) => player === viewer) ?? onShow;
  if (!own?.rank) return `The secret was ${secret}.`;
  const missed = own.clues.filter((clue) => clue === null).length;
  const parts = [
    missed > 0 && `missed ${counted(missed, "turn")}`,
    own.found && "found the secret",
    `came ${ordinal(own.rank)} of ${chips(players)}`,
  ];
  return `You ${listed(parts.flatMap((text) => text || []))}. The secret was ${secret}.`;
}

/** @type {Required<Past<"cows-and-bulls">>["timedOut"]} */
export function timedOut(_update, timeOuts) {
  return `You missed ${counted(timeOuts, "turn")}.`;
}

/** @param {number} rank */
function ordinal(rank) {
  /** @type {Record<string, string>} */
  const endings = { one: "st", two: "nd", few: "rd" };
  return chips(rank) + (endings[new Intl.PluralRules("en", { type: "ordinal" }).select(rank)] ?? "th");
}
