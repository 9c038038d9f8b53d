// Draws the felt smaller, a step at a time, until it need not scroll.

/** @import { Stage } from "../contract.js" */

/** Classes in `view.css`. Each adds to those before it. */
const STEPS = ["snug", "tight", "terse", "tightest"];

/**
 * @param {Stage} stage
 * @returns {() => void} To call once the felt is drawn.
 */
export function mountSqueeze({ felt, signal }) {
  function squeeze() {
    felt.classList.remove(...STEPS);
    for (const step of STEPS) {
      if (felt.scrollHeight <= felt.clientHeight) return;
      felt.classList.add(step);
    }
  }

  // A hint, a grade or a panel takes the felt's room without an update.
  const resizes = new ResizeObserver(squeeze);
  resizes.observe(felt, { box: "border-box" });
  signal.addEventListener("abort", () => resizes.disconnect());
  return squeeze;
}
