// The buttons that open a drill table, and what each drill deals.

import { onPress } from "../page/actions.js";
import { drawList, fill } from "../page/template.js";

/** @import { Drill, Request } from "../types/protocol.js" */

/** @type {Record<Drill, { name: string, summary: string, deals: string }>} */
export const DRILLS = {
  pairs: { name: "Pairs", summary: "When to split", deals: "pairs" },
  soft: { name: "Soft hands", summary: "With an ace as 11", deals: "soft hands" },
  stiff: { name: "Stiff hands", summary: "Hard 12 to 16", deals: "stiff hands" },
  mistakes: { name: "My mistakes", summary: "What you got wrong", deals: "hands that its creator got wrong" },
};

/**
 * @param {HTMLElement} list
 * @param {(command: Request) => Promise<unknown>} create
 */
export function offerDrills(list, create) {
  drawList(list, /** @type {Drill[]} */ (Object.keys(DRILLS)), {
    template: "drill",
    key: String,
    draw(button, drill) {
      const { name, summary } = DRILLS[drill];
      fill(button, { b: name, ".summary": summary });
      onPress(button, () => create({ type: "create", drill }));
    },
  });
}
