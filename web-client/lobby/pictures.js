// Shows which game something is about, by the game's picture.

import { GAMES } from "../games/registry.js";

/** @import { GameKind } from "../types/protocol.js" */

/**
 * @param {HTMLElement} place Has an `<svg><use>`, and takes on the colour of the game's cloth.
 * @param {GameKind} game
 */
export function drawPicture(place, game) {
  if (place.dataset.cloth === game) return;
  place.dataset.cloth = game;
  place.style.setProperty("--cloth", GAMES[game].cloth);
  place.querySelector("use")?.setAttribute("href", `assets/lobby/pictures.svg#${game}`);
}
