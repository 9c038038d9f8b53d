// Counts down the seconds left in an element.

const TICK_MS = 250;
const HURRY_SECONDS = 10;

/**
 * @param {HTMLElement} clock
 * @param {AbortSignal} signal
 * @returns {(timeLeftMs: number | null) => void}
 */
export function mountCountdown(clock, signal) {
  /** @type {number | null} */
  let deadlineMs = null;

  function tick() {
    clock.hidden = deadlineMs === null;
    if (deadlineMs === null) return;
    const seconds = Math.max(0, Math.ceil((deadlineMs - performance.now()) / 1000));
    if (clock.textContent !== `${seconds} s`) clock.textContent = `${seconds} s`;
    clock.classList.toggle("hurry", seconds <= HURRY_SECONDS);
  }

  const ticker = setInterval(tick, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(ticker));

  return (timeLeftMs) => {
    deadlineMs = timeLeftMs === null ? null : performance.now() + timeLeftMs;
    tick();
  };
}
