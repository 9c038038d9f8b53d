// The player's saved plans: saving the one on show, and opening or deleting another.

import { onPress, onSubmit } from "../page/actions.js";
import { chips } from "../page/amounts.js";
import { showUnlessOffline } from "../page/notices.js";
import { drawList, fill, part } from "../page/template.js";
import { systemTitle } from "./systems.js";

/** @import { Screen } from "../main.js" */
/** @import { SavedPlan } from "../types/protocol.js" */

/**
 * @param {HTMLElement} section
 * @param {Screen} screen
 * @param {object} page
 * @param {() => Promise<void>} page.settle Makes the plan on show the server's latest.
 * @param {(saved: SavedPlan) => Promise<void>} page.open
 */
export function mountSavedPlans(section, { connection, signal }, { settle, open }) {
  const nameField = part(section, "input", HTMLInputElement);
  /** @type {string | undefined} The plan being worked on, which is saved again without a question. */
  let current;
  /** @param {string} text */
  const say = (text) => fill(section, { ".done": text });
  const list = () => connection.ask({ type: "plans" }, "plans");

  onSubmit(part(section, "form"), async () => {
    const name = nameField.value.trim();
    say("");
    // Asked afresh, as another tab may have saved one.
    const same = (await list()).plans.find((plan) => plan.name.toLowerCase() === name.toLowerCase());
    if (same && same.name !== current && !confirm(`Replace your plan “${same.name}”?`)) return;
    await settle();
    await connection.ask({ type: "save_plan", name }, "plans");
    current = name;
    say(`Saved “${name}”.`);
  });

  connection.on("plans", signal, ({ plans }) => {
    drawList(part(section, "ul"), plans, {
      template: "saved-plan",
      key: ({ name }) => name,
      draw(row, saved) {
        const { name, request, saved_at_ms } = saved;
        const day = new Date(saved_at_ms).toLocaleDateString("en-GB", { day: "numeric", month: "short", year: "numeric" });
        const facts = [systemTitle(request.system ?? "hi-lo"), request.bankroll && chips(request.bankroll), day];
        fill(row, { bdi: name, ".detail": facts.filter(Boolean).join(" · ") });
        part(row, ".delete").ariaLabel = `Delete ${name}`;
        onPress(part(row, ".open"), async () => {
          await open(saved).catch((error) => {
            // Another tab may have deleted it.
            refresh();
            throw error;
          });
          nameField.value = current = name;
          say(`Opened “${name}”.`);
        });
        onPress(part(row, ".delete"), async () => {
          if (!confirm(`Delete your plan “${name}”?`)) return;
          await connection.ask({ type: "delete_plan", name }, "plans");
          say(`Deleted “${name}”.`);
          // The button has gone with its row.
          part(section, "form button").focus();
        });
      },
    });
  });

  const refresh = () => void list().catch(showUnlessOffline);
  connection.onReady(signal, refresh);
  refresh();
}
