// The club's own screen: its header, its tabs, and a dock that says what the member is waiting for.

import { onPress } from "../page/actions.js";
import { chips, counted } from "../page/amounts.js";
import { mountCountdown } from "../page/countdown.js";
import { openDialog } from "../page/dialog.js";
import { orRefuse } from "../page/notices.js";
import { clone, fill, part } from "../page/template.js";
import { wakeLock } from "../table/wake-lock.js";
import { ClubChat } from "./chat.js";
import { DealAudit } from "./deal-audit.js";
import { Follower } from "./following.js";
import { clubInvitation } from "./invitation.js";
import { mountMembers } from "./members.js";
import { mountNextStep } from "./organising.js";
import { projectorUrl } from "./projector.js";
import { mountSeason } from "./season.js";
import { addClubChat, mountTableBar } from "./table-bar.js";
import { mountTables } from "./tables.js";
import { mountTonight } from "./tonight.js";
import { isUnderWay, joined, standingText, waitingText } from "./wording.js";

/** @import { Table, Widget } from "../table/table.js" */
/** @import { Club } from "./state.js" */

/** @param {Club} club */
export function mountHome(club) {
  const { screen, signal } = club;
  const home = screen.root.appendChild(clone("club"));
  const dock = part(home, ".club-dock");
  const [chat, audit, keepAwake] = [new ClubChat(club), new DealAudit(club), wakeLock(signal)];
  const follower = new Follower(club, home, mountAtTable, drawDock);
  const countDown = mountCountdown(part(dock, ".clock"), signal);
  const showTab = mountTabs(home, () => {
    chat.noteShown();
    drawDock();
  });

  /**
   * @param {Table} table
   * @returns {Widget}
   */
  function mountAtTable(table) {
    addClubChat(table, chat);
    const widgets = [mountTableBar(table, club, () => follower.showHome()), audit.mountAtTable(table)];
    return (scene) => widgets.forEach((draw) => draw(scene));
  }

  function drawDock() {
    const [{ frame }, { visit }] = [club, follower];
    const waiting = visit?.isYourTurn ? `${frame.tournament?.paused ? "Paused. " : ""}Your move` : waitingText(frame);
    fill(dock, { ".standing": standingText(frame), ".waiting": waiting });
    fill(home, { ".tabs .unread": chat.unread > 0 ? chips(chat.unread) : "" });
    dock.classList.toggle("yours", Boolean(visit?.isYourTurn));
    part(dock, ".to-table").hidden = !visit;
    countDown(club.timeLeftMs);
    // A table keeps the title, which says whose turn it is.
    if (!visit) document.title = joined([waiting, frame.name, "cardroom"]);
  }

  mountHeader(home, club);
  mountTonight(part(home, "#tonight-panel"), club, follower);
  audit.mountMark(part(home, "#tonight-panel"));
  mountSeason(part(home, "#season-panel"), club);
  mountMembers(part(home, "#members-panel"), club);
  mountTables(part(home, "#tables-panel"), club, follower);
  part(home, "#club-chat-panel").append(chat.mount(signal));
  mountNextStep(part(dock, ".next-step"), club);
  part(dock, ".to-table").onclick = () => follower.showTable();
  chat.onUnread(signal, drawDock);

  let phase = club.frame.tournament?.phase;
  club.onChange(({ tournament, you }) => {
    const isNewPhase = tournament?.phase !== phase;
    phase = tournament?.phase;
    // Whoever comes back from a table wants the ranking, and nobody should miss the podium.
    if (isNewPhase && (home.hidden || (phase === "over" && !document.activeElement?.matches("input")))) showTab("tonight-panel");
    if (isNewPhase) part(home, "#tonight-panel").scrollTop = 0;
    // A phone that locks itself between stages would miss the next.
    keepAwake(you.playing && (phase === "open" || isUnderWay(tournament)));
    drawDock();
  });
  showTab("tonight-panel");
  follower.start();
}

/**
 * @param {HTMLElement} home
 * @param {Club} club
 */
function mountHeader(home, club) {
  const header = part(home, "header");
  onPress(part(header, ".show-invite"), () => {
    const dialog = openDialog("invite-dialog");
    part(dialog, ".invite-place").append(clubInvitation(club));
    part(dialog, ".primary:not([hidden])").focus();
  });
  onPress(part(header, ".show-projector"), () => {
    // This tab is needed at its table.
    if (club.frame.you.status === "playing") open(projectorUrl(club.code));
    else club.screen.goToClub(projectorUrl(club.code));
  });
  onPress(part(header, ".show-settings"), async () => {
    (await orRefuse(import("../settings/dialog.js"), "the settings")).openSettings(club.screen);
  });
  club.onChange(({ name, present_count, member_count, locked }) => {
    fill(header, { h1: name, ".detail": joined([locked && "locked", `${chips(present_count)} here`, member_count > present_count && counted(member_count, "member")]) });
  });
}

/**
 * @param {HTMLElement} home
 * @param {() => void} onShown
 * @returns {(panelId: string) => void}
 */
function mountTabs(home, onShown) {
  const tabs = [...part(home, ".tabs").querySelectorAll("button")];

  /** @param {string | null} wanted */
  function show(wanted) {
    for (const tab of tabs) {
      const panel = part(home, `#${tab.getAttribute("aria-controls")}`);
      panel.hidden = panel.id !== wanted;
      tab.setAttribute("aria-expanded", String(!panel.hidden));
    }
    onShown();
  }

  for (const tab of tabs) tab.onclick = () => show(tab.getAttribute("aria-controls"));
  return show;
}
