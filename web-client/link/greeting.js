// Says hello on a new socket: as the player that this browser was, or else as a new one.

import { remembered } from "../page/memory.js";
import { rootToken, tokenInCookie } from "./login.js";
import { Refused } from "./refused.js";

/** @import { Welcome } from "../types/protocol.js" */
/** @typedef {(fields: { token?: string, name?: string }) => Promise<Welcome>} Hello Throws `Refused`. */

export const chosenName = remembered("localStorage", "name");

/**
 * Comes back as the player that this browser was, if the server knows of one.
 * @param {Hello} hello
 * @param {string | null} stored
 */
export async function resume(hello, stored) {
  return (
    (await tryHello(hello, "token", stored)) ??
    (await tryHello(hello, "token", await tokenInCookie())) ??
    tryHello(hello, "token", stored ? null : rootToken.get())
  );
}

/**
 * A server that has lost the token can still be told the name.
 * @param {Hello} hello
 */
export async function startAfresh(hello) {
  return (await tryHello(hello, "name", chosenName.get())) ?? hello({});
}

/**
 * @param {Hello} hello
 * @param {"token" | "name"} field
 * @param {string | null | undefined} value
 */
async function tryHello(hello, field, value) {
  if (!value) return undefined;
  try {
    return await hello({ [field]: value });
  } catch (error) {
    if (!Refused.as(error, "bad_token", "bad_value")) throw error;
    return undefined;
  }
}
