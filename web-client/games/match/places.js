// Draws players in order, with how each has done.

import { drawList, fill } from "../../page/template.js";

/**
 * @typedef {object} Place
 * @property {string} player
 * @property {string} name
 * @property {string} score
 * @property {number | null} [rank]
 * @property {string} [badge]
 * @property {boolean} isOwn
 * @property {boolean} hasWon
 */

/**
 * @template {Place} P
 * @param {HTMLElement} list
 * @param {P[]} places
 * @param {(row: HTMLElement, place: P) => void} [drawMore] Adds what is the game's own.
 */
export function drawPlaces(list, places, drawMore) {
  drawList(list, places, {
    template: "match-place",
    key: ({ player }) => player,
    draw(row, place) {
      const { rank, name, badge = "", score, isOwn, hasWon } = place;
      fill(row, { ".rank": String(rank ?? ""), ".name": name, ".badge": badge, ".score": score });
      row.classList.toggle("own", isOwn);
      row.classList.toggle("winner", hasWon);
      drawMore?.(row, place);
    },
  });
}
