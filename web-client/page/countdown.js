// Counts down the seconds left in an element.

const TICK_MS = 250;
const HURRY_SECONDS = 10;

/**
 * @param {HTMLElement} clock
 * @param {AbortSignal} signal
 * @param {(text: string) => void} [onTick] Hears what the clock says; empty while it is stopped.
 * @returns {(timeLeftMs: number | null) => void}
 */
export function mountCountdown(clock, signal, onTick) {
  /** @type {number | null} */
  let deadlineMs = null;

  function tick() {
    clock.hidden = deadlineMs === null;
    if (deadlineMs === null) return onTick?.("");
    const seconds = Math.max(0, Math.ceil((deadlineMs - performance.now()) / 1000));
    if (clock.textContent !== `${seconds} s`) clock.textContent = `${seconds} s`;
    clock.classList.toggle("hurry", seconds <= HURRY_SECONDS);
    return onTick?.(`${seconds} s`);
  }

  const ticker = setInterval(tick, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(ticker));

  return (timeLeftMs) => {
    deadlineMs = timeLeftMs === null ? null : performance.now() + timeLeftMs;
    tick();
  };
}
