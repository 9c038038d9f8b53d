// Starts and stops the autopilot, and shows why it made each move.

import { onPress, onSubmit } from "../page/actions.js";
import { openDialog } from "../page/dialog.js";
import { remembered } from "../page/memory.js";
import { orRefuse, showNotice, showUnlessOffline } from "../page/notices.js";
import { fill, part } from "../page/template.js";
import { capitalised } from "../page/words.js";
import { mountPacing } from "./pacing.js";

/** @import { Traits } from "../games/contract.js" */
/** @import { Table, Widget } from "../table/table.js" */
/** @import { Autopilot, Landing, Until } from "../types/protocol.js" */

/** The table where this tab's autopilot is playing, so that a reload can say that it has stopped. */
const runningAt = remembered("sessionStorage", "autopilot");

/**
 * Where an autopilot stops by itself.
 * @param {Traits} traits
 */
function lap({ keepsShoe, round }) {
  return keepsShoe ? "the shuffle" : `the end of the ${round}`;
}

/**
 * @param {Autopilot} autopilot
 * @param {Traits} traits
 */
export function courseText({ style, until }, traits) {
  return `${traits.styles[style]?.name ?? style}, until ${until === "stopped" ? "stopped" : lap(traits)}`;
}

/**
 * Completes "The autopilot stopped".
 * @param {Landing} why
 * @param {Traits} traits
 */
export function landingText(why, traits) {
  return {
    asked: "",
    shuffled: ` at ${lap(traits)}`,
    disconnected: " when the connection was lost",
    out_of_chips: " for lack of chips",
  }[why];
}

/**
 * @param {Table} table
 * @returns {Widget}
 */
export function mountAutopilot(table) {
  const { root, code, signal, connection, training } = table;
  const pacing = mountPacing(table);
  const strip = part(root, ".autopilot");
  const starters = [".dock", "#players-panel"].map((place) => part(root, `${place} .start-autopilot`));
  let isSeated = false;
  let isStopWanted = false;
  signal.addEventListener("abort", () => runningAt.set(null));

  // Neither command carries a prompt: the table may move on while the player decides.
  function stop() {
    isStopWanted = true;
    return connection.ask({ type: "autopilot", until: null }, "update");
  }

  /** @param {Traits} traits */
  async function askHow(traits) {
    const { offerStyles } = await orRefuse(import("../table/bots.js"), "the autopilot");
    const dialog = openDialog("autopilot-dialog");
    const style = offerStyles(dialog, traits.styles, "perfect");
    part(dialog, "label:has(.style-picker)").hidden = Object.keys(traits.styles).length === 1;
    fill(dialog, { "[value=shuffle]": capitalised(lap(traits)) });
    onSubmit(part(dialog, "form"), async () => {
      const until = /** @type {Until} */ (part(dialog, ".until", HTMLSelectElement).value);
      pacing.noteStart();
      await connection.ask({ type: "autopilot", style: style(), until, paced: true }, "update");
      dialog.close();
      part(strip, "button").focus();
    });
  }

  function drawStarters() {
    for (const button of starters) button.hidden = !isSeated || !strip.hidden || !training.helps;
  }

  onPress(part(strip, "button"), stop);
  // A finger that is on Stop has not yet pressed it.
  part(strip, "button").onpointerdown = pacing.hold;
  training.onChange(() => {
    drawStarters();
    if (training.isTested) fill(strip, { ".why": "" });
  });

  return (scene) => {
    const { update: { you, events, rules }, autopilot, game: { traits } } = scene;
    const reason = training.isTested ? undefined : you.reason;
    pacing.follow(scene);
    for (const button of starters) onPress(button, () => askHow(traits));
    // The server may not have heard it, nor yet have noticed that the old socket is dead.
    if (autopilot && rules && isStopWanted) stop().catch(showUnlessOffline);
    if (!autopilot && (!strip.hidden || runningAt.get() === code)) {
      const landing = events.filter((event) => event.type === "autopilot_off").find(({ seat }) => seat === you.seat);
      // A socket that comes back has missed the event.
      const why = landing?.why ?? (rules && !isStopWanted ? "disconnected" : "asked");
      // The reason for a move that stops it would go with the strip.
      if (why !== "asked") showNotice(`The autopilot stopped${landingText(why, traits)}.${reason ? ` ${reason}` : ""}`);
      fill(strip, { ".why": "" });
      runningAt.set(null);
      isStopWanted = false;
    }
    if (autopilot && strip.hidden) runningAt.set(code);
    isSeated = you.seat !== null;
    strip.hidden = !autopilot;
    part(root, ".dock").classList.toggle("on-autopilot", Boolean(autopilot));
    drawStarters();
    if (!autopilot) return;
    fill(strip, { ".course": courseText(autopilot, traits) });
    if (reason) fill(strip, { ".why": reason });
  };
}
