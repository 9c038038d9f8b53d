// Keeps a tap from making a move that it was not meant for. Buttons that make moves have `data-move`.

/**
 * @param {HTMLElement} dock
 * @returns {(prompt: number, isDealing: boolean) => void}
 */
export function guardTaps(dock) {
  /** @type {EventTarget | null} */
  let tapped = null;
  let shownPrompt = 0;
  let settleTimer = 0;

  /** @param {MouseEvent} tap */
  function sift(tap) {
    const isMove = tap.target instanceof Element && tap.target.closest("[data-move]");
    if (tap.detail <= 1) tapped = tap.target;
    // Chips and keys take runs of taps, but not from a button whose place they have taken.
    const isStray = isMove ? tap.detail > 1 || dock.classList.contains("dealing") : tap.target !== tapped;
    if (!isStray) return;
    tap.preventDefault();
    tap.stopPropagation();
  }
  dock.addEventListener("click", sift, { capture: true });

  return (prompt, isDealing) => {
    // Once cards are on their way the buttons are already dead, so the moment runs from then.
    const isNew = shownPrompt !== 0 && !dock.classList.contains("dealing") && (isDealing || prompt !== shownPrompt);
    dock.classList.toggle("dealing", isDealing);
    shownPrompt = prompt;
    if (!isNew) return;
    // Not every touch screen counts taps, and a late tap is a first one: so a new question takes none for a moment.
    dock.classList.add("settling");
    clearTimeout(settleTimer);
    const settleMs = parseFloat(getComputedStyle(dock).getPropertyValue("--settle-ms"));
    settleTimer = setTimeout(() => dock.classList.remove("settling"), settleMs);
  };
}
