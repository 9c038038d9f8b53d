// Blackjack, as the table screen sees it.

import { ownSeat } from "../../table/facts.js";
import { mountBetForm } from "../bet-form.js";
import { mountMoves } from "../moves.js";
import { mountSqueeze } from "../squeeze.js";
import { beats } from "./beats.js";
import { mountDealer } from "./dealer.js";
import { narrator } from "./narration.js";
import { mountResults } from "./results.js";
import { mountPlayers } from "./seats.js";
import { status } from "./status.js";

/** @import { BlackjackRules } from "../../types/protocol.js" */
/** @import { AdviceOf, GameView, Stage, Traits, UpdateOf } from "../contract.js" */
/** @typedef {UpdateOf<"blackjack">} Update */
/** @typedef {AdviceOf<"blackjack">} Advice */

/** @type {Traits} */
const TRAITS = {
  round: "round",
  stack: "cards",
  keepsShoe: true,
  isGraded: true,
  styles: {
    basic: { name: "basic", summary: "Plays basic strategy, and bets the same every round." },
    counter: { name: "counter", summary: "Plays basic strategy, and bets and insures by the count." },
    perfect: { name: "perfect", summary: "Plays and bets by the exact odds of the cards that are left." },
  },
};

/**
 * @param {Stage} stage
 * @returns {GameView<"blackjack", BlackjackRules>}
 */
export function mount(stage) {
  const drawDealer = mountDealer(stage);
  const drawSeats = mountPlayers(stage);
  const drawResults = mountResults(stage);
  const drawMoves = mountMoves(stage);
  const drawBetForm = mountBetForm(stage);
  const squeeze = mountSqueeze(stage);
  return {
    traits: TRAITS,
    status,
    narrate: narrator(),
    beats,
    loadPast: () => import("./past.js"),
    odds: {
      tab: "Odds",
      async load() {
        const { mountOdds } = await import("./odds/odds.js");
        return (panel, rules) => mountOdds(panel, stage, rules);
      },
    },
    draw(update, { rules }) {
      const { you } = update;
      drawResults(update);
      drawMoves(you);
      drawBetForm(you, ownSeat(update)?.bet ?? you.hidden_bet ?? 0);
      drawDealer(update, rules);
      drawSeats(update, rules.seats);
      squeeze();
      if (you.actions.includes("stand")) stage.felt.querySelector(".hand.active")?.scrollIntoView({ block: "nearest" });
    },
  };
}
