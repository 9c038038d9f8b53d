// Cows & Bulls, as the table screen sees it.

import { onPress } from "../../page/actions.js";
import { chips } from "../../page/amounts.js";
import { clone, fill, part } from "../../page/template.js";
import { isFullHost, ownSeat } from "../../table/facts.js";
import { betweenMatches, mountMatch } from "../match/match.js";
import { mountSqueeze } from "../squeeze.js";
import { waiting, yours } from "../status.js";
import { drawBoard, entries } from "./board.js";
import { LENGTH, clueText, drawDigits } from "./clues.js";
import { openEveryone } from "./everyone.js";
import { FEW, mountHunt } from "./hunt.js";
import { mountProjector } from "./projector.js";
import { mountReview, reviewsOf } from "./review.js";

/** @import { ArenaRules } from "../../types/protocol.js" */
/** @import { GameView, Stage, Traits, UpdateOf } from "../contract.js" */
/** @typedef {UpdateOf<"cows-and-bulls">} Update */

/** @type {Traits} */
const TRAITS = {
  round: "match",
  rounds: "matches",
  isForPoints: true,
  stack: "secrets",
  keepsShoe: false,
  isGraded: false,
  styles: {
    basic: { name: "Basic (easy)", summary: "Goes by its latest clues, and forgets the rest." },
    perfect: { name: "Perfect (strong)", summary: "Picks the guess that narrows the search most." },
  },
};

/**
 * @param {Stage} stage
 * @returns {GameView<"cows-and-bulls", ArenaRules>}
 */
export function mount(stage) {
  const match = mountMatch(stage, TRAITS.styles);
  const secret = clone("arena-secret");
  part(match.result, ".headline").after(secret);
  const drawHunt = mountHunt(stage);
  const drawReview = mountReview(stage);
  const projector = mountProjector(stage);
  // After a match, or below the next, the ranking and the review are there to be scrolled through.
  const squeeze = mountSqueeze(stage, () => {
    return stage.felt.dataset.phase === "waiting" ? [stage.felt] : [...stage.felt.querySelectorAll(".hunt, .mine, .guesses")];
  });
  const tools = clone("arena-tools");
  part(stage.root, ".status-tools").append(tools);
  onPress(part(tools, ".show-everyone"), () => openEveryone(stage));
  onPress(part(tools, ".show-projector"), projector.open);

  return {
    traits: TRAITS,
    status,
    narrate,
    loadPast: () => import("./past.js"),
    silence,
    draw(update, about) {
      const { view, you } = update;
      const ranking = view.phase === "over" ? entries(update) : [];
      match.draw(update, about, ranking.slice(0, 1).filter(({ found }) => found));
      drawDigits(part(secret, ".digits"), [...(view.secret ?? "")]);
      const rank = ownSeat(update)?.rank;
      fill(secret, { ".own-place": rank && ranking.length > FEW ? `You are number ${chips(rank)}.` : "" });
      const reviews = isFullHost(you) ? reviewsOf({ table: stage, isHost: true }, view.round) : undefined;
      drawBoard(part(match.result, ".places"), ranking, { viewer: stage.connection.me?.player, reviews });
      part(tools, ".show-everyone").hidden = view.seats.length === view.players && view.first_turn === 1;
      part(tools, ".show-projector").hidden = you.seat !== null || Boolean(stage.inClub || view.tournament);
      drawHunt(update, about.rules);
      drawReview(update);
      squeeze();
      projector.draw(update, about.invite);
    },
  };
}

/** @param {Update} update */
function hasFoundEarly(update) {
  return update.view.phase === "playing" && Boolean(ownSeat(update)?.found);
}

/** @param {Update} update */
function silence(update) {
  if (hasFoundEarly(update)) return "You know the secret, so you cannot chat or change your name until the match ends.";
  const { view, you } = update;
  return view.phase === "playing" && you.seat === null && !you.host ? "Watchers cannot chat until the match ends." : "";
}

/** @param {Update} update */
function status(update) {
  const between = betweenMatches(update);
  if (between) return between;
  if (update.you.actions.includes("guess")) return yours("Your guess");
  if (hasFoundEarly(update)) return waiting("You found it! Others play on");
  return waiting(update.you.seat === null ? "Waiting for guesses" : "Waiting for the others");
}

/** @type {GameView<"cows-and-bulls">["narrate"]} */
function narrate(event, who, { view, you }) {
  switch (event.type) {
    case "turn":
      return `Turn ${event.turn} of ${view.turn_limit}`;
    case "clue":
      if (event.bulls === LENGTH) return `${who(event.seat)} found the secret!`;
      return event.seat === you.seat || view.players <= FEW ? `${who(event.seat)} got ${clueText(event)}.` : undefined;
    case "match_over": {
      const [winner] = event.winners;
      const result = winner === undefined ? "The match is over." : `${who(winner)} won the match.`;
      return view.secret ? `${result} The secret was ${view.secret}.` : result;
    }
    default:
      return undefined;
  }
}
