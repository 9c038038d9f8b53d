// Keeps the screen on for someone who plays or hosts, where the browser can.

/** @import { Table, Widget } from "./table.js" */

/**
 * @param {Table} table
 * @returns {Widget}
 */
export function mountWakeLock({ signal }) {
  const keepAwake = wakeLock(signal);
  return ({ update: { you } }) => keepAwake(you.seat !== null || Boolean(you.host));
}

/**
 * @param {AbortSignal} signal
 * @returns {(isWanted: boolean) => void}
 */
export function wakeLock(signal) {
  let isWanted = false;
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  let lock;

  function fit() {
    if (isWanted && !document.hidden && !signal.aborted) {
      // Plain http has none, and a phone that is saving its battery refuses.
      lock ??= navigator.wakeLock?.request("screen").catch(() => undefined);
    } else {
      lock?.then((held) => held?.release());
      lock = undefined;
    }
  }

  // The browser takes the lock from a hidden page.
  document.addEventListener("visibilitychange", fit, { signal });
  signal.addEventListener("abort", fit);
  return (wanted) => {
    isWanted = wanted;
    fit();
  };
}
