// The link that brings a friend to the table.

import { onPress } from "../page/actions.js";
import { tableUrl } from "../page/address.js";
import { openDialog } from "../page/dialog.js";
import { clone, fill, part } from "../page/template.js";

const THIS_MACHINE = /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;

/**
 * @param {string} code
 * @param {string} offered The server's link.
 */
export function openInvite(code, offered) {
  const dialog = openDialog("invite-dialog");
  part(dialog, ".invite-place").append(invitation(code, offered));
  part(dialog, ".copy").focus();
}

/**
 * The link and the code, with a button that copies the link.
 * @param {string} code
 * @param {string} offered The server's link.
 */
export function invitation(code, offered) {
  const link = bestLink(code, offered);
  const element = clone("invitation");
  const field = part(element, "input", HTMLInputElement);
  field.value = link.href;
  field.onfocus = () => field.select();
  fill(element, { ".code": code });
  part(element, ".local-only").hidden = !THIS_MACHINE.test(link.hostname);
  onPress(part(element, ".copy"), async () => {
    fill(element, { ".copied": (await copy(field)) ? "Copied." : "Select the link and copy it." });
  });
  return element;
}

/**
 * The server's link matters when it names a public address. Otherwise the page knows better, as only it sees a
 * proxy's scheme and path.
 * @param {string} code
 * @param {string} offered
 */
export function bestLink(code, offered) {
  const own = new URL(tableUrl(code));
  const servers = new URL(offered, own);
  return servers.hostname === own.hostname || THIS_MACHINE.test(servers.hostname) ? own : servers;
}

/** @param {HTMLInputElement} field */
async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // A page on plain http has no `navigator.clipboard`.
    return document.execCommand("copy");
  }
}
