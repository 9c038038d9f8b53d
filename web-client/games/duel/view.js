// The duel, as the table screen sees it.

import { clone } from "../../page/template.js";
import { mountBetForm } from "../bet-form.js";
import { betweenMatches, mountMatch } from "../match/match.js";
import { mountRanking } from "../match/ranking.js";
import { mountMoves } from "../moves.js";
import { mountSqueeze } from "../squeeze.js";
import { waiting, yours } from "../status.js";
import { beats } from "./beats.js";
import { narrate } from "./narration.js";
import { mountPot } from "./pot.js";
import { mountPlayers } from "./seats.js";

/** @import { DuelRules } from "../../types/protocol.js" */
/** @import { GameView, Stage, Traits, UpdateOf } from "../contract.js" */
/** @typedef {UpdateOf<"duel">} Update */

/** @type {Traits} */
const TRAITS = {
  round: "round",
  stack: "cards",
  keepsShoe: false,
  isGraded: false,
  drawsMatches: true,
  styles: {
    basic: { name: "Basic (easy)", summary: "Draws to 17, whatever the others show." },
    perfect: { name: "Perfect (strong)", summary: "Plays by the odds of the cards that it can see." },
  },
};

/**
 * @param {Stage} stage
 * @returns {GameView<"duel", DuelRules>}
 */
export function mount(stage) {
  const drawRanking = mountRanking(stage, mountMatch(stage, TRAITS.styles));
  const ring = clone("duel-ring");
  stage.felt.append(ring);
  const drawPot = mountPot(ring);
  const drawSeats = mountPlayers(ring, stage);
  const drawMoves = mountMoves(stage);
  const drawBetForm = mountBetForm(stage, "Stake");
  const squeeze = mountSqueeze(stage);

  return {
    traits: TRAITS,
    status,
    narrate,
    beats,
    loadPast: () => import("./past.js"),
    draw(update, about) {
      drawRanking(update, about);
      ring.hidden = update.view.phase === "waiting";
      drawMoves(update.you);
      drawBetForm(update.you, 0);
      drawSeats(update);
      drawPot(update);
      squeeze();
    },
  };
}

/** @param {Update} update */
function status(update) {
  const { view, you } = update;
  const between = betweenMatches(update);
  if (between) return between;
  if (you.actions.includes("bet")) return yours("Name the stake");
  if (you.actions.includes("stand")) return yours("Your turn");
  const name = view.seats.find(({ seat }) => seat === view.turn)?.name;
  if (!name) return waiting("A tie: dealing again");
  return waiting(view.phase === "betting" ? `${name} names the stake` : `${name}’s turn`);
}
