// Video poker, as the table screen sees it.

import { chips, counted } from "../../page/amounts.js";
import { cardsText } from "../cards.js";
import { mountSqueeze } from "../squeeze.js";
import { waiting, yours } from "../status.js";
import { beats } from "./beats.js";
import { mountButtons } from "./buttons.js";
import { Choice } from "./choice.js";
import { HANDS, keptText } from "./hands.js";
import { mountHelp } from "./help.js";
import { mountScreen } from "./screen.js";

/** @import { PokerRules } from "../../types/protocol.js" */
/** @import { AboutOf, AdviceOf, GameView, Stage, Traits, UpdateOf } from "../contract.js" */
/** @typedef {UpdateOf<"video-poker">} Update */
/** @typedef {AdviceOf<"video-poker">} Advice */

/** @type {Traits} */
const TRAITS = {
  round: "hand",
  stack: "cards",
  keepsShoe: false,
  isGraded: true,
  styles: { perfect: { name: "best play", summary: "Bets all the coins that it can, and makes the best hold." } },
};

/** The machine has one seat. */
const SEAT = 0;

/**
 * @param {Stage} stage
 * @returns {GameView<"video-poker", PokerRules>}
 */
export function mount(stage) {
  /** @type {{ update: Update, about: AboutOf<PokerRules> } | undefined} */
  let latest;
  const choice = new Choice(stage.code);
  const openHelp = mountHelp(stage);
  const drawScreen = mountScreen(stage, choice);
  const drawButtons = mountButtons(stage, choice, () => latest && openHelp(latest.update.view, latest.about.rules));
  const squeeze = mountSqueeze(stage);

  function redraw() {
    if (!latest) return;
    drawScreen(latest.update.view);
    drawButtons(latest.update.you);
    squeeze();
  }

  choice.onChange(redraw);
  return {
    traits: TRAITS,
    status,
    narrate,
    beats,
    loadPast: () => import("./past.js"),
    odds: {
      tab: "Advisor",
      async load() {
        const { mountAdvisor } = await import("./advisor.js");
        return (panel) => mountAdvisor(panel, stage, choice);
      },
    },
    draw(update, about) {
      latest = { update, about };
      choice.follow(update, !update.view.seats[SEAT]?.autopilot);
      redraw();
    },
  };
}

/** @param {Update} update */
function status({ view, you }) {
  const player = view.seats[SEAT];
  if (you.seat === null) return waiting(player ? `${player.name} is playing` : "Nobody is playing");
  if (you.actions.includes("draw")) return yours("Tap cards to hold, then draw");
  if (you.actions.includes("deal")) return yours("Bet and deal");
  return you.out ? waiting("Out of credits") : yours("Too few credits to bet");
}

/** @type {GameView<"video-poker">["narrate"]} */
function narrate(event, who) {
  if (event.type === "poker_dealt") return `${who(SEAT)} bet ${counted(event.coins, "coin")}: ${cardsText(event.cards)}`;
  if (event.type !== "poker_drawn") return undefined;
  const result = event.win > 0 ? `${HANDS[event.hand].name} won ${chips(event.win)}.` : "No win.";
  return `${who(SEAT)} held ${keptText(event)}, making ${cardsText(event.cards)}. ${result}`;
}
