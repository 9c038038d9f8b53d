// Wires buttons and forms to commands: one at a time, with any refusal shown.

import { showNotice, showRefusal } from "./notices.js";

/**
 * @param {HTMLElement} button
 * @param {() => unknown} action
 */
export function onPress(button, action) {
  button.onclick = () => run(button, action);
}

/**
 * A form with a `.refusal` shows its own, as a modal dialog hides the page's.
 * @param {HTMLElement} form
 * @param {() => unknown} action
 */
export function onSubmit(form, action) {
  form.onsubmit = (event) => {
    event.preventDefault();
    run(form, action);
  };
}

/**
 * Greys a button out without `disabled`, which would drop its focus. Its action must check for itself.
 * @param {HTMLElement} button
 * @param {boolean} isLive
 */
export function setLive(button, isLive) {
  button.setAttribute("aria-disabled", String(!isLive));
}

/**
 * @param {HTMLElement} control
 * @param {() => unknown} action
 */
async function run(control, action) {
  if (control.hasAttribute("aria-busy")) return;
  const place = control.querySelector(".refusal");
  place?.replaceChildren();
  showNotice("");
  control.setAttribute("aria-busy", "true");
  try {
    await action();
  } catch (error) {
    showRefusal(error, place);
  } finally {
    control.removeAttribute("aria-busy");
  }
}
