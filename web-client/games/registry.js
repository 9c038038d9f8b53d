// Loads a game's module, markup and styles when they are first needed.

import { Refused } from "../link/connection.js";
import { addStyles, addTemplates } from "../page/markup.js";

/** @import { GameKind } from "../types/protocol.js" */
/** @import { GameView, Stage } from "./contract.js" */

/** @typedef {{ mount: (stage: Stage) => GameView<any> }} Game A table only ever gives a game its own frames. */

/**
 * Each game's folder also holds `view.css`, and a `view.html` with its templates, `GAME-rules` among them.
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

/**
 * Turns a failure to load into something to tell the player.
 * @template T
 * @param {Promise<T>} loading
 * @param {string} what
 */
export async function orRefuse(loading, what) {
  try {
    return await loading;
  } catch (error) {
    reportError(error);
    throw new Refused("unavailable", `Could not load ${what}. Reload the page to try again.`);
  }
}
