// A bounded list of lines that follows its newest, unless the reader has scrolled back.

import { clone, part } from "../page/template.js";

const LONGEST = 300;
const LONGEST_SPOKEN = 30;
const NEAR_THE_END_PX = 40;

/**
 * @param {HTMLElement} feed
 * @param {HTMLElement[]} lines
 */
export function addLines(feed, lines) {
  const following = feed.scrollHeight - feed.scrollTop - feed.clientHeight < NEAR_THE_END_PX;
  feed.append(...lines);
  while (feed.childElementCount > LONGEST) feed.firstElementChild?.remove();
  if (following) showNewest(feed);
}

/** @param {HTMLElement} feed */
export function showNewest(feed) {
  feed.scrollTop = feed.scrollHeight;
}

/**
 * Tells a screen reader, which would hear nothing of a feed in a closed panel.
 * @param {HTMLElement} root
 * @param {string[]} texts
 */
export function announce(root, texts) {
  const spoken = part(root, ".announcements");
  spoken.append(...texts.map((textContent) => Object.assign(clone("announcement"), { textContent })));
  while (spoken.childElementCount > LONGEST_SPOKEN) spoken.firstElementChild?.remove();
}
