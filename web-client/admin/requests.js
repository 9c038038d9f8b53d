// Sends the words of an order to the server, and turns each way of failing into something to tell the operator.

import { capitalised } from "../page/words.js";

/** @import { Report } from "./reports.js" */

/** The server gives an order a minute. */
const ORDER_WITHIN_MS = 65_000;
const STATUS_WITHIN_MS = 10_000;
const USUAL_WAIT_SECONDS = 10;

export class RequestFailed extends Error {
  /**
   * @param {"wrong_secret" | "no_secret" | "too_many" | "unreachable" | "refused"} cause
   * @param {string} message
   * @param {number} waitMs How long the server wants to be left alone.
   */
  constructor(cause, message, waitMs = 0) {
    super(message);
    this.cause = cause;
    this.waitMs = waitMs;
  }
}

/**
 * Any other error is a bug, and is thrown on.
 * @param {unknown} error
 */
export function failureIn(error) {
  if (error instanceof RequestFailed) return error;
  throw error;
}

/**
 * @param {string} secret
 * @param {string[]} words As for `cardroom admin`.
 * @returns {Promise<Report>}
 */
export async function request(secret, words) {
  const isStatus = words[0] === "status";
  const unreachable = new RequestFailed("unreachable", "The server does not answer.");
  /** @returns {never} */
  const giveUp = () => {
    throw unreachable;
  };
  const response = await fetch("admin", {
    method: "POST",
    headers: { Authorization: `Bearer ${secret}`, "Content-Type": "application/json" },
    body: JSON.stringify(words),
    // Under the page's own policy, a browser may send `Origin: null`, which the server refuses.
    referrerPolicy: "same-origin",
    signal: AbortSignal.timeout(isStatus ? STATUS_WITHIN_MS : ORDER_WITHIN_MS),
  }).catch(giveUp);
  if (response.ok) return response.json().catch(giveUp);

  const { status, headers } = response;
  if (status === 401) throw new RequestFailed("wrong_secret", "That is not this server's admin secret.");
  if (status === 429) {
    const seconds = Number(headers.get("Retry-After")) || USUAL_WAIT_SECONDS;
    throw new RequestFailed("too_many", `Too many wrong secrets came from this address. Try again in ${seconds} s.`, 1000 * seconds);
  }
  // The server's own refusals are plain text. Anything else is from a proxy.
  const said = headers.get("Content-Type")?.startsWith("text/plain") ? (await response.text().catch(giveUp)).trim() : "";
  if (!said || status === 502 || status === 504) throw new RequestFailed("unreachable", `The server does not answer: its proxy gave ${status}.`);
  if (status === 404 && isStatus) throw new RequestFailed("no_secret", said);
  if (status === 403) throw new RequestFailed("refused", `${said} Behind a proxy, check that it passes on the Host header.`);
  throw new RequestFailed("refused", withoutCommandLine(said));
}

/** @param {string} refusal May name a flag or a command, which the page does not have. */
function withoutCommandLine(refusal) {
  const advice = refusal.match(/^invalid value .* for '[^']*': (.*)$/s)?.[1];
  return advice ? `${capitalised(advice)}.` : refusal.replace(/ See: cardroom admin \w+$/, "");
}
