// The Hint button, and its answer for as long as the same choice is open.

import { onPress, setLive } from "../page/actions.js";
import { fill, part } from "../page/template.js";

/** @import { Table, Widget } from "../table/table.js" */

/**
 * @param {Table} table
 * @returns {Widget}
 */
export function mountHint({ root, askInTurn, training }) {
  const button = part(root, ".ask-hint");
  /** The choice that is open, and the update that first showed it. */
  let choice = { key: "", seq: 0, isOwn: false };
  let terms = "";

  /** @param {string} text */
  const say = (text) => fill(root, { ".given-hint": text });

  function draw() {
    button.hidden = !choice.isOwn || !training.helps;
    if (button.hidden) say("");
  }

  training.onChange(() => {
    // A hint leads with what the standard wants.
    const wanted = JSON.stringify([training.standard, training.counting]);
    if (wanted !== terms) say("");
    terms = wanted;
    draw();
  });
  onPress(button, async () => {
    if (button.ariaDisabled === "true") return;
    const { seq, hint } = await askInTurn({ type: "advice", topic: "hint" }, "advice");
    if (seq >= choice.seq && !button.hidden) say(hint);
  });

  return ({ update: { seq, view, you }, autopilot, isDealing }) => {
    const key = `${view.restored?.at_ms} ${view.round} ${you.prompt}`;
    if (key !== choice.key) {
      choice = { ...choice, key, seq };
      say("");
    }
    choice.isOwn = !autopilot && you.actions.some((action) => action !== "top_up" && action !== "again");
    setLive(button, !isDealing);
    draw();
  };
}
