// Keeps the viewer at the table as what they chose to be, seated or watching, through reloads and reconnects.

import { fullName } from "../games/registry.js";
import { sitOrWatch, watch } from "../link/entering.js";
import { takeName } from "../link/naming.js";
import { Refused } from "../link/refused.js";
import { drawPicture } from "../lobby/pictures.js";
import { onPress, onSubmit } from "../page/actions.js";
import { chips } from "../page/amounts.js";
import { openDialog } from "../page/dialog.js";
import { remembered } from "../page/memory.js";
import { showNotice, showRefusal } from "../page/notices.js";
import { fill, part } from "../page/template.js";
import { matchStage, seatsTaken } from "./facts.js";

/** @import { Departure, View } from "../types/protocol.js" */
/** @import { Table, Widget } from "./table.js" */

const RETRY_MS = 3000;

/** @type {Record<Departure, string>} */
const DEPARTURES = {
  left: "You left",
  kicked: "You were removed from",
  idle: "You made no move for ten minutes, and someone took your seat at",
  absent: "A rematch began while you were away from",
  closed: "The operator of this server has closed",
  gave_way: "Your seat was needed at",
};

/**
 * @param {Table} table
 * @returns {Widget}
 */
export function mountSeating({ root, connection, signal, code, goToLobby, inClub }) {
  const role = remembered("sessionStorage", `role.${code}`);
  /** True until someone who came by a link has said whether to sit or watch. */
  let undecided = false;
  let retryTimer = 0;
  /** What Leave asks first; empty if leaving gives nothing up. */
  let leavingQuestion = "";
  /** @type {number | null} */
  let lastSeat = null;
  let hasLostSeat = false;

  async function enter() {
    clearTimeout(retryTimer);
    if (signal.aborted) return;
    const wasAsked = undecided;
    undecided = role.get() === null;
    try {
      const { you, view, preset = view.game } = await (role.get() === "seated" ? sitOrWatch : watch)(connection, code);
      if (you.seat !== null) undecided = false;
      if (undecided && !wasAsked) askAtTheDoor(view, preset);
    } catch (error) {
      undecided = wasAsked;
      if (Refused.as(error, "offline")) return;
      showRefusal(error);
      if (Refused.as(error, "no_table", "not_allowed")) walkOut();
      else retryTimer = setTimeout(enter, Math.max(RETRY_MS, /** @type {Refused} */ (error).retryAfterMs));
    }
  }

  /**
   * @param {View} view
   * @param {string} preset
   */
  function askAtTheDoor(view, preset) {
    const dialog = openDialog("door-dialog");
    const nameField = part(dialog, "input", HTMLInputElement);
    const detail = `${fullName({ game: view.game, preset })} · ${chips(seatsTaken(view))}\u00a0seated`;
    fill(dialog, { ".table-name": view.name ?? "", ".code": code, ".detail": detail });
    drawPicture(dialog, view.game);
    nameField.value = connection.name;
    let sitting = true;
    part(dialog, ".sit").addEventListener("click", () => (sitting = true));
    part(dialog, ".only-watch").addEventListener("click", () => (sitting = false));
    onSubmit(part(dialog, "form"), async () => {
      await takeName(connection, nameField);
      if (sitting) await sitOrWatch(connection, code);
      decide();
      dialog.close();
    });
    dialog.addEventListener("close", decide);
  }

  function decide() {
    undecided = false;
    role.set(role.get() ?? "watching");
  }

  function walkOut() {
    role.set(null);
    goToLobby();
  }

  if (!inClub) connection.onReady(signal, enter);
  connection.on("left", signal, ({ why, bank, id }) => {
    const waiting = bank && why !== "kicked" ? ` Your bank of ${chips(bank)} waits there.` : "";
    if (waiting || id == null) showNotice(`${DEPARTURES[why]} ${code}.${waiting}`);
    // After the answer to `leave` has been handed over, since the lobby opens a new socket.
    queueMicrotask(walkOut);
  });
  onPress(part(root, ".leave"), async () => {
    if (!leavingQuestion || confirm(leavingQuestion)) await connection.ask({ type: "leave" }, "left");
  });
  onPress(part(root, ".sit-down"), () => connection.ask({ type: "join", table: code }, "update"));

  return ({ update: { view, you, events }, about }) => {
    const isUnseated = events.some((event) => event.type === "left" && event.why === "idle" && event.seat === lastSeat);
    hasLostSeat = you.seat === null && (hasLostSeat || isUnseated);
    if (isUnseated) showNotice(`${DEPARTURES.idle} ${code}.`);
    lastSeat = you.seat;
    part(root, ".watching").hidden = you.seat !== null;
    // The button stays: only the server knows whether an idle seat can be freed, or who may pass the lock.
    const obstacle = view.locked ? "locked" : seatsTaken(view) >= about.rules.seats && "full";
    const isUnderWay = matchStage(view) === "under_way";
    const why = isUnderWay ? " Seats open between matches." : obstacle ? ` The table is ${obstacle}.` : "";
    const standing = you.host ? "You are hosting without playing." : `You are watching.${view.tournament ? "" : why}`;
    fill(root, { ".watching p": `${hasLostSeat ? "You made no move for ten minutes, and lost your seat. " : ""}${standing}` });
    part(root, ".sit-down").hidden = isUnderWay || Boolean(view.tournament);
    part(root, ".sit-down").classList.toggle("primary", !you.host);
    leavingQuestion = you.seat === null || you.out ? "" : askBeforeLeaving(view, you.seat);
    if (you.seat !== null) role.set("seated");
    else if (!undecided) role.set("watching");
  };
}

/**
 * A hand of video poker waits for its player, and a bet that has no cards yet goes back.
 * @param {View} view
 * @param {number} own The viewer's seat.
 */
function askBeforeLeaving(view, own) {
  if (view.tournament) return view.phase === "over" ? "" : "Leave this table? Your seat plays on without you until you come back.";
  if (matchStage(view) === "under_way") return "Leave, and give up this match?";
  const isInHand = view.game === "blackjack" && view.phase !== "betting" && view.phase !== "over" && view.seats.some(({ seat, hands }) => seat === own && hands.length > 0);
  return isInHand ? "Leave in mid-hand? Your hand stands as it is, and your bet is won or lost on it." : "";
}
