// The screen that asks for the server's password. The password goes to the server once, and is kept nowhere.

import { onSubmit } from "../page/actions.js";
import { needMarkup } from "../page/markup.js";
import { clone, part } from "../page/template.js";
import { storedToken } from "./login.js";
import { Refused } from "./refused.js";
import { onResume } from "./watchdog.js";

/** @import { Screen } from "../main.js" */

needMarkup(import.meta.url, "password.html", "password.css");

/**
 * @param {Pick<Screen, "root" | "connection" | "signal">} screen
 * @param {() => void} goOn Called once the browser has been let in, by this tab or another.
 */
export function askForPassword({ root, connection, signal }, goOn) {
  const form = clone("password-form");
  const field = part(form, "[name=password]", HTMLInputElement);
  const show = part(form, "[type=checkbox]", HTMLInputElement);
  part(form, storedToken.get() ? ".newcomer" : ".returning").hidden = true;
  show.onchange = () => (field.type = show.checked ? "text" : "password");
  field.oninput = () => field.removeAttribute("aria-invalid");

  onSubmit(form, async () => {
    try {
      await connection.admit(field.value);
    } catch (error) {
      if (Refused.as(error, "bad_password")) {
        field.setAttribute("aria-invalid", "true");
        field.focus();
        field.select();
      }
      throw error;
    }
  });

  // Tabs share their token, so another may have got it admitted. A hello without a password uses up no try.
  const tryToken = () => form.hasAttribute("aria-busy") || connection.open();
  const tabs = new BroadcastChannel("cardroom.admitted");
  tabs.onmessage = tryToken;
  onResume(tryToken, signal);
  signal.addEventListener("abort", () => tabs.close());
  connection.onReady(signal, () => {
    if (form.hasAttribute("aria-busy")) tabs.postMessage(null);
    // A password manager offers to save what was in a password field when its form went.
    field.type = "password";
    goOn();
  });

  root.replaceChildren(form);
  document.title = "Password · cardroom";
  field.focus();
}
