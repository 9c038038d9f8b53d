// Gives a seed where no bet can carry one, and has every update audited. The auditor is fetched with the first proof.

import { GAMES } from "../games/registry.js";
import { Refused } from "../link/refused.js";
import { freshSeed } from "../link/seed.js";
import { orRefuse, showRefusal, showUnlessOffline } from "../page/notices.js";
import { fill, part } from "../page/template.js";
import { ownSeat, watchForRestores } from "../table/facts.js";

/** @import { GameSightings } from "../games/contract.js" */
/** @import { Table } from "../table/table.js" */
/** @import { GameKind, PastRound, Request, Update } from "../types/protocol.js" */

/** @typedef {(past: PastRound, commit: string | null) => Promise<void>} CheckPast With the commit seen before it, if any. */

/** Only the first seeds count, so the rest of a crowd need not send any. */
const SEEDING_SEATS = 64;
const MOST_UNAUDITED = 50;

/**
 * @param {Table} table
 * @returns {{ audit: (update: Update, answered?: Request) => void, checkPast: CheckPast }} `audit` takes updates as
 *   they come, ahead of the dealing.
 */
export function mountFairness(table) {
  const mark = part(table.root, ".fairness");
  /** @type {[Update, Request | undefined][]} */
  const unaudited = [];
  /** @type {Promise<import("./mark.js").Mark> | undefined} */
  let loading;
  /** @type {string | null} */
  let seededCommit = null;
  const isNewlyRestored = watchForRestores();

  /** @param {GameKind} game */
  const auditInTurn = (game) => table.inTurn(() => {}).then(() => audit(game));

  /** @param {GameKind} game */
  async function audit(game) {
    loading ??= orRefuse(Promise.all([import("./mark.js"), GAMES[game].sightings()]), "the check")
      .then(([{ mountMark }, sightings]) => mountMark(table, /** @type {GameSightings} */ (sightings)));
    const loaded = await loading;
    for (const [update, answered] of unaudited.splice(0)) loaded.follow(update, answered);
    return loaded;
  }

  /**
   * @param {Update} update
   * @param {Request} [answered]
   */
  function follow(update, answered) {
    const { commit, game } = update.view;
    mark.onclick ??= () => auditInTurn(game).then(({ explain }) => table.signal.aborted || explain(), showRefusal);
    mark.hidden = commit === null;
    if (commit === null) return;
    // Such a table takes no seeds and sends no proofs. Its club's page checks them once the stage has ended.
    if (update.view.tournament?.duplicate) {
      if (!mark.dataset.finding) fill(mark, { span: "Same cards for all: proofs come after the stage" });
      return;
    }
    if (commit !== seededCommit && wantsSeed(update)) {
      seededCommit = commit;
      table.connection.ask({ type: "seed", seed: freshSeed() }, "update").catch((error) => {
        // The round may have begun meanwhile. It then goes without, and its check says so.
        if (!(error instanceof Refused)) throw error;
      });
    }
    const isNews = isNewlyRestored(update.view) || update.events.some(({ type }) => type === "proof");
    table.inTurn(() => {
      // The next deal does not wait for the download.
      if (unaudited.push([update, answered]) > MOST_UNAUDITED || isNews) audit(game).catch(showUnlessOffline);
    });
  }

  return {
    audit: follow,
    async checkPast(past, commit) {
      if (past.proof && !past.proof.played_at) (await auditInTurn(past.game)).followPast(past, commit);
    },
  };
}

/** @param {Update} update */
function wantsSeed({ view, you }) {
  if (you.seat === null || you.seat >= SEEDING_SEATS || view.phase === "playing") return false;
  if (view.game === "blackjack") return Boolean(ownSeat({ view, you })?.redeal);
  return view.game !== "video-poker" && !you.actions.includes("bet");
}
