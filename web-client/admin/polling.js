// Repeats a refresh, one at a time, while the tab is in sight.

/** A slow answer means a busy server, so the pause is at least this many times as long as the answer took. */
const PAUSE_PER_ANSWER = 10;
const LONGEST_PAUSE_MS = 60_000;

/**
 * @param {() => Promise<number>} refresh Gives how many milliseconds to pause for.
 * @param {AbortSignal} signal
 * @returns {() => void} Refreshes now, or as soon as the refresh under way has ended.
 */
export function startPolling(refresh, signal) {
  let [timer, isRunning, isWantedAgain] = [0, false, false];

  async function run() {
    clearTimeout(timer);
    if (signal.aborted || document.hidden) return;
    isWantedAgain = isRunning;
    if (isRunning) return;
    isRunning = true;
    const startedMs = performance.now();
    const pauseMs = await refresh().finally(() => (isRunning = false));
    const restMs = Math.min(PAUSE_PER_ANSWER * (performance.now() - startedMs), LONGEST_PAUSE_MS);
    timer = setTimeout(run, isWantedAgain ? 0 : Math.max(pauseMs, restMs));
  }

  document.addEventListener("visibilitychange", run, { signal });
  addEventListener("online", run, { signal });
  run();
  return run;
}
