// Remembers how far this browser has seen a table, through reloads and closed tabs, and has whatever it missed told.

import { remembered } from "../page/memory.js";
import { orRefuse, showUnlessOffline } from "../page/notices.js";
import { endsRound, hasBet, ownSeat } from "./facts.js";

/** @import { Update } from "../types/protocol.js" */
/** @import { CheckPast } from "../fairness/fairness.js" */
/** @import { Scene, Table, Widget } from "./table.js" */

/**
 * @typedef {object} Seen
 * @property {string} player
 * @property {boolean} isSeated
 * @property {number} finished The last round that had ended.
 * @property {string | null} commit The next round's.
 * @property {boolean} [mayShuffle] A test could still begin with a shuffle, which replaces that commit.
 * @property {string} terms A commit stands for as long as these do.
 * @property {number} timeOuts The player's own, in the round in play.
 */

const TABLES_KEPT = 10;
const DECK = 52;

const memory = remembered("localStorage", "seen");
/** @returns {[string, Seen][]} By table, the latest last. */
const stored = () => JSON.parse(memory.get() ?? "[]");

/**
 * @param {string} code
 * @param {Seen} [seen] Without it, the table is forgotten.
 */
function store(code, seen) {
  const others = stored().filter(([its]) => its !== code);
  const text = JSON.stringify((seen ? [...others, [code, seen]] : others).slice(-TABLES_KEPT));
  if (text !== memory.get()) memory.set(text);
}

/**
 * @param {Table} table
 * @param {CheckPast} checkPast
 * @returns {Widget}
 */
export function mountMissed(table, checkPast) {
  const { code, connection, signal } = table;
  let seen = new Map(stored()).get(code);
  /** @type {Seen | undefined} Where an absence began, until it has been told. */
  let untold;
  /** @type {Scene | undefined} */
  let latest;
  let telling = Promise.resolve();

  /**
   * @param {Seen} now
   * @param {Scene} scene
   */
  async function tell(now, { update, game }) {
    if (!untold) return;
    // Another tab may have shown the table since.
    const then = stored().find(([its, { player }]) => its === code && player === now.player)?.[1] ?? untold;
    if (now.finished > then.finished || now.timeOuts > then.timeOuts) {
      const { tellMissed } = await orRefuse(import("./recap.js"), "what you missed");
      if (!signal.aborted) await tellMissed(table, game, checkPast, then, now, update);
    }
    untold = undefined;
    if (!signal.aborted) store(code, seen);
  }

  /** @param {Seen} [now] */
  function tellIfLooking(now = seen) {
    const scene = latest;
    if (now && scene && !document.hidden) telling = telling.then(() => tell(now, scene)).catch(showUnlessOffline);
  }

  // A phone that is locked often keeps its socket, so the page hears what its player does not.
  document.addEventListener("visibilitychange", () => tellIfLooking(), { signal });
  connection.on("left", signal, () => store(code));

  return (scene) => {
    const { update, about, isDealing } = scene;
    if (isDealing) return;
    const { view, you, events } = update;
    const isInRound = !["betting", "waiting", "over"].includes(view.phase);
    const before = seen;
    latest = scene;
    seen = {
      player: connection.me?.player ?? before?.player ?? "",
      isSeated: you.seat !== null,
      finished: view.round - Number(isInRound),
      commit: view.commit,
      mayShuffle: isPartDealt(scene) && !isInRound && !hasBet(update),
      terms: JSON.stringify([about.rules, view.restored]),
      timeOuts: isInRound ? timeOuts(update) : 0,
    };
    if (before?.player !== seen.player) {
      untold = undefined;
    } else if (update.rules || update.skipped || document.hidden) {
      untold ??= before;
      // A round that ends in this very update is not missed.
      tellIfLooking({ ...seen, finished: seen.finished - Number(!isInRound && events.some(endsRound)) });
    }
    if (!untold) store(code, seen);
  };
}

/** @param {Scene} scene */
function isPartDealt({ update: { view }, about: { rules } }) {
  return view.game === "blackjack" && rules.advice && "decks" in rules && view.cards_left < DECK * rules.decks;
}

/** @param {Update} update */
function timeOuts({ view, you }) {
  if (view.game !== "cows-and-bulls") return Number(Boolean(you.timed_out));
  const own = ownSeat({ view, you });
  return own ? view.first_turn - 1 + own.clues.length - own.guesses : 0;
}
