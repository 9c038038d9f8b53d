// Loads a game's module, markup and styles when they are first needed.

import { Refused } from "../link/connection.js";
import { addStyles, addTemplates } from "../page/markup.js";

/** @import { Connection } from "../link/connection.js" */
/** @import { Advice, Event, GameKind, PastRound, Request, Rules, Update } from "../types/protocol.js" */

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
 * @property {() => Promise<{ mountOdds: (panel: HTMLElement, connection: Connection) => OddsView }>} loadOdds
 */

/**
 * A game's charts.
 * @typedef {object} OddsView
 * @property {(update: Update) => void} follow
 * @property {(advice: Advice) => void} advise May come after the table has moved on.
 * @property {(isWithheld: boolean) => void} withhold Wipes and hides all that came from advice, or makes room for it.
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
