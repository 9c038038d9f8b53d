// Shows what the auditor finds: a quiet mark, or a warning that stays.

import { mountCopying } from "../link/sharing.js";
import { openDialog } from "../page/dialog.js";
import { needMarkup } from "../page/markup.js";
import { fill, part } from "../page/template.js";
import { watchForRestores } from "../table/facts.js";
import { Auditor } from "./auditor.js";

/** @import { GameSightings } from "../games/contract.js" */
/** @import { Table } from "../table/table.js" */
/** @import { PastRound, Request, Restore, Update } from "../types/protocol.js" */
/** @import { Finding } from "./auditor.js" */
/** @typedef {ReturnType<typeof mountMark>} Mark */

needMarkup(import.meta.url, "mark.html");

/**
 * @param {Table} table
 * @param {GameSightings} game
 */
export function mountMark({ root, code }, game) {
  const mark = part(root, ".fairness");
  const auditor = new Auditor(game);
  /** @type {Finding | undefined} The latest, or else the first that failed: no later round makes up for that. */
  let shown;
  /** @type {Restore | null | undefined} */
  let restored;
  const isNewlyRestored = watchForRestores();

  /** @param {Finding | undefined} finding */
  function show(finding) {
    if (!finding || shown?.fault) return;
    shown = finding;
    drawFinding(root, finding);
  }

  return {
    /**
     * @param {Update} update
     * @param {Request} [answered]
     */
    follow(update, answered) {
      restored = update.view.restored;
      // A warning stays, or a dishonest server could be rid of it by claiming a restore.
      if (isNewlyRestored(update.view) && restored && !shown?.fault) {
        if (shown && shown.proof.round >= restored.from_round) shown = undefined;
        delete mark.dataset.finding;
        fill(mark, { span: "Fair dealing: restored from a backup" });
      }
      show(auditor.follow(update, answered));
    },

    /**
     * @param {PastRound} past
     * @param {string | null} commit
     */
    followPast(past, commit) {
      const finding = past.proof && auditor.judgeMissed(code, past, past.proof, commit);
      if (finding && (finding.fault || past.round > (shown?.proof.round ?? 0))) show(finding);
    },

    explain: () => explainFinding(code, shown, restored),
  };
}

/**
 * @param {HTMLElement} root Has a `.fairness` mark and a `.forgery` line.
 * @param {Finding} finding
 * @param {string} [checked] What it vouches for, if that is more than its own round.
 */
export function drawFinding(root, finding, checked = `Round ${finding.proof.round}`) {
  const mark = part(root, ".fairness");
  mark.dataset.finding = finding.fault ? "forged" : "fair";
  fill(mark, { span: finding.fault ? "See the proof" : `${checked} checked: dealt fairly` });
  if (finding.fault) fill(root, { ".forgery": `Warning: ${verdictText(finding)}` });
}

/**
 * Opens the dialog behind the mark.
 * @param {string} code The table's.
 * @param {Finding | undefined} shown
 * @param {Restore | null} [restored]
 */
export function explainFinding(code, shown, restored) {
  const dialog = openDialog("fairness-dialog");
  part(dialog, ".proof-place").hidden = !shown;
  part(dialog, ".checks").hidden = !shown || Boolean(shown.fault);
  Object.assign(part(dialog, "a"), { href: `t/${code}/proofs.jsonl`, download: `${code}-proofs.jsonl` });
  part(dialog, ".restored").hidden = !restored;
  if (restored) fill(dialog, { ".restored": restoredText(restored), ".finding": "This page has checked no round since." });
  if (!shown) return dialog;
  fill(dialog, { ".finding": verdictText(shown) });
  for (const [check, isKnown] of Object.entries(shown.known)) {
    part(dialog, `.${check}-known`).hidden = !isKnown;
    part(dialog, `.${check}-unknown`).hidden = isKnown || (check === "shoe" && "secret" in shown.proof);
  }
  mountCopying(part(dialog, ".proof-place"), JSON.stringify(shown.proof));
  return dialog;
}

/** @param {Finding} finding */
function verdictText({ proof, fault }) {
  return `Round ${proof.round} was ${fault ? `not dealt as promised: ${fault}` : "dealt as promised"}.`;
}

/** @param {Restore} restore */
function restoredText({ at_ms, from_round }) {
  const when = new Date(at_ms).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return `This table was restored from a backup on ${when}, which replaced its commit.
    Commits and proofs that were shown before then, from round ${from_round} on, no longer stand.`;
}
