// What the page does once its player has been forgotten: erases them, says so, and makes no new player unasked.

import { lobbyUrl } from "../page/address.js";
import { clone, part } from "../page/template.js";
import { erasePlayer, storedToken } from "./login.js";

/** @typedef {"certain" | "presumed"} Farewell Whether the server said so, or the token has only gone. */

/** @type {{ farewell: Farewell, erasing: Promise<void> } | undefined} */
let forgotten;

/**
 * @param {string | null} token
 * @param {boolean} isCertain
 */
export function forgetPlayer(token, isCertain) {
  forgotten = { farewell: isCertain ? "certain" : "presumed", erasing: erasePlayer(token) };
  // The history's entry outlasts a reload, which a phone does by itself to a tab that it has put away.
  history.replaceState({ farewell: forgotten.farewell }, "", lobbyUrl);
  return forgotten.farewell;
}

/** @returns {Farewell | undefined} */
export function farewellDue() {
  return forgotten?.farewell ?? (storedToken.get() ? undefined : history.state?.farewell);
}

/** Returns whether the page is reloading. Only a new page is sure to hold nothing of the last player. */
export function reloadIfForgotten() {
  forgotten?.erasing.then(() => location.reload());
  return forgotten !== undefined;
}

/**
 * @param {HTMLElement} root
 * @param {Farewell} farewell
 */
export function drawFarewell(root, farewell) {
  root.replaceChildren(clone("forgotten"));
  part(root, `.${farewell}`).hidden = false;
  part(root, `.${farewell} h1`).focus();
  part(root, "button").onclick = () => {
    history.replaceState(null, "");
    if (!reloadIfForgotten()) location.reload();
  };
  document.title = "cardroom";
}
