// Blackjack, as the table screen sees it.

import { mountBetForm } from "../bet-form.js";
import { mountDealer } from "./dealer.js";
import { mountMoves } from "./moves.js";
import { narrator } from "./narration.js";
import { recount } from "./recount.js";
import { mountResults } from "./results.js";
import { mountSeats } from "./seats.js";
import { status } from "./status.js";

/** @import { GameView, Stage } from "../registry.js" */

/**
 * @param {Stage} stage
 * @returns {GameView}
 */
export function mount(stage) {
  const drawDealer = mountDealer(stage);
  const drawSeats = mountSeats(stage);
  const drawResults = mountResults(stage);
  const drawMoves = mountMoves(stage);
  const drawBetForm = mountBetForm(stage);
  return {
    status,
    narrate: narrator(),
    recount,
    loadOdds: () => import("./odds/odds.js"),
    draw(update, rules) {
      const { view, you } = update;
      drawResults(update);
      drawMoves(you);
      drawBetForm(you, view.seats.find(({ seat }) => seat === you.seat)?.bet ?? 0);
      drawDealer(update, rules);
      // Last, as it scrolls within whatever room the others have left.
      drawSeats(update);
    },
  };
}
