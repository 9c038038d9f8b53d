// The machine's buttons, and the keys that stand for them.

import { freshSeed } from "../../link/seed.js";
import { onPress, setLive } from "../../page/actions.js";
import { onKey } from "../../page/keys.js";
import { clone, part } from "../../page/template.js";
import { POSITIONS } from "./screen.js";

/** @import { You } from "../../types/protocol.js" */
/** @import { Stage } from "../contract.js" */
/** @import { Choice } from "./choice.js" */

/**
 * @param {Stage} stage
 * @param {Choice} choice
 * @param {() => unknown} openHelp
 * @returns {(you: You) => void}
 */
export function mountButtons({ controls, move, signal }, choice, openHelp) {
  const buttons = clone("poker-buttons");
  // Two buttons and not one, so that the second half of a double tap on Deal cannot throw the hand away.
  const [deal, draw] = [part(buttons, ".deal"), part(buttons, ".draw")];
  const bets = [part(buttons, ".lower-bet"), part(buttons, ".bet-one"), part(buttons, ".bet-max")];
  controls.append(buttons);
  let canDeal = false;

  part(buttons, ".lower-bet").onclick = () => choice.bet(choice.coins - 1);
  part(buttons, ".bet-one").onclick = () => choice.bet(choice.coins < choice.mostCoins ? choice.coins + 1 : 1);
  part(buttons, ".bet-max").onclick = () => choice.bet(choice.mostCoins);
  onPress(part(buttons, ".show-help"), openHelp);
  onPress(deal, () => canDeal && move({ type: "deal", coins: choice.coins, seed: freshSeed() }));
  onPress(draw, () => move({ type: "draw", hold: choice.held, coins: choice.mostCoins > 0 ? choice.coins : null }));

  onKey(signal, (key) => {
    if (choice.canHold && POSITIONS.includes(Number(key))) choice.toggle(Number(key));
    else if (key === "Enter" && (choice.canHold || canDeal)) (choice.canHold ? draw : deal).click();
    else return false;
    return true;
  });

  return (you) => {
    const hadFocus = document.activeElement === deal || document.activeElement === draw;
    const isSeated = you.seat !== null;
    canDeal = you.actions.includes("deal") && choice.mostCoins > 0;
    draw.hidden = !you.actions.includes("draw");
    deal.hidden = !draw.hidden || !isSeated;
    setLive(deal, canDeal);
    for (const button of bets) {
      button.hidden = !isSeated;
      setLive(button, choice.mostCoins > 0 && (choice.coins > 1 || !button.matches(".lower-bet")));
    }
    if (hadFocus) (draw.hidden ? deal : draw).focus({ preventScroll: true });
  };
}
