// Turns the pages of a long list. The club pushes only the first, so any other is asked for again as the club changes.

import { onPress } from "../page/actions.js";
import { showUnlessOffline } from "../page/notices.js";
import { clone, part } from "../page/template.js";

/** @import { ClubFrame } from "../types/protocol.js" */
/** @import { Club } from "./state.js" */

/**
 * Adds buttons for the page before and the page after.
 * @param {HTMLElement} box
 * @param {(after: number) => Promise<unknown>} turnTo
 * @returns {(after: number, next: number | null | undefined) => void} Is told which page is on show, and what follows it.
 */
export function mountPager(box, turnTo) {
  const pager = box.appendChild(clone("club-pager"));
  const [previous, following] = [part(pager, ".previous-page"), part(pager, ".next-page")];
  /** @type {Map<number, number>} Where the page before each one starts. Pages differ in length. */
  const before = new Map();

  /** @param {number} after */
  async function turn(after) {
    await turnTo(after);
    box.scrollIntoView();
    (following.hidden ? previous : following).focus({ preventScroll: true });
  }

  return (after, next) => {
    if (next != null) before.set(next, after);
    [previous.hidden, following.hidden] = [after === 0, next == null];
    pager.hidden = previous.hidden && following.hidden;
    onPress(previous, () => turn(before.get(after) ?? 0));
    onPress(following, () => turn(next ?? 0));
  };
}

/**
 * @param {HTMLElement} box
 * @param {Club} club
 * @param {(frame: ClubFrame) => number} lengthOf The whole list's. A frame's `next` is for the longest of three.
 * @param {(page: ClubFrame) => void} draw
 */
export function mountPaging(box, club, lengthOf, draw) {
  let [wanted, isAsking] = [0, false];
  const drawPager = mountPager(box, (after) => {
    wanted = after;
    return load();
  });

  /** @param {ClubFrame} page */
  function show(page) {
    draw(page);
    drawPager(page.after, page.next != null && page.next < lengthOf(page) ? page.next : null);
  }

  async function load() {
    const asked = club.frame;
    if (wanted >= lengthOf(asked)) wanted = 0;
    if (wanted === 0) return show(asked);
    if (isAsking) return;
    isAsking = true;
    const page = await club.send({ type: "club", after: wanted }).finally(() => (isAsking = false));
    if (page.after === wanted) show(page);
    if (page.after !== wanted || club.frame !== asked) await load();
  }

  club.onChange(() => {
    // A list that is out of sight is not worth a question for each change.
    if (box.offsetParent === null) wanted = 0;
    load().catch(showUnlessOffline);
  });
}
