// Notices a socket that has gone silent without closing.

/** With the wait for an answer, a silence is noticed within 22 s. */
const QUIET_MS = 12_000;
/** The server answers within 5 s, so a silence this long is a dead socket that has not said so. */
export const ANSWER_MS = 10_000;
/** For when someone is looking. A needless reconnect costs less than a frozen table. */
export const URGENT_ANSWER_MS = 2500;

export class Watchdog {
  #timer = 0;
  #giveUpAtMs = Infinity;
  #ping;
  #giveUp;

  /**
   * @param {() => void} ping
   * @param {() => void} giveUp
   */
  constructor(ping, giveUp) {
    this.#ping = ping;
    this.#giveUp = giveUp;
  }

  noteFrame() {
    this.stop();
    this.#timer = setTimeout(() => this.probe(ANSWER_MS), QUIET_MS);
  }

  /** @param {number} withinMs */
  probe(withinMs) {
    this.#ping();
    this.expectFrame(withinMs);
  }

  /** @param {number} withinMs It never puts off a deadline that is already set. */
  expectFrame(withinMs) {
    const atMs = performance.now() + withinMs;
    if (atMs >= this.#giveUpAtMs) return;
    clearTimeout(this.#timer);
    this.#giveUpAtMs = atMs;
    this.#timer = setTimeout(this.#giveUp, withinMs);
  }

  stop() {
    clearTimeout(this.#timer);
    this.#giveUpAtMs = Infinity;
  }
}

/**
 * @param {() => void} listener Hears when the page is looked at again, or its network changes.
 * @param {AbortSignal} [signal]
 */
export function onResume(listener, signal) {
  document.addEventListener("visibilitychange", () => document.hidden || listener(), { signal });
  // `offline` is only a hint: a server on this machine still answers.
  for (const type of ["pageshow", "online", "offline"]) addEventListener(type, listener, { signal });
}
