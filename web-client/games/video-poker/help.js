// The beginner's help: how to play, and each hand with an example and its chances.

import { chips } from "../../page/amounts.js";
import { openDialog } from "../../page/dialog.js";
import { drawList, fill, part } from "../../page/template.js";
import { drawCards } from "../cards.js";
import { HANDS, finePercent, oneIn } from "./hands.js";

/** @import { PayRow, PokerRules, PokerView } from "../../types/protocol.js" */
/** @import { Stage } from "../contract.js" */
/** @import { Advice } from "./view.js" */

/**
 * @param {Stage} stage
 * @returns {(view: PokerView, rules: PokerRules) => Promise<void>}
 */
export function mountHelp({ askInTurn, training }) {
  /** @type {Advice | undefined} The server gives it only between hands, and it holds for all of them. */
  let machine;

  return async (view, rules) => {
    const dialog = openDialog("poker-help");
    const deals = view.paytable.reduce((sum, row) => sum + row.deals, 0);
    part(dialog, ".late-bet").hidden = !rules.late_bet;

    function draw() {
      const isLater = training.helps && view.phase === "drawing";
      const later = isLater ? "Between hands, this shows the chances after the draw too." : "";
      fill(dialog, { ".best-play": machine?.hint ?? later });
      drawList(part(dialog, ".hand-guide"), view.paytable, {
        template: "poker-help-hand",
        key: ({ hand }) => hand,
        draw: (row, pay) => drawHand(row, pay, deals, machine?.chances?.[pay.hand]),
      });
    }

    draw();
    if (view.phase === "drawing" || !training.helps) return;
    const advice = await askInTurn({ type: "advice" }, "advice");
    if (advice.game === "video-poker" && advice.chances) machine = advice;
    draw();
  };
}

/**
 * @param {HTMLElement} row
 * @param {PayRow} pay
 * @param {number} allDeals
 * @param {number} [afterDraw]
 */
function drawHand(row, { hand, pays, deals }, allDeals, afterDraw) {
  const { name, meaning, example } = HANDS[hand];
  /** @param {number} chance */
  const likelihood = (chance) => `${finePercent(chance)}, or ${oneIn(chance)}`;
  const jackpot = pays[4] > pays.length * pays[0] ? `, or ${chips(pays[4])} for five` : "";
  drawCards(part(row, ".fan"), example.split(" "), 0);
  fill(row, {
    ".hand-name": name,
    ".returns": pays[0] ? `Pays ${chips(pays[0])} a coin${jackpot}` : "",
    ".meaning": meaning,
    ".on-deal": `On the deal: ${likelihood(deals / allDeals)}`,
    ".after-draw": afterDraw ? `After the best draw: ${likelihood(afterDraw)}` : "",
  });
}
