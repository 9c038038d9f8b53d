// Lists the games, and names them.

import { capitalised } from "../page/words.js";

/** @import { GameKind } from "../types/protocol.js" */
/** @import { Entry } from "./contract.js" */

/**
 * In the lobby's order. Each game's folder also holds `view.css`, a `view.html` with its templates, and a `rules.html`
 * with `GAME-rules`. Its picture is the symbol `GAME` in `lobby/pictures.svg`.
 * @type {{ [G in GameKind]: Entry<G> }}
 */
export const GAMES = {
  blackjack: {
    name: "blackjack",
    cloth: "var(--felt)",
    roundEnd: "settled",
    view: () => import("./blackjack/view.js"),
    sightings: () => import("./blackjack/sightings.js"),
  },
  duel: {
    name: "duel",
    gist: "Head to head",
    cloth: "#7d2231",
    roundEnd: "showdown",
    view: () => import("./duel/view.js"),
    sightings: () => import("./duel/sightings.js"),
  },
  "video-poker": {
    name: "video poker",
    gist: "Hold and draw",
    cloth: "#2238a0",
    roundEnd: "poker_drawn",
    view: () => import("./video-poker/view.js"),
    sightings: () => import("./video-poker/sightings.js"),
  },
  "cows-and-bulls": {
    name: "Cows & Bulls",
    gist: "Crack a code",
    cloth: "#1b6272",
    roundEnd: "match_over",
    view: () => import("./cows-and-bulls/view.js"),
    sightings: () => import("./cows-and-bulls/sightings.js"),
  },
};

/** @param {string} preset A game's only preset is called as the game is. */
export function presetName(preset) {
  return Object.entries(GAMES).find(([game]) => game === preset)?.[1].name ?? preset.replaceAll("-", " ").replace("european", "European");
}

/**
 * Names the game too, where the preset's name does not.
 * @param {{ game: string, preset: string }} table
 */
export function fullName({ game, preset }) {
  return capitalised(game === preset ? presetName(preset) : `${presetName(game)}, ${presetName(preset)}`);
}
