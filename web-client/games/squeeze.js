// Draws the felt smaller, a step at a time, until it need not scroll.

/** @import { Stage } from "./contract.js" */

/**
 * Each is the felt's `--zoom`, which sizes cards and chips, and perhaps a class, which adds to those before it. A game's
 * styles say what the classes leave out.
 * @type {[zoom: number, name?: string][]}
 */
const STEPS = [
  [0.9], [0.9, "snug"], [0.8], [0.8, "tight"], [0.7], [0.7, "terse"], [0.6], [0.6, "tightest"], [0.5], [0.4], [0.8, "bare"], [0.6], [0.4],
];
const CLASSES = STEPS.flatMap(([, name]) => name ?? []);

/**
 * @param {Stage} stage
 * @param {() => Element[]} [whole] What must not scroll.
 * @returns {() => void} To call once the felt is drawn.
 */
export function mountSqueeze({ felt, signal }, whole = () => [felt]) {
  /** The felt's `scrollWidth` would count a card that is still flying in. */
  function isTooWide() {
    const { left, right } = felt.getBoundingClientRect();
    const boxes = [...felt.querySelectorAll(".hand, .shoe, .plate")].map((piece) => piece.getBoundingClientRect());
    return boxes.some((box) => box.width > 0 && (box.left < left || box.right > right));
  }

  function squeeze() {
    felt.classList.remove(...CLASSES);
    felt.style.removeProperty("--zoom");
    for (const [zoom, name] of STEPS) {
      if (whole().every((box) => box.scrollHeight <= box.clientHeight) && !isTooWide()) return;
      felt.style.setProperty("--zoom", String(zoom));
      if (name) felt.classList.add(name);
    }
  }

  // A hint, a grade, a panel or a turn of the phone takes the felt's room without an update.
  const resizes = new ResizeObserver(squeeze);
  resizes.observe(felt, { box: "border-box" });
  // So does an invite's QR code, which comes after its sheet is drawn.
  felt.addEventListener("grown", squeeze);
  signal.addEventListener("abort", () => resizes.disconnect());
  return squeeze;
}
