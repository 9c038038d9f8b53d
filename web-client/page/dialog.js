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
