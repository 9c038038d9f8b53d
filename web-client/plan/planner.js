// Keeps the server working on the plan that is wanted: one question at a time, and again after a refusal that will pass.

import { Refused } from "../link/refused.js";

/** @import { Connection } from "../link/connection.js" */
/** @import { BettingPlan } from "../types/protocol.js" */
/** @import { PlanRequest } from "./form.js" */

/**
 * @typedef {object} Listener
 * @property {(plan: BettingPlan, isAnswer: boolean) => void} onPlan Only for a plan that is still wanted.
 * @property {(refusal: Refused, willRetry: boolean) => void} onRefusal
 * @property {() => void} onNewGame The plan on show is for other rules or another count than the one wanted.
 */

/** Each new game costs the server seconds, so a run of changes is waited out. */
const NEW_GAME_MS = 600;
const REPRICE_MS = 120;
const LEAST_RETRY_MS = 1000;
/** A server that is too busy drops an unfinished plan without a word. */
const SILENCE_MS = 15_000;

/**
 * Requests that agree in this share one simulation.
 * @param {PlanRequest} request
 */
function gameOf({ preset, rules, system, indices }) {
  return JSON.stringify([preset, { ...rules, min_bet: undefined, max_bet: undefined }, system, indices]);
}

export class Planner {
  /** @type {PlanRequest | undefined} */
  #wanted;
  /** @type {PlanRequest | undefined} What the server holds as this socket's latest plan. */
  #answered;
  /** @type {Promise<void> | undefined} */
  #asking;
  /** @type {string | undefined} */
  #shownGame;
  #timer = 0;
  #silenceTimer = 0;
  #notBeforeMs = 0;
  #connection;
  #signal;
  #listener;

  /**
   * @param {Connection} connection
   * @param {AbortSignal} signal
   * @param {Listener} listener
   */
  constructor(connection, signal, listener) {
    this.#connection = connection;
    this.#signal = signal;
    this.#listener = listener;
    connection.on("plan", signal, (plan, command) => {
      if (!command && this.#isSettled()) this.#pass(plan, false);
    });
    connection.onReady(signal, () => this.#askAgain());
    signal.addEventListener("abort", () => [this.#timer, this.#silenceTimer].forEach(clearTimeout));
  }

  /** @param {PlanRequest | undefined} request None while the form cannot be read. */
  want(request, { atOnce = false } = {}) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#wanted = request;
    if (!request) return;
    const isNewGame = gameOf(request) !== this.#shownGame;
    if (isNewGame) this.#listener.onNewGame();
    this.#askIn(atOnce ? 0 : isNewGame ? NEW_GAME_MS : REPRICE_MS);
  }

  /** Waits until the server's latest plan is the one that is wanted, or throws why it is not. */
  async settle() {
    while (!this.#isSettled()) {
      if (!this.#wanted) throw new Refused("bad_value", "Put right what is marked in the plan first.");
      await this.#ask();
    }
  }

  /**
   * Gives a saved plan. Another must then be wanted.
   * @param {string} name
   */
  async open(name) {
    const plan = await this.#connection.ask({ type: "open_plan", name }, "plan");
    this.#answered = undefined;
    return plan;
  }

  /**
   * @param {BettingPlan} plan
   * @param {boolean} isAnswer
   */
  #pass(plan, isAnswer) {
    clearTimeout(this.#silenceTimer);
    if (plan.progress < 1) this.#silenceTimer = setTimeout(() => this.#isSettled() && this.#askAgain(), SILENCE_MS);
    this.#listener.onPlan(plan, isAnswer);
  }

  #askAgain() {
    this.#answered = undefined;
    this.#askIn(0);
  }

  #isSettled() {
    return this.#wanted !== undefined && this.#wanted === this.#answered;
  }

  /** @param {number} waitMs */
  #askIn(waitMs) {
    clearTimeout(this.#timer);
    if (this.#signal.aborted) return;
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      this.#ask().catch((error) => {
        if (!(error instanceof Refused)) throw error;
      });
    }, Math.max(waitMs, this.#notBeforeMs - performance.now()));
  }

  #ask() {
    const request = this.#wanted;
    if (!request || this.#isSettled()) return Promise.resolve();
    return (this.#asking ??= this.#send(request).finally(() => {
      this.#asking = undefined;
      if (this.#wanted !== request && !this.#timer) this.#askIn(0);
    }));
  }

  /** @param {PlanRequest} request */
  async #send(request) {
    try {
      const plan = await this.#connection.ask({ ...request, type: "plan" }, "plan");
      this.#answered = request;
      if (this.#signal.aborted || request !== this.#wanted) return;
      this.#shownGame = gameOf(request);
      this.#pass(plan, true);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      const willRetry = ["rate_limited", "unavailable"].includes(error.code);
      if (willRetry) this.#notBeforeMs = performance.now() + Math.max(LEAST_RETRY_MS, error.retryAfterMs);
      if (request !== this.#wanted) return;
      if (willRetry) this.#askIn(0);
      // The next socket is asked as soon as it is ready.
      this.#listener.onRefusal(error, willRetry || error.code === "offline");
      throw error;
    }
  }
}
