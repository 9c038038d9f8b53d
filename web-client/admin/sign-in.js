// Asks for the admin secret, and tries it on the server.

import { clone, part } from "../page/template.js";
import { failureIn, request } from "./requests.js";

/** As the server has it. Anything else would waste a try, or could not go in a header. */
const SECRET = /^[!-~]{16,}$/;

/**
 * @param {HTMLElement} screen
 * @param {string} why What ended the last sign-in, if the operator did not.
 * @param {(secret: string) => void} onAccepted
 */
export function showSignIn(screen, why, onAccepted) {
  screen.replaceChildren(clone("sign-in"));
  document.title = "Operator · cardroom";
  const [field, button, refusal] = [part(screen, "input", HTMLInputElement), part(screen, "button"), part(screen, ".refusal")];
  part(screen, ".unencrypted").hidden = isSecureContext;
  refusal.textContent = why;
  field.focus();

  /** @param {string} message */
  function refuse(message) {
    refusal.textContent = message;
    field.focus();
    field.select();
  }

  part(screen, "form").onsubmit = async (event) => {
    event.preventDefault();
    if (button.ariaDisabled === "true") return;
    const secret = field.value.trim();
    if (!SECRET.test(secret)) return refuse("That is not an admin secret, which is at least 16 ASCII characters with no spaces.");
    [button.ariaDisabled, refusal.textContent] = ["true", ""];
    try {
      await request(secret, ["status", "--over", "1min"]);
      onAccepted(secret);
    } catch (error) {
      refuse(failureIn(error).message);
    } finally {
      button.ariaDisabled = "false";
    }
  };
}
