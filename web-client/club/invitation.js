// The link that brings a friend to the club.

import { invitationTo } from "../table/invite.js";
import { spacedCode } from "./wording.js";

/** @import { Club } from "./state.js" */

/** @param {Club} club */
export function clubInvitation({ connection, link, code }) {
  return invitationTo(connection, link, spacedCode(code), "Join our game night in cardroom");
}
