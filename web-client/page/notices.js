// Tells the player what went wrong, above whichever screen is showing.

import { Refused } from "../link/refused.js";
import { part } from "./template.js";

const NOTICE_MS = 7000;

const notice = part(document, "#notice");
const linkTrouble = part(document, "#link-trouble");
let noticeTimer = 0;

notice.onclick = () => showNotice("");

/** @param {string} text Empty to clear it. */
export function showNotice(text) {
  notice.textContent = text;
  clearTimeout(noticeTimer);
  if (text) noticeTimer = setTimeout(showNotice, NOTICE_MS, "");
}

/** @param {string} text Empty once connected. */
export function showLinkTrouble(text) {
  linkTrouble.textContent = text;
  document.body.classList.toggle("offline", text !== "");
}

/**
 * Shows a refusal. Any other error is a bug, and is thrown on.
 * @param {unknown} error
 * @param {Element | null} [place] Where to say it, if not at the top of the page.
 */
export function showRefusal(error, place) {
  if (!(error instanceof Refused)) throw error;
  if (place) place.textContent = error.message;
  else showNotice(error.message);
}

/**
 * For what the page asks by itself: a dropped connection already has its own notice.
 * @param {unknown} error
 */
export function showUnlessOffline(error) {
  if (!Refused.as(error, "offline")) showRefusal(error);
}

/**
 * Turns a failure to load into something to tell the player.
 * @template T
 * @param {Promise<T>} loading
 * @param {string} what
 */
export async function orRefuse(loading, what) {
  try {
    return await loading;
  } catch (error) {
    reportError(error);
    throw new Refused("unavailable", `Could not load ${what}. Reload the page to try again.`);
  }
}
