// Loads a game's module, markup and styles when they are first needed.

import { addStyles, addTemplates } from "../page/markup.js";
import { orRefuse } from "../page/notices.js";
import { GAMES } from "./registry.js";

/** @import { GameKind } from "../types/protocol.js" */
/** @import { Game } from "./contract.js" */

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
  const parts = Promise.all([GAMES[game].view(), addTemplates(file("view.html")), addStyles(file("view.css"))]);
  const [module] = await orRefuse(parts, game);
  return module;
}
