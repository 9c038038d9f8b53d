// Reads the rounds that a player missed from the history, says how they went, and has their proofs checked.

import { orRefuse, showRecap } from "../page/notices.js";
import { clone, part } from "../page/template.js";
import { capitalised } from "../page/words.js";
import { addLines } from "./feed.js";
import { roundsText, totalsText } from "./recap-wording.js";

/** @import { CheckPast } from "../fairness/fairness.js" */
/** @import { GameView } from "../games/contract.js" */
/** @import { PastRound, Update } from "../types/protocol.js" */
/** @import { Seen } from "./missed.js" */
/** @import { Table } from "./table.js" */

const ROUNDS_A_PAGE = 20;
const MOST_READ = 200;
/** Of more, the notice gives the sum, and the log each. */
const MOST_LISTED = 2;

/**
 * @param {Table} table
 * @param {GameView} game
 * @param {CheckPast} checkPast
 * @param {Seen} then
 * @param {Seen} now
 * @param {Update} update The first after the gap.
 */
export async function tellMissed(table, game, checkPast, then, now, update) {
  const missed = now.finished - then.finished;
  const isPlayer = then.isSeated || now.isSeated;
  const { own, isCutShort } = isPlayer ? await readOwnRounds(table, then, now) : { own: [], isCutShort: false };
  const { recap, timedOut, matchResult } = await orRefuse(game.loadPast(), "what you missed");
  if (table.signal.aborted) return;

  const each = own.map((past) => `${capitalised(game.traits.round)} ${past.round}: ${recap(past, now.player, update)}`);
  const timeOuts = now.timeOuts - (missed > 0 ? 0 : then.timeOuts);
  const rest = [
    own.length === 0 && missed > 0 && `You missed ${roundsText(missed, game.traits)}.`,
    isCutShort && "History has the rest.",
    own.length > 0 && matchResult?.(update),
    timeOuts > 0 && (timedOut?.(update, timeOuts) || "You timed out."),
  ].flatMap((text) => text || []);
  const lines = [...each, ...rest].map((textContent) => Object.assign(clone("line"), { textContent }));
  addLines(part(table.root, "#log-panel .feed"), lines);
  const listed = own.length > MOST_LISTED ? [totalsText(own, now.player, game.traits)] : each;
  if (isPlayer) showRecap([...listed, ...rest].join(" "), table.signal);

  const commit = then.terms === now.terms ? then.commit : null;
  for (const past of own) {
    const isReplaced = then.mayShuffle && isFromWholeShoe(past);
    await checkPast(past, past.round === then.finished + 1 && !isReplaced ? commit : null);
  }
}

/** @param {PastRound} past */
function isFromWholeShoe({ proof }) {
  return Boolean(proof && "shoe" in proof && [...proof.shoe].every((copies) => Number(copies) === proof.decks));
}

/**
 * Oldest first. It stops at a page that has none, since the table may have played on for hours.
 * @param {Table} table
 * @param {Seen} then
 * @param {Seen} now
 */
async function readOwnRounds(table, then, now) {
  /** @param {PastRound} past */
  const isOwn = (past) =>
    past.seats.some(({ player }) => player === now.player) ||
    // The history of a crowded arena lists only its leaders.
    ("players" in past && past.players > past.seats.length && then.isSeated && past.round === then.finished + 1);
  /** @type {PastRound[]} */
  const own = [];
  for (let after = then.finished; after < now.finished; after += ROUNDS_A_PAGE) {
    if (after - then.finished >= MOST_READ) return { own, isCutShort: true };
    const found = (await readRounds(table, after, Math.min(after + ROUNDS_A_PAGE, now.finished))).filter(isOwn);
    if (found.length === 0) break;
    own.push(...found);
  }
  return { own, isCutShort: false };
}

/**
 * @param {Table} table
 * @param {number} after
 * @param {number} last
 */
async function readRounds({ connection }, after, last) {
  /** @type {PastRound[]} */
  const found = [];
  for (let before = last + 1; before > after + 1; ) {
    const { rounds, next } = await connection.ask({ type: "history", before, limit: before - after - 1 }, "history");
    found.push(...rounds.filter(({ round }) => round > after));
    before = next ?? 0;
  }
  return found.reverse();
}
