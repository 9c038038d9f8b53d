// Starts and stops the autopilot, and shows why it made each move.

import { onPress, onSubmit } from "../page/actions.js";
import { openDialog } from "../page/dialog.js";
import { showNotice, showRefusal } from "../page/notices.js";
import { fill, part } from "../page/template.js";
import { offerStyles } from "../table/bots.js";

/** @import { Table, Widget } from "../table/table.js" */
/** @import { Landing, Until } from "../types/protocol.js" */

/** @type {Record<Until, string>} */
export const UNTILS = { shuffle: "until the shuffle", stopped: "until stopped" };

/** @type {Record<Landing, string>} Completes "The autopilot stopped". */
export const LANDINGS = {
  asked: "",
  shuffled: " at the shuffle",
  disconnected: " when the connection was lost",
  out_of_chips: " for lack of chips",
};

/**
 * @param {Table} table
 * @returns {Widget}
 */
export function mountAutopilot({ root, connection, training }) {
  const strip = part(root, ".autopilot");
  const starters = [".dock", "#players-panel"].map((place) => part(root, `${place} .start-autopilot`));
  let isSeated = false;

  // Neither command carries a prompt: the table may move on while the player decides.
  const stop = () => connection.ask({ type: "autopilot", until: null }, "update");

  function askHow() {
    const dialog = openDialog("autopilot-dialog");
    const style = offerStyles(dialog, "perfect");
    onSubmit(part(dialog, "form"), async () => {
      const until = /** @type {Until} */ (part(dialog, ".until", HTMLSelectElement).value);
      await connection.ask({ type: "autopilot", style: style(), until }, "update");
      dialog.close();
      part(strip, "button").focus();
    });
  }

  function drawStarters() {
    for (const button of starters) button.hidden = !isSeated || !strip.hidden || !training.helps;
  }

  for (const button of starters) onPress(button, askHow);
  onPress(part(strip, "button"), stop);
  training.onChange(() => {
    drawStarters();
    if (!training.test || strip.hidden) return;
    fill(strip, { ".why": "" });
    stop().catch(showRefusal);
  });

  return ({ update: { you, events, rules }, autopilot }) => {
    if (!autopilot && !strip.hidden) {
      const landing = events.filter((event) => event.type === "autopilot_off").find(({ seat }) => seat === you.seat);
      // A socket that comes back has missed the event.
      const why = landing?.why ?? (rules ? "disconnected" : "asked");
      if (why !== "asked") showNotice(`The autopilot stopped${LANDINGS[why]}.`);
      fill(strip, { ".why": "" });
    }
    isSeated = you.seat !== null;
    strip.hidden = !autopilot;
    part(root, ".dock").classList.toggle("on-autopilot", Boolean(autopilot));
    drawStarters();
    if (!autopilot) return;
    fill(strip, { ".course": `${autopilot.style}, ${UNTILS[autopilot.until]}` });
    if (you.reason && !training.test) fill(strip, { ".why": you.reason });
  };
}
