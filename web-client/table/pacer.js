// Puts what the server says on show in order, with each update's cards dealt one at a time.

import { lessMotion, preference } from "../settings/preferences.js";

/** @import { Update } from "../types/protocol.js" */

/** @type {Record<string, number>} What each speed does to a pause. */
const STRETCH = { slow: 1.6, normal: 1, fast: 0.5, instant: 0 };
/** The furthest that the screen falls behind the table, at normal speed. */
const LONGEST_LAG_MS = 5000;
/** The most of a running clock that dealing may use. */
const SHARE_OF_CLOCK = 0.1;
/** More updates than this, waiting, are a backlog. */
const MOST_WAITING = 12;

export class Pacer {
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  /** @type {Set<{ dueMs: number }>} When each update that is not yet on show must be. */
  #waiting = new Set();
  #wake = () => {};

  /** @param {AbortSignal} signal */
  constructor(signal) {
    signal.addEventListener("abort", () => this.catchUp());
    document.addEventListener("visibilitychange", () => this.catchUp(), { signal });
  }

  /**
   * Does something once all that came before it is on show.
   * @template T
   * @param {() => T | Promise<T>} task
   */
  inTurn(task) {
    const done = this.#last.then(task);
    // Whoever asked hears of a failure; those behind it carry on.
    this.#last = done.catch(() => {});
    return done;
  }

  /**
   * @param {Update} update
   * @param {() => Promise<void>} show
   */
  play({ skipped, rules, time_left_ms }, show) {
    const lagMs = Math.min(LONGEST_LAG_MS * stretch(), (time_left_ms ?? Infinity) * SHARE_OF_CLOCK);
    const ticket = { dueMs: performance.now() + lagMs };
    this.#waiting.add(ticket);
    if (skipped || rules || this.#waiting.size > MOST_WAITING) this.catchUp();
    return this.inTurn(() => show().finally(() => this.#waiting.delete(ticket)));
  }

  /** Whether there is time to deal slowly. */
  get hasTime() {
    return this.#spareMs() > 0;
  }

  /**
   * @param {number} wantedMs At normal speed.
   * @param {number} allWantedMs With the update's later pauses, which share what time there is.
   * @returns {Promise<void> | undefined}
   */
  pause(wantedMs, allWantedMs) {
    const waitMs = wantedMs * Math.min(stretch(), this.#spareMs() / allWantedMs);
    if (!(waitMs > 0)) return undefined;
    return new Promise((resolve) => {
      this.#wake = resolve;
      setTimeout(resolve, waitMs);
    });
  }

  catchUp() {
    for (const ticket of this.#waiting) ticket.dueMs = 0;
    this.#wake();
  }

  #spareMs() {
    return Math.min(...[...this.#waiting].map(({ dueMs }) => dueMs)) - performance.now();
  }
}

function stretch() {
  return document.hidden || lessMotion.matches ? 0 : (STRETCH[preference("speed")] ?? 1);
}
