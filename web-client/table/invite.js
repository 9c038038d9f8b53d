// The link that brings a friend to the table.

import { bestLink, isLocalOnly, mountCopying, mountSharing, qrCode } from "../link/sharing.js";
import { tableUrl } from "../page/address.js";
import { openDialog } from "../page/dialog.js";
import { clone, fill, part } from "../page/template.js";

/** @import { Connection } from "../link/connection.js" */

/** @param {Parameters<typeof invitation>} terms */
export function openInvite(...terms) {
  const dialog = openDialog("invite-dialog");
  part(dialog, ".invite-place").append(invitation(...terms));
  part(dialog, ".primary:not([hidden])").focus();
}

/**
 * The link, its QR code and the table's code, with buttons that pass the link on.
 * @param {Connection} connection
 * @param {string} code
 * @param {string} offered The server's link.
 */
export function invitation(connection, code, offered) {
  return invitationTo(connection, bestLink(tableUrl(code), offered), code, "Join my table in cardroom");
}

/**
 * @param {Connection} connection
 * @param {URL} link To a table or a club.
 * @param {string} code
 * @param {string} title For the share sheet.
 */
export function invitationTo(connection, link, code, title) {
  const element = clone("invitation");
  element.prepend(qrCode(connection, link));
  mountCopying(element, link.href);
  mountSharing(element, { title, url: link.href });
  fill(element, { ".code": code });
  part(element, ".local-only").hidden = !isLocalOnly(link);
  return element;
}
