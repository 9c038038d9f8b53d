// Opens a template as a modal dialog, which is gone once it closes.

import { clone, part } from "./template.js";

/** @param {string} template */
export function openDialog(template) {
  const dialog = /** @type {HTMLDialogElement} */ (clone(template));
  dialog.querySelector(".dismiss")?.addEventListener("click", () => dialog.close());
  dialog.onclose = () => dialog.remove();
  // Inside the screen, so that it goes when the screen does.
  part(document, "#screen").append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * A signal that aborts when a dialog closes, or goes with its screen.
 * @param {HTMLDialogElement} dialog
 * @param {AbortSignal} screenSignal
 */
export function whileOpen(dialog, screenSignal) {
  const closed = new AbortController();
  dialog.addEventListener("close", () => closed.abort());
  screenSignal.addEventListener("abort", () => closed.abort(), { signal: closed.signal });
  return closed.signal;
}
