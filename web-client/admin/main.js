// Starts the operator's page, and goes between signing in and the dashboard.

import { neededMarkup } from "../page/markup.js";
import { remembered } from "../page/memory.js";
import { part } from "../page/template.js";
import { showDashboard } from "./dashboard.js";
import { failureIn, request } from "./requests.js";
import { showSignIn } from "./sign-in.js";

const screen = part(document, "#screen");

/** Two servers may share an origin, under different paths. */
const keptSecret = remembered("sessionStorage", `admin-secret:${location.pathname}`);

/** @param {string} secret */
function enter(secret) {
  keptSecret.set(secret);
  const signedIn = new AbortController();

  function signOut(why = "") {
    if (signedIn.signal.aborted) return;
    signedIn.abort();
    keptSecret.set(null);
    showSignIn(screen, why, enter);
  }

  /**
   * Never settles once signed out, so that nothing more is drawn or sent: each wrong secret uses up a try.
   * @param {string[]} words
   */
  async function send(words) {
    const never = /** @type {Promise<never>} */ (new Promise(() => {}));
    if (signedIn.signal.aborted) return never;
    try {
      const report = await request(secret, words);
      return signedIn.signal.aborted ? never : report;
    } catch (error) {
      const { cause, message } = failureIn(error);
      if (cause === "wrong_secret") signOut("The server no longer takes that secret. It may have been restarted with another.");
      if (cause === "no_secret") signOut(message);
      if (signedIn.signal.aborted) return never;
      throw error;
    }
  }

  showDashboard(screen, { send, signOut, signal: signedIn.signal });
}

neededMarkup().then(
  () => {
    const secret = keptSecret.get();
    if (secret) enter(secret);
    else showSignIn(screen, "", enter);
  },
  () => (screen.textContent = "Could not load this page. Reload it to try again."),
);
