// Loads a game's module, markup and styles when they are first needed.

import { Refused } from "../link/connection.js";

/** @import { Event, GameKind, PastRound, Request, Rules, Update } from "../types/protocol.js" */

/**
 * What the table screen lends to a game.
 * @typedef {object} Stage
 * @property {HTMLElement} felt
 * @property {HTMLElement} controls
 * @property {(command: Request) => Promise<unknown>} move Sends a move in answer to the prompt on show.
 */

/**
 * A game on show.
 * @typedef {object} GameView
 * @property {(update: Update, rules: Rules) => void} draw
 * @property {(update: Update) => Status} status
 * @property {(event: Event, who: (seat: number) => string) => string | undefined} narrate A line for the log.
 * @property {(round: PastRound, viewer?: string) => HTMLElement[]} recount List items for the history.
 */

/** @typedef {{ text: string, yours: boolean }} Status What the table waits for, and whether that is the viewer. */
/** @typedef {{ mount: (stage: Stage) => GameView }} Game */

/**
 * Each game's folder also holds `view.css`, and a `view.html` with its templates, `GAME-rules` among them.
 * @type {Record<GameKind, () => Promise<Game>>}
 */
const MODULES = {
  blackjack: () => import("./blackjack/view.js"),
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
  const folder = new URL(`${game}/`, import.meta.url);
  try {
    const [module] = await Promise.all([MODULES[game](), addTemplates(folder), addStyles(folder)]);
    return module;
  } catch (error) {
    reportError(error);
    throw new Refused("unavailable", `Could not load ${game}. Reload the page to try again.`);
  }
}

/** @param {URL} folder */
async function addTemplates(folder) {
  const response = await fetch(new URL("view.html", folder));
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}.`);
  const markup = new DOMParser().parseFromString(await response.text(), "text/html");
  document.body.append(...markup.querySelectorAll("template"));
}

/** @param {URL} folder */
function addStyles(folder) {
  return new Promise((onload, onerror) => {
    const sheet = { rel: "stylesheet", href: new URL("view.css", folder).href, onload, onerror };
    document.head.append(Object.assign(document.createElement("link"), sheet));
  });
}
