// The ramp as a bar for each count, which can be dragged, moved by key or typed over.

import { chips, toHundredths } from "../page/amounts.js";
import { drawList, fill, part } from "../page/template.js";
import { parseNumber } from "../page/typed.js";
import { mountBetBar } from "./bet-bar.js";
import { countAtShare } from "./counts.js";
import { betAt, changesIn, rampOf, stepsOf } from "./ramp.js";
import { countName } from "./systems.js";
import { countsText } from "./wording.js";

/** @import { BettingPlan } from "../types/protocol.js" */
/** @import { Step } from "./ramp.js" */

/** The protocol's limit on a ramp's counts. */
const FURTHEST_COUNT = 200;
/** How far the scale reaches past the top bet, so that it can be dragged higher. */
const HEADROOM = 1.25;
const MOST_NOTCHES = 60;

/**
 * @param {HTMLElement} section
 * @param {(ramp: string) => void} onEdit
 */
export function mountRampEditor(section, onEdit) {
  const list = part(section, ".ramp");
  /** @type {Step[]} */
  let steps = [];
  /** @type {BettingPlan | undefined} */
  let plan;
  let [lowest, highest] = [0, 0];
  let scale = { most: 1, notch: 1 };
  let isDragging = false;

  const counts = () => Array.from({ length: highest - lowest + 1 }, (_, index) => lowest + index);

  /**
   * @param {number} count
   * @param {number} bet
   */
  function setBet(count, bet) {
    steps = counts().map((each) => [each, each === count ? bet : betAt(steps, each)]);
    drawRows();
    onEdit(rampOf(steps));
  }

  /**
   * @param {HTMLInputElement} field
   * @param {boolean} isRead
   */
  function mark(field, isRead) {
    if (isRead === !field.hasAttribute("aria-invalid")) return;
    if (isRead) field.removeAttribute("aria-invalid");
    else field.setAttribute("aria-invalid", "true");
    fill(section, { ".refusal": isRead ? "" : "Write a bet like 25, 1,000 or 37.50, or 0 to watch." });
  }

  /**
   * @param {HTMLElement} row
   * @param {number} count
   */
  function wire(row, count) {
    const field = part(row, "input", HTMLInputElement);
    mountBetBar(part(row, ".bet-bar"), {
      scale: () => scale,
      bet: () => betAt(steps, count),
      onBet(bet) {
        if (bet !== betAt(steps, count)) setBet(count, bet);
      },
      onDrag(isOn) {
        isDragging = isOn;
        drawRows();
      },
    });
    let before = 0;
    field.onfocus = () => (before = betAt(steps, count));
    field.oninput = () => {
      const bet = parseNumber(field.value) ?? -1;
      const isRead = bet >= 0 && bet <= 1e9;
      mark(field, isRead);
      if (isRead) setBet(count, bet);
    };
    // An amount that was never finished gives way to the one that was there.
    field.onblur = () => {
      const isUnfinished = field.hasAttribute("aria-invalid");
      mark(field, true);
      if (isUnfinished && before !== betAt(steps, count)) setBet(count, before);
      field.value = chips(betAt(steps, count));
    };
  }

  function drawRows() {
    if (!plan) return;
    if (!isDragging) scale = scaleFor(steps, plan);
    const name = countName(plan.system).toLowerCase();
    drawList(list, counts(), {
      template: "ramp-step",
      key: String,
      draw(row, count) {
        const [bar, field, bet] = [part(row, ".bet-bar"), part(row, "input", HTMLInputElement), betAt(steps, count)];
        if (!field.oninput) wire(row, count);
        const label = countsText(count === lowest ? -Infinity : count, count === highest ? Infinity : count);
        fill(row, { ".count": label });
        bar.ariaLabel = field.ariaLabel = `Bet at ${name} ${label}`;
        Object.assign(bar, { ariaValueMax: scale.most, ariaValueNow: bet, ariaValueText: bet === 0 ? "Watch" : chips(bet) });
        bar.style.setProperty("--size", String(Math.min(1, bet / scale.most)));
        if (field !== document.activeElement) field.value = chips(bet);
      },
    });
  }

  part(section, ".lower").onclick = () => {
    lowest = Math.max(lowest - 1, -FURTHEST_COUNT);
    drawRows();
  };
  part(section, ".higher").onclick = () => {
    highest = Math.min(highest + 1, FURTHEST_COUNT);
    drawRows();
  };

  /**
   * @param {BettingPlan} latest
   * @param {boolean} isNewGame Otherwise rows are only ever added, so that none goes from under a finger.
   */
  return (latest, isNewGame) => {
    plan = latest;
    steps = stepsOf(plan.ramp);
    const [low, high] = countsToShow(steps, plan);
    if (isNewGame) [lowest, highest] = [low, high];
    else [lowest, highest] = widened([lowest, highest], steps);
    fill(section, { ".count-name": countName(plan.system) });
    if (!list.querySelector("[aria-invalid]")) fill(section, { ".refusal": "" });
    drawRows();
  };
}

/**
 * From a little below where the edge turns, to where the counts become rare.
 * @param {Step[]} steps
 * @param {BettingPlan} plan
 */
function countsToShow(steps, { counts }) {
  const [middle, rare] = [countAtShare(counts, 0.5), countAtShare(counts, 0.99)];
  const turn = counts.find((row) => row.true_count >= middle && row.edge > 0)?.true_count ?? rare;
  const low = Math.min(turn, rare) - 3;
  return widened([low, Math.min(rare, low + 11)], steps);
}

/**
 * Takes in every count at which the bet changes.
 * @param {[number, number]} range
 * @param {Step[]} steps
 * @returns {[number, number]}
 */
function widened([low, high], steps) {
  const changes = changesIn(steps).slice(1).map(([count]) => count);
  return [Math.max(-FURTHEST_COUNT, Math.min(low, ...changes.map((count) => count - 1))), Math.max(high, ...changes)];
}

/**
 * A bar moves in table minimums, or in several of them where those would be too fine.
 * @param {Step[]} steps
 * @param {BettingPlan} plan
 */
function scaleFor(steps, { rules }) {
  const top = Math.max(...steps.map(([, bet]) => bet));
  const reach = Math.max(HEADROOM * top, 12 * rules.min_bet);
  let notch = rules.min_bet;
  for (let turn = 0; reach / notch > MOST_NOTCHES; turn++) notch *= turn % 2 ? 2 : 5;
  const most = Math.max(top, Math.min(Math.ceil(reach / notch) * notch, rules.max_bet ?? Infinity));
  return { most: toHundredths(most), notch };
}
