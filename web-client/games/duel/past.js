// Shows a finished round of a duel, with every card face up.

import { clone } from "../../page/template.js";
import { resultText } from "../../table/recap-wording.js";
import { totalText } from "../hands.js";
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

/** @type {Past<"duel">["recap"]} */
export function recap(round, viewer) {
  return resultText(round, viewer, ({ hands }) => hands.map(totalText).join());
}

/** @type {Required<Past<"duel">>["timedOut"]} */
export function timedOut({ you: { total, soft = false } }) {
  return total == null ? "" : `You timed out on ${totalText({ total, soft })}.`;
}

/** @type {Required<Past<"duel">>["matchResult"]} */
export function matchResult({ view, you }) {
  if (view.phase !== "over") return "";
  return view.winners.some((seat) => seat === you.seat) ? "You won the match." : "The match is over.";
}
