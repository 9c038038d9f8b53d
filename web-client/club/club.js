// The club screen: gets the connection into the club and keeps it there, and shows the club once it is in.

import { Refused } from "../link/refused.js";
import { takeSecretCode } from "../page/address.js";
import { needMarkup } from "../page/markup.js";
import { showNotice, showRefusal } from "../page/notices.js";
import { askAtTheDoor, showShutOut } from "./door.js";
import { mountHome } from "./home.js";
import { isProjectorAddress, mountProjector } from "./projector.js";
import { Club } from "./state.js";
import { isNameless } from "./wording.js";

/** @import { Screen } from "../main.js" */
/** @import { ClubFrame } from "../types/protocol.js" */

needMarkup(import.meta.url, "club.html", "club.css");

const RETRY_MS = 3000;

/**
 * @param {Screen} screen
 * @param {string} code
 */
export function showClub(screen, code) {
  const { root, connection, signal, goToLobby } = screen;
  const isProjector = isProjectorAddress();
  /** @type {string | undefined} */
  let memberCode;
  /** @type {{ club: Club, closing: AbortController } | undefined} */
  let shown;
  let [hasAskedName, isWaitingForTap, retryTimer] = [isProjector, false, 0];

  /** @param {ClubFrame} frame */
  function show(frame) {
    if (shown) return shown.club.rejoin();
    const closing = new AbortController();
    const club = new Club({ ...screen, signal: closing.signal }, frame, enterWith);
    shown = { club, closing };
    root.replaceChildren();
    return (isProjector ? mountProjector : mountHome)(club);
  }

  function close() {
    shown?.closing.abort();
    shown = undefined;
  }

  /**
   * Throws if the code is refused.
   * @param {string} typed From an organiser.
   */
  async function enterWith(typed) {
    const frame = await connection.ask({ type: "join_club", club: code, code: typed }, "club");
    if (signal.aborted) return;
    [hasAskedName, isWaitingForTap] = [true, false];
    close();
    show(frame);
    showNotice(`Welcome back, ${frame.you.name}.`);
  }

  function carryOn() {
    isWaitingForTap = false;
    return enter();
  }

  function askName() {
    hasAskedName = isWaitingForTap = true;
    askAtTheDoor(screen, code, carryOn, enterWith);
  }

  /**
   * @param {string} heading
   * @param {string} why
   * @param {boolean} [takesCodes]
   */
  function shutOut(heading, why, takesCodes = false) {
    close();
    isWaitingForTap = true;
    showShutOut(screen, { heading, why }, carryOn, takesCodes ? enterWith : undefined);
  }

  async function join() {
    memberCode ??= takeSecretCode("member");
    if (memberCode) {
      await enterWith(memberCode);
      memberCode = undefined;
      return;
    }
    const wantsName = !hasAskedName && !connection.name && !shown;
    // A member whom an organiser has named needs no name of their own.
    const isStranger = wantsName && (await connection.ask({ type: "your_clubs" }, "your_clubs")).clubs.every(({ club }) => club !== code);
    const frame = isStranger ? undefined : await connection.ask({ type: "join_club", club: code }, "club");
    if (signal.aborted) return;
    if (!frame || (wantsName && isNameless(frame.you) && frame.you.status !== "playing")) askName();
    else show(frame);
  }

  async function enter() {
    clearTimeout(retryTimer);
    if (signal.aborted || isWaitingForTap) return;
    try {
      await join();
    } catch (error) {
      if (signal.aborted || Refused.as(error, "offline")) return;
      if (Refused.as(error, "no_table")) {
        shutOut("No club at this link", error.message);
      } else if (Refused.as(error, "not_allowed", "table_full", "bad_token", "bad_value", "bad_message")) {
        shutOut(memberCode ? "That code did not work" : "You cannot come in", error.message, true);
        memberCode = undefined;
      } else {
        showRefusal(error);
        retryTimer = setTimeout(enter, Math.max(RETRY_MS, /** @type {Refused} */ (error).retryAfterMs));
      }
    }
  }

  connection.on("left_club", signal, ({ club, why }) => {
    if (club !== code) return;
    if (why === "closed") shutOut("This club is closed", "The operator of this server has closed it.");
    else if (why === "kicked") shutOut("You are no longer in this club", "You were removed, or an organiser moved your membership to another device.", true);
    // After the answer to `leave_club` has been handed over, since the lobby opens a new socket.
    else queueMicrotask(goToLobby);
  });
  signal.addEventListener("abort", close);
  connection.onReady(signal, enter);
  // The socket may have been welcomed while this module was on its way.
  if (connection.me) enter();
}
