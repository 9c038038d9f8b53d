// Loads a game's module, markup and styles when they are first needed.

import { addStyles, addTemplates } from "../page/markup.js";
import { orRefuse } from "../page/notices.js";

/** @import { GameKind } from "../types/protocol.js" */
/** @import { GameView, Stage } from "./contract.js" */

/** @typedef {{ mount: (stage: Stage) => GameView<any> }} Game A table only ever gives a game its own frames. */

/**
 * Each game's folder also holds `view.css`, a `view.html` with its templates, and a `rules.html` with `GAME-rules`.
 * @type {Record<GameKind, () => Promise<Game>>}
 */
const MODULES = {
  blackjack: () => import("./blackjack/view.js"),
  duel: () => import("./duel/view.js"),
  "video-poker": () => import("./video-poker/view.js"),
  "cows-and-bulls": () => import("./cows-and-bulls/view.js"),
};

/** @type {Map<GameKind, Promise<Game>>} */
const loaded = new Map();

/** @param {GameKind} game */
export function loadGame(game) {
  const loading = loaded.get(game) ?? load(game);
  loaded.set(game, loading);
  return loading;
}

/** @param {GameKind} game */
async function load(game) {
  /** @param {string} name */
  const file = (name) => new URL(`${game}/${name}`, import.meta.url);
  const parts = Promise.all([MODULES[game](), addTemplates(file("view.html")), addStyles(file("view.css"))]);
  const [module] = await orRefuse(parts, game);
  return module;
}
