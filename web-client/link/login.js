// Keeps the browser's token: in its storage, and in a cookie that outlasts that storage in Safari.

import { lobbyUrl } from "../page/address.js";
import { erase, remembered } from "../page/memory.js";
import { Refused } from "./refused.js";
import { ANSWER_MS } from "./watchdog.js";

const { pathname } = new URL(lobbyUrl);
/** Where 0.1.0 kept it under any path. */
export const rootToken = remembered("localStorage", "token");
/** Servers under several paths of one origin share its storage. */
export const storedToken = pathname === "/" ? rootToken : remembered("localStorage", `token.${pathname}`);

/** The token whose player any tab has asked to delete. The answer can be lost. */
export const tokenToForget = remembered("localStorage", "forgetting");

const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 16_000;

/** @type {string | undefined} */
let inCookie;
/** Changes to the cookie go one at a time, so that the last one stands. */
let writing = Promise.resolve();
let retryTimer = 0;

/**
 * @param {"POST" | "PUT" | "DELETE"} method
 * @param {Record<string, string>} [headers]
 */
function askForCookie(method, headers) {
  // Under the page's own policy, some browsers would send no origin.
  const referrerPolicy = "origin";
  return fetch(lobbyUrl, { method, headers: { "cardroom-lobby": lobbyUrl, ...headers }, referrerPolicy, signal: AbortSignal.timeout(ANSWER_MS) });
}

/** Throws `Refused` if it cannot tell just now, since to start afresh would replace the cookie. */
export async function tokenInCookie() {
  const readableBefore = document.cookie;
  const response = await askForCookie("POST").catch(() => undefined);
  const tokens = await response?.text().catch(() => undefined);
  if (!response || tokens === undefined || isPassingFault(response)) {
    throw new Refused("offline", "The server is not answering.");
  }
  // The server's cookie is HttpOnly. One that a script can read was planted, from another port or subdomain.
  const readable = readableBefore + document.cookie;
  const own = response.ok ? tokens.split("\n").filter((token) => !readable.includes(token)) : [];
  return own.length === 1 ? own[0] : undefined;
}

/** @param {string} token */
export function keepToken(token) {
  storedToken.set(token);
  return writeCookie();
}

/** Brings the cookie up to date. At a server with a password, a download needs it. */
export function writeCookie(retryMs = FIRST_RETRY_MS) {
  return (writing = writing.then(async () => {
    clearTimeout(retryTimer);
    // Another tab may link a device while the request is under way, and its token must be the one that stays.
    for (let wanted; (wanted = storedToken.get()) && wanted !== inCookie; inCookie = wanted) {
      const response = await askForCookie("PUT", { "cardroom-token": wanted }).catch(() => undefined);
      if (response?.ok) continue;
      // After these, it is tried again with the next socket.
      if (isPassingFault(response) && retryMs <= LAST_RETRY_MS) retryTimer = setTimeout(writeCookie, retryMs, 2 * retryMs);
      return;
    }
  }));
}

/**
 * Leaves nothing of a player in the browser.
 * @param {string | null} token Theirs.
 */
export async function erasePlayer(token) {
  // A tab that hears late must not erase whoever the browser has become since.
  const isReplaced = (storedToken.get() ?? token) !== token;
  erase("sessionStorage");
  if (isReplaced) return;
  // Another server's token is the only key to the player there.
  erase("localStorage", (name) => /^token\b/.test(name) && remembered("localStorage", name).get() !== token);
  await writing;
  await askForCookie("DELETE", token ? { "cardroom-token": token } : {}).catch(() => undefined);
}

/** @param {Response | undefined} response */
function isPassingFault(response) {
  return !response || response.status === 429 || response.status >= 500;
}
