// The dialog in which a deck is counted down against the clock.

import { cardsText, drawCards, spokenCards } from "../games/cards.js";
import { onPress, onSubmit } from "../page/actions.js";
import { signed } from "../page/amounts.js";
import { openDialog, whileOpen } from "../page/dialog.js";
import { needMarkup } from "../page/markup.js";
import { remembered } from "../page/memory.js";
import { fill, part } from "../page/template.js";
import { mountCountField } from "./count-field.js";
import { systemName } from "./systems.js";

/** @import { Screen } from "../main.js" */
/** @import { Card } from "../types/protocol.js" */

needMarkup(import.meta.url, "countdown.html", "countdown.css");

const TICK_MS = 100;

const atATime = remembered("localStorage", "countdown");

/**
 * @param {Screen} screen
 * @param {() => unknown} tellCounting
 */
export function openCountdown({ connection, signal }, tellCounting) {
  const dialog = openDialog("countdown-dialog");
  const open = whileOpen(dialog, signal);
  const [start, turner] = [part(dialog, ".start"), part(dialog, ".turn-over", HTMLButtonElement)];
  const form = part(dialog, "form", HTMLFormElement);
  const readCount = mountCountField(form);
  /** @type {{ system: string, cards: Card[], turned: number } | undefined} */
  let deck;
  let ticker = 0;

  for (const choice of dialog.querySelectorAll("[name=at-a-time]")) {
    if (!(choice instanceof HTMLInputElement)) continue;
    choice.checked = choice.value === (atATime.get() ?? "1");
    choice.onchange = () => atATime.set(choice.value);
  }

  function drawStage() {
    part(dialog, ".under-way").hidden = !deck;
    part(dialog, ".setting-out").hidden = start.hidden = Boolean(deck);
    (deck ? turner : start).focus();
  }

  function turnOver() {
    if (!deck) return;
    const shown = deck.cards.slice(deck.turned, deck.turned + (atATime.get() === "2" ? 2 : 1));
    deck.turned += shown.length;
    form.hidden = shown.length > 0;
    turner.ariaDisabled = String(shown.length === 0);
    drawCards(part(turner, ".fan"), shown.length > 0 ? shown : [null], deck.turned);
    fill(dialog, {
      ".progress": `${systemName(deck.system)} · ${deck.turned} of ${deck.cards.length}`,
      ".turned": shown.length > 0 ? spokenCards(cardsText(shown)) : "What is the running count?",
      ".turn-over small": shown.length > 0 ? "Next: tap, or press Space" : "No more cards",
    });
    if (shown.length === 0) part(form, "input").focus();
  }

  /**
   * @param {string} verdict
   * @param {boolean} isRight
   * @param {string} [detail]
   */
  function finish(verdict, isRight, detail = "") {
    deck = undefined;
    clearInterval(ticker);
    drawStage();
    fill(dialog, { ".verdict": verdict, ".held-back": detail, ".start": "Another deck" });
    part(dialog, ".verdict").dataset.trend = isRight ? "up" : "down";
  }

  onPress(start, async () => {
    await tellCounting();
    const { system, cards } = await connection.ask({ type: "countdown" }, "countdown");
    if (open.aborted) return;
    const beganMs = performance.now();
    const tick = () => fill(dialog, { ".stopwatch": `${((performance.now() - beganMs) / 1000).toFixed(1)} s` });
    ticker = setInterval(tick, TICK_MS);
    tick();
    deck = { system, cards, turned: 0 };
    form.reset();
    fill(dialog, { ".verdict": "", ".refusal": "" });
    turnOver();
    drawStage();
  });
  turner.onclick = turnOver;
  turner.onkeydown = (press) => {
    if (press.repeat) press.preventDefault();
    else if (press.key === "ArrowRight") turnOver();
  };
  onSubmit(form, async () => {
    const result = await connection.ask({ type: "countdown", running_count: readCount() }, "countdown_result");
    const [count, time] = [signed(result.running_count), `${result.seconds.toFixed(1)} s`];
    const verdict = result.correct ? `Right: ${count}, in ${time}.` : `Not ${signed(result.said)}: it was ${count}. You took ${time}.`;
    finish(verdict, result.correct, `Held back: ${cardsText(result.held_back)}`);
  });
  connection.onReady(open, () => deck && finish("The connection was lost, and that deck with it.", false));
  open.addEventListener("abort", () => clearInterval(ticker));
}
