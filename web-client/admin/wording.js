// Writes times, spans of time and sizes for the operator.

import { counted } from "../page/amounts.js";

/** @type {[string, number][]} */
const SECONDS_IN = [["day", 86_400], ["hour", 3600], ["minute", 60], ["second", 1]];

/**
 * The largest unit that fits, and the next unless there are none of that.
 * @param {number} ms
 */
export function span(ms) {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const largest = SECONDS_IN.findIndex(([, size]) => seconds >= size);
  const [unit, size] = SECONDS_IN[largest] ?? ["second", 1];
  const [nextUnit, nextSize] = SECONDS_IN[largest + 1] ?? ["second", 1];
  const rest = Math.floor((seconds % size) / nextSize);
  return counted(Math.floor(seconds / size), unit) + (rest > 0 ? ` ${counted(rest, nextUnit)}` : "");
}

/** @param {number} atMs */
export function timeOfDay(atMs, hasSeconds = false) {
  return new Date(atMs).toLocaleTimeString(undefined, { timeStyle: hasSeconds ? "medium" : "short" });
}

/** @param {number} atMs */
export function dateAndTime(atMs) {
  return new Date(atMs).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/** @param {number} bytes */
export function fileSize(bytes) {
  if (bytes < 999_500) return `${Math.round(bytes / 1e3)} kB`;
  return bytes < 999_950_000 ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}
