// Sizes a wall of names to the largest type that fits it.

const SHRINK = 0.93;
const SMALLEST = 0.15;

/**
 * @param {HTMLElement} wall Its type goes by `--size`, from 1 down.
 * @param {AbortSignal} signal
 * @returns {() => void} To call once its names have changed.
 */
export function mountWall(wall, signal) {
  function fit() {
    for (let size = 1; size > SMALLEST; size *= SHRINK) {
      wall.style.setProperty("--size", String(size));
      if (wall.scrollHeight <= wall.clientHeight) return;
    }
  }

  const resizes = new ResizeObserver(fit);
  resizes.observe(wall);
  signal.addEventListener("abort", () => resizes.disconnect());
  return fit;
}
