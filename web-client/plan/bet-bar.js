// One bar of the ramp as a slider, for a mouse, a finger and the keyboard.

import { toHundredths } from "../page/amounts.js";

/** A finger that has moved less than this sideways may yet be scrolling. */
const DRAG_PX = 6;

/** @type {Record<string, number>} In notches. */
const KEYS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1, PageUp: 5, PageDown: -5, Home: -Infinity, End: Infinity };

/**
 * @param {HTMLElement} bar
 * @param {object} owner
 * @param {() => { most: number, notch: number }} owner.scale
 * @param {() => number} owner.bet
 * @param {(bet: number) => void} owner.onBet
 * @param {(isOn: boolean) => void} owner.onDrag
 */
export function mountBetBar(bar, { scale, bet, onBet, onDrag }) {
  /** @type {number | undefined} */
  let startX;
  let isMoving = false;

  /** @param {number} notches */
  function moveTo(notches) {
    const { most, notch } = scale();
    onBet(toHundredths(Math.max(0, Math.min(most, notches * notch))));
  }

  /** @param {PointerEvent} event */
  function follow({ clientX }) {
    const [{ left, width }, { most, notch }] = [bar.getBoundingClientRect(), scale()];
    bar.focus({ preventScroll: true });
    moveTo(Math.round((((clientX - left) / width) * most) / notch));
  }

  // Or a drag would select the text that it passes.
  bar.onmousedown = (event) => event.preventDefault();
  bar.onpointerdown = (event) => {
    if (event.button !== 0) return;
    bar.setPointerCapture(event.pointerId);
    [startX, isMoving] = [event.clientX, event.pointerType === "mouse"];
    onDrag(true);
    if (isMoving) follow(event);
  };
  bar.onpointermove = (event) => {
    if (startX === undefined) return;
    isMoving ||= Math.abs(event.clientX - startX) > DRAG_PX;
    if (isMoving) follow(event);
  };
  bar.onpointerup = bar.onpointercancel = (event) => {
    if (startX === undefined) return;
    if (event.type === "pointerup") follow(event);
    startX = undefined;
    onDrag(false);
  };
  bar.onkeydown = (event) => {
    const notches = KEYS[event.key];
    if (!notches || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const now = Number((bet() / scale().notch).toFixed(6));
    moveTo((notches > 0 ? Math.floor(now) : Math.ceil(now)) + notches);
  };
}
