// The dialog with the link that brings a friend to the table.

import { onPress } from "../page/actions.js";
import { tableUrl } from "../page/address.js";
import { openDialog } from "../page/dialog.js";
import { fill, part } from "../page/template.js";

const THIS_MACHINE = /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;

/**
 * @param {string} code
 * @param {string} offered The server's link.
 */
export function openInvite(code, offered) {
  const link = bestLink(code, offered);
  const dialog = openDialog("invite-dialog");
  const field = part(dialog, "input", HTMLInputElement);
  field.value = link.href;
  field.onfocus = () => field.select();
  fill(dialog, { ".code": code });
  part(dialog, ".local-only").hidden = !THIS_MACHINE.test(link.hostname);
  onPress(part(dialog, ".copy"), async () => {
    fill(dialog, { ".copied": (await copy(field)) ? "Copied." : "Select the link and copy it." });
  });
}

/**
 * The server's link matters when it names a public address. Otherwise the page knows better, as only it sees a
 * proxy's scheme and path.
 * @param {string} code
 * @param {string} offered
 */
function bestLink(code, offered) {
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
