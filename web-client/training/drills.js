// The buttons that open a drill table or the countdown, and what each drill deals.

import { Refused } from "../link/refused.js";
import { onPress } from "../page/actions.js";
import { orRefuse } from "../page/notices.js";
import { drawList, fill } from "../page/template.js";
import { tellStoredCounting } from "./settings.js";

/** @import { Screen } from "../main.js" */
/** @import { Drill, Request } from "../types/protocol.js" */

/** @type {Record<Drill, { name: string, summary: string, deals: string }>} */
export const DRILLS = {
  pairs: { name: "Pairs", summary: "When to split", deals: "pairs" },
  soft: { name: "Soft hands", summary: "With an ace as 11", deals: "soft hands" },
  stiff: { name: "Stiff hands", summary: "Hard 12 to 16", deals: "stiff hands" },
  mistakes: { name: "My mistakes", summary: "What you got wrong", deals: "hands that its creator got wrong" },
  indices: { name: "Index plays", summary: "Near the index", deals: "hands just above and below their index" },
};

const COUNTDOWN = { name: "Countdown", summary: "A deck, timed" };

/**
 * @param {HTMLElement} list
 * @param {Screen} screen
 * @param {(command: Request & { type: "create" }) => Promise<unknown>} create
 * @param {() => unknown} [tellCounting] Sees that the server knows how the player counts.
 */
export function offerDrills(list, screen, create, tellCounting = () => tellStoredCounting(screen.connection)) {
  drawList(list, /** @type {(Drill | "countdown")[]} */ ([...Object.keys(DRILLS), "countdown"]), {
    template: "drill",
    key: String,
    draw(button, drill) {
      const { name, summary } = drill === "countdown" ? COUNTDOWN : DRILLS[drill];
      fill(button, { b: name, ".summary": summary });
      onPress(button, async () => {
        if (drill === "countdown") return (await orRefuse(import("./countdown.js"), "the countdown")).openCountdown(screen, tellCounting);
        await tellCounting();
        await create({ type: "create", drill }).catch(inPagesWords);
      });
    },
  });
}

/** @param {unknown} error The server tells a terminal what to type. */
function inPagesWords(error) {
  if (!(error instanceof Refused)) throw error;
  throw new Refused(error.code, error.message.replace(/first: train .*/, "first, under “My count” in the Trainer panel."));
}
