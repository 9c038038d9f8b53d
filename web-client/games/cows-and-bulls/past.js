// Shows a finished match of Cows & Bulls, with the digits that everyone tried.

import { chips } from "../../page/amounts.js";
import { clone, fill, part } from "../../page/template.js";
import { drawBoard } from "./board.js";

/** @import { Past } from "../contract.js" */

const PLACES_SHOWN = 10;

/** @type {Past<"cows-and-bulls">["recount"]} */
export function recount({ secret, ranking, players }, viewer) {
  const row = clone("arena-past");
  const shown = ranking.filter(({ player }, index) => index < PLACES_SHOWN || player === viewer);
  const rest = players - shown.length;
  fill(row, { ".past-secret": `The secret was ${secret}.`, ".past-rest": rest > 0 ? `And ${chips(rest)} more.` : "" });
  drawBoard(part(row, ".places"), shown, { viewer });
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
