// Writes amounts for people, the way the server's own messages do.

/** @param {number} amount */
export function chips(amount) {
  const decimals = Number.isInteger(amount) ? 0 : 2;
  return amount.toLocaleString("en-US", { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
}

/**
 * A gain or a loss. One that rounds to nothing has no sign.
 * @param {number} amount
 * @param {(size: number) => string} [write]
 */
export function signed(amount, write = chips) {
  const [sign, size] = [amount > 0 ? "+" : "−", write(Math.abs(amount))];
  return (size === write(0) ? "" : sign) + size;
}

/**
 * The `data-trend` that colours a gain or a loss.
 * @param {number} amount
 */
export function trend(amount) {
  if (amount === 0) return "even";
  return amount > 0 ? "up" : "down";
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${chips(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * A writer of numbers to so many decimal places.
 * @param {number} decimals
 */
export function fixed(decimals) {
  return (/** @type {number} */ size) => size.toFixed(decimals);
}

/** @param {number} share Of 1. */
export function percent(share, decimals = 1) {
  return `${(100 * share).toFixed(decimals)}%`;
}

/**
 * Rounds a sum or an average to what can be paid, which floating point would miss.
 * @param {number} amount
 */
export function toHundredths(amount) {
  return Math.round(amount * 100) / 100;
}
