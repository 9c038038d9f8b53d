// Shows a finished round of a duel, with every card face up.

import { clone } from "../../page/template.js";
import { pastSeatRows } from "../past-seats.js";
import { replayHands } from "../replay.js";
import { VERDICTS } from "./wording.js";

/** @import { Past } from "../contract.js" */

/** @type {Past<"duel">["recount"]} */
export function recount(round, viewer) {
  const verdict = Object.assign(clone("duel-past-verdict"), { textContent: VERDICTS[round.why] });
  return [verdict, ...pastSeatRows(round, viewer)];
}

/** @type {Past<"duel">["replay"]} */
export function replay({ seats, moves }) {
  return replayHands(seats, moves);
}
