// A bounded list of lines that follows its newest, unless the reader has scrolled back.

const LONGEST = 300;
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
