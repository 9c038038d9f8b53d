// Shows what the auditor finds: a quiet mark, or a warning that stays.

import { mountCopying } from "../link/sharing.js";
import { openDialog } from "../page/dialog.js";
import { addTemplates } from "../page/markup.js";
import { fill, part } from "../page/template.js";
import { Auditor } from "./auditor.js";

/** @import { Table } from "../table/table.js" */
/** @import { Request, Update } from "../types/protocol.js" */
/** @import { Finding } from "./auditor.js" */
/** @typedef {ReturnType<typeof mountMark>} Mark */

await addTemplates(new URL("mark.html", import.meta.url));

/** @param {Table} table */
export function mountMark({ root, code }) {
  const mark = part(root, ".fairness");
  const auditor = new Auditor();
  /** @type {Finding | undefined} The latest, or else the first that failed: no later round makes up for that. */
  let shown;

  return {
    /**
     * @param {Update} update
     * @param {Request} [answered]
     */
    async follow(update, answered) {
      const finding = await auditor.follow(update, answered);
      if (!finding || shown?.fault) return;
      shown = finding;
      if (!crypto.subtle) return;
      mark.dataset.finding = finding.fault ? "forged" : "fair";
      fill(mark, { span: finding.fault ? "See the proof" : `Round ${finding.proof.round} checked: dealt fairly` });
      if (finding.fault) fill(root, { ".forgery": `Warning: ${verdictText(finding)}` });
    },

    explain() {
      const dialog = openDialog("fairness-dialog");
      part(dialog, ".unchecked").hidden = Boolean(crypto.subtle);
      part(dialog, ".proof-place").hidden = !shown;
      part(dialog, ".checks").hidden = !shown || !crypto.subtle || Boolean(shown.fault);
      Object.assign(part(dialog, "a"), { href: `t/${code}/proofs.jsonl`, download: `${code}-proofs.jsonl` });
      if (!shown) return;
      fill(dialog, { ".finding": crypto.subtle ? verdictText(shown) : `This is the proof of round ${shown.proof.round}.` });
      for (const [check, isKnown] of Object.entries(shown.known)) {
        part(dialog, `.${check}-known`).hidden = !isKnown;
        part(dialog, `.${check}-unknown`).hidden = isKnown || (check === "shoe" && "secret" in shown.proof);
      }
      mountCopying(part(dialog, ".proof-place"), JSON.stringify(shown.proof));
    },
  };
}

/** @param {Finding} finding */
function verdictText({ proof, fault }) {
  return `Round ${proof.round} was ${fault ? `not dealt as promised: ${fault}` : "dealt as promised"}.`;
}
