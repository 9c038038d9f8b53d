// The machine's screen: the paytable, the five cards, what they make, and the meters.

import { setLive } from "../../page/actions.js";
import { chips } from "../../page/amounts.js";
import { clone, drawList, fill, part } from "../../page/template.js";
import { drawCards } from "../cards.js";
import { HANDS } from "./hands.js";

/** @import { PokerView } from "../../types/protocol.js" */
/** @import { Stage } from "../contract.js" */
/** @import { Choice } from "./choice.js" */

export const POSITIONS = [1, 2, 3, 4, 5];

/**
 * @param {Stage} stage
 * @param {Choice} choice
 * @returns {(view: PokerView) => void}
 */
export function mountScreen({ felt }, choice) {
  const machine = clone("poker-machine");
  const five = part(machine, ".five");
  felt.append(machine);

  return (view) => {
    drawPaytable(part(machine, ".paytable"), view, choice.coins);
    five.classList.toggle("drawn", view.phase !== "drawing");
    drawList(five, POSITIONS, {
      template: "poker-slot",
      key: String,
      draw(slot, position) {
        const card = view.cards[position - 1] ?? null;
        drawCards(part(slot, ".fan"), [card], view.round);
        fill(slot, { kbd: String(position) });
        slot.setAttribute("aria-pressed", String(choice.held.includes(position)));
        setLive(slot, choice.canHold);
        slot.onclick = () => choice.toggle(position);
      },
    });
    part(machine, ".made").classList.toggle("wins", Boolean(view.win));
    fill(machine, {
      ".made": madeText(view),
      ".win-meter b": chips(view.win ?? 0),
      ".bet-meter b": String(choice.coins),
      ".credit-meter b": chips(view.seats[0]?.bank ?? 0),
    });
  };
}

/**
 * @param {HTMLElement} table
 * @param {PokerView} view
 * @param {number} coins
 */
function drawPaytable(table, view, coins) {
  drawList(part(table, "tbody"), view.paytable.filter(({ hand }) => hand !== "nothing"), {
    template: "poker-pay-row",
    key: ({ hand }) => hand,
    draw(row, { hand, pays }) {
      fill(row, { th: HANDS[hand].name });
      pays.forEach((paid, index) => fill(row, { [`td:nth-of-type(${index + 1})`]: String(paid) }));
      row.classList.toggle("dealt", hand === view.hand && view.phase === "drawing");
      // Under another bet's column, the row would point at a payout that was not won.
      row.classList.toggle("won", hand === view.hand && view.phase !== "drawing" && coins === view.coins);
    },
  });
  for (const cell of table.querySelectorAll("tr > :not(:first-child)")) {
    cell.classList.toggle("playing", cell.matches(`:nth-child(${coins + 1})`));
  }
}

/** @param {PokerView} view */
function madeText({ hand, low_pair, phase, win }) {
  if (!hand) return phase === "drawing" ? "" : "Jacks or Better";
  if (low_pair) return "A pair below jacks pays nothing.";
  if (hand === "nothing") return phase === "drawing" ? "" : "No win this time.";
  return win ? `${HANDS[hand].name} wins ${chips(win)}` : HANDS[hand].name;
}
