// Makes up a bet, from chips or typed.

import { Refused } from "../link/refused.js";
import { freshSeed } from "../link/seed.js";
import { onSubmit } from "../page/actions.js";
import { chips, toHundredths } from "../page/amounts.js";
import { clone, drawList, fill, part } from "../page/template.js";
import { numberIn, parseNumber } from "../page/typed.js";
import { DENOMINATIONS, chipColour } from "./chips.js";

/** @import { You } from "../types/protocol.js" */
/** @import { Stage } from "./contract.js" */

const CHIPS_SHOWN = 5;
const FIRST_SUGGESTION = 10;

const chipLabel = new Intl.NumberFormat("en-US", { notation: "compact" });

/**
 * @param {Stage} stage
 * @param {string} [verb] On the button that places it.
 * @returns {(you: You, placed: number) => void} `placed` is the bet that a new one would replace, or 0.
 */
export function mountBetForm({ controls, move }, verb = "Bet") {
  const form = clone("bet-form");
  const field = part(form, "input", HTMLInputElement);
  controls.append(form);
  /** Until the player touches the amount it is a suggestion, which their first chip replaces. */
  let touched = false;
  const chosen = () => (touched ? (parseNumber(field.value) ?? 0) : 0);

  /** @param {number} amount */
  function choose(amount) {
    field.value = amount ? String(amount) : "";
    touched = true;
  }

  field.onfocus = () => field.select();
  field.oninput = () => (touched = true);
  part(form, ".clear").onclick = () => choose(0);
  onSubmit(form, async () => {
    if (field.value.trim() === "") throw new Refused("bad_value", "Type an amount to bet, or tap a chip.");
    await move({ type: "bet", amount: numberIn(field), seed: freshSeed() });
    touched = false;
  });

  return (you, placed) => {
    form.hidden = !you.actions.includes("bet");
    if (form.hidden || form.closest(".dealing")) return;
    const least = you.min_bet ?? 0;
    const most = you.max_bet ?? 0;
    const suggestion = String(Math.min(Math.max(you.last_bet ?? FIRST_SUGGESTION, least), most));
    if (!touched && field.value !== suggestion) field.value = suggestion;
    field.placeholder = `${chips(least)} to ${chips(most)}`;
    const isAll = most === toHundredths((you.bank ?? 0) + (you.hidden_bet ? 0 : placed));
    fill(form, { ".place": placed ? "Change bet" : verb, ".most": isAll ? "All in" : "Max" });
    part(form, ".place").classList.toggle("primary", !placed);
    part(form, ".most").onclick = () => choose(most);
    const last = you.last_bet ?? 0;
    const rebet = part(form, ".rebet");
    rebet.hidden = placed > 0 || last < least || last > most;
    rebet.ariaLabel = rebet.title = `Rebet ${chips(last)}`;
    rebet.onclick = () => {
      choose(last);
      part(form, ".place").click();
    };

    drawList(part(form, ".chip-rack"), denominations(least, most), {
      template: "chip",
      key: String,
      draw(chip, worth) {
        chip.textContent = chipLabel.format(worth);
        chip.dataset.colour = chipColour(worth);
        chip.setAttribute("aria-label", `Add ${chip.textContent}`);
        chip.onclick = () => choose(Math.min(toHundredths(chosen() + worth), most));
      },
    });
  };
}

/**
 * From the largest chip that can make up the least bet.
 * @param {number} least
 * @param {number} most
 */
function denominations(least, most) {
  const smallest = Math.max(0, ...DENOMINATIONS.filter((worth) => worth <= least));
  return DENOMINATIONS.filter((worth) => worth >= smallest && worth <= most).slice(0, CHIPS_SHOWN);
}
