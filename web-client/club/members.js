// The club's members, with each one's own options and the organisers' for the club.

import { takeName } from "../link/naming.js";
import { Refused } from "../link/refused.js";
import { onPress, onSubmit } from "../page/actions.js";
import { counted } from "../page/amounts.js";
import { showNotice } from "../page/notices.js";
import { drawList, fill, part } from "../page/template.js";
import { memberCodeForm } from "./door.js";
import { openMember } from "./member-dialog.js";
import { mountPaging } from "./paging.js";
import { isolated, joined } from "./wording.js";

/** @import { Role } from "../types/protocol.js" */
/** @import { Club } from "./state.js" */

/** @type {Role[]} Each has power over those before it. */
const ROLES = ["member", "organiser", "owner"];

/**
 * @param {HTMLElement} panel
 * @param {Club} club
 */
export function mountMembers(panel, club) {
  const box = part(panel, ".members-box");
  mountOwnOptions(part(panel, ".own-options"), club);
  mountClubOptions(part(panel, ".club-options"), club);

  mountPaging(box, club, ({ member_count }) => member_count, ({ members, member_count, you }) => {
    fill(box, { h2: counted(member_count, "member") });
    drawList(part(box, "ul"), members, {
      template: "club-member",
      key: ({ player }) => player,
      draw(row, member) {
        const { player, name, role, present, playing } = member;
        fill(row, { ".name": name, ".detail": joined([player === you.player && "you", role !== "member" && role, present ? "here" : "away", !playing && "sitting out"]) });
        row.classList.toggle("present", present);
        const isBelow = ROLES.indexOf(role) < ROLES.indexOf(you.role);
        Object.assign(part(row, "button"), { hidden: !isBelow, ariaLabel: `Manage ${name}`, onclick: () => openMember(club, member) });
      },
    });
  });

  club.onChange(({ you: { removed = [] } }) => {
    part(panel, ".removed-box").hidden = removed.length === 0;
    drawList(part(panel, ".removed-box ul"), removed, {
      template: "player",
      key: ({ player }) => player,
      draw(row, { player, name }) {
        fill(row, { ".name": name, button: "Let back" });
        part(row, "button").ariaLabel = `Let back ${name}`;
        onPress(part(row, "button"), () => club.send({ type: "readmit_member", member: player }));
      },
    });
  });
}

/**
 * @param {HTMLElement} box
 * @param {Club} club
 */
function mountOwnOptions(box, club) {
  const [field, leave] = [part(box, "input", HTMLInputElement), part(box, ".leave-club")];
  box.append(memberCodeForm(club.recover));
  onSubmit(part(box, "form"), async () => {
    const wanted = field.value.trim();
    await takeName(club.connection, field);
    const { you } = await club.send({ type: "club" });
    field.value = you.name;
    if (you.name === wanted || you.name === club.connection.name) return;
    const why = "Another member has that name, an organiser chose yours, or names are fixed for this stage.";
    throw new Refused("not_allowed", `Here you are ${isolated(you.name)}. ${why}`);
  });
  onPress(leave, async () => {
    const { name } = club.frame;
    if (!confirm(`Leave ${name} for good? Your results stay, and the link lets you back while the club is not locked.`)) return;
    await club.connection.ask({ type: "leave_club", for_good: true }, "left_club");
    showNotice(`You left ${isolated(name)}.`);
  });
  follow(field, club, () => club.frame.you.name);
  club.onChange(({ you }) => (leave.hidden = you.role === "owner"));
}

/**
 * @param {HTMLElement} box
 * @param {Club} club
 */
function mountClubOptions(box, club) {
  const field = part(box, "input", HTMLInputElement);
  onSubmit(part(box, "form"), () => club.send({ type: "name_club", name: field.value }));
  onPress(part(box, ".lock"), () => club.send({ type: "lock_club", locked: !club.frame.locked }));
  follow(field, club, () => club.frame.name);
  club.onChange(({ locked }) => {
    box.hidden = !club.isOrganiser;
    fill(box, { ".lock": locked ? "Unlock club" : "Lock club", ".hint": locked ? "Only members can come in." : "Anyone with the link can join." });
  });
}

/**
 * Whatever is being typed stays, until the name itself changes.
 * @param {HTMLInputElement} field
 * @param {Club} club
 * @param {() => string} name
 */
function follow(field, club, name) {
  let shown = "";
  club.onChange(() => {
    if (name() !== shown) field.value = shown = name();
  });
}
