// What an organiser can do about one member.

import { bestLink, isLocalOnly, mountCopying, mountSharing, qrCode } from "../link/sharing.js";
import { onPress, onSubmit } from "../page/actions.js";
import { clubUrl } from "../page/address.js";
import { counted } from "../page/amounts.js";
import { openDialog } from "../page/dialog.js";
import { fill, part } from "../page/template.js";

/** @import { MemberRow, Request } from "../types/protocol.js" */
/** @import { Club } from "./state.js" */

/**
 * @param {Club} club
 * @param {MemberRow} row
 */
export function openMember(club, { player: member, name, role }) {
  const dialog = openDialog("club-member-dialog");
  const [field, setRole, given] = [part(dialog, ".rename input", HTMLInputElement), part(dialog, ".set-role"), part(dialog, ".given")];
  /** @param {Request} command */
  const finishWith = (command) => club.send(command).then(() => dialog.close());

  fill(dialog, { "h2 bdi": name, ".set-role": role === "member" ? "Make organiser" : "Make plain member" });
  field.value = name;
  setRole.hidden = club.frame.you.role !== "owner";
  onSubmit(part(dialog, ".rename"), () => finishWith({ type: "rename_member", member, name: field.value }));
  onPress(setRole, () => finishWith({ type: "set_role", member, role: role === "member" ? "organiser" : "member" }));
  onPress(part(dialog, ".remove"), () => confirm(`Remove ${name}? They stay out until an organiser lets them back.`) && finishWith({ type: "remove_member", member }));

  onSubmit(part(dialog, ".give"), async () => {
    const { recovery } = await club.send({ type: "recover_member", member });
    if (!recovery) return;
    const link = bestLink(`${clubUrl(club.code)}#member=${recovery.code}`, recovery.url);
    given.hidden = false;
    given.querySelector(".qr")?.remove();
    given.prepend(qrCode(club.connection, link));
    fill(given, { ".code": recovery.code, ".lasts": counted(Math.round(recovery.seconds / 3600), "hour") });
    fill(dialog, { ".give > button": "Make another code" });
    part(given, ".local-only").hidden = !isLocalOnly(link);
    mountCopying(given, link.href);
    mountSharing(given, { title: "Your way back into our club", url: link.href });
  });
}
