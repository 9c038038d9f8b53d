// The organisers' buttons for a tournament, and each member's for sitting one out.

import { onPress } from "../page/actions.js";
import { orRefuse } from "../page/notices.js";
import { fill, part } from "../page/template.js";
import { planOf } from "./plan.js";
import { isUnderWay } from "./wording.js";

/** @import { Style } from "../types/protocol.js" */
/** @import { Club } from "./state.js" */

/**
 * The one button that moves the evening on.
 * @param {HTMLElement} button
 * @param {Club} club
 */
export function mountNextStep(button, club) {
  let changedAtMs = -Infinity;
  onPress(button, async () => {
    // The second half of a double tap on "Set up another" would start it.
    if (performance.now() - changedAtMs < parseFloat(getComputedStyle(button).getPropertyValue("--settle-ms"))) return;
    await nextStep(club)?.take();
  });
  club.onChange(() => {
    const label = nextStep(club)?.label ?? "";
    if (button.textContent && label !== button.textContent) changedAtMs = performance.now();
    button.hidden = label === "";
    if (label !== button.textContent) button.textContent = label;
  });
}

/**
 * @param {Club} club
 * @returns {{ label: string, take: () => Promise<unknown> } | undefined}
 */
function nextStep(club) {
  const { tournament } = club.frame;
  const start = () => club.send({ type: "start_tournament" });
  if (!club.isOrganiser) return undefined;
  if (!tournament) return { label: "Set one up", take: () => club.send({ type: "create_tournament", programme: "evening" }) };
  if (tournament.phase === "open") return { label: "Start", take: start };
  if (tournament.paused) return { label: "Resume", take: () => club.send({ type: "pause_tournament", paused: false }) };
  if (tournament.phase === "break") return { label: "Start now", take: start };
  if (tournament.phase === "playing") return undefined;
  return {
    label: "Set up another",
    async take() {
      const { presets } = await club.connection.ask({ type: "presets" }, "presets");
      await club.send({ type: "create_tournament", ...planOf(tournament, presets) });
    },
  };
}

/**
 * @param {HTMLElement} button
 * @param {Club} club
 */
export function mountSittingOut(button, club) {
  onPress(button, async () => {
    const { you, tournament } = club.frame;
    const loss = tournament?.format === "knockout" ? "You may be out of the knockout for good." : "You keep the points that you have.";
    if (you.status === "playing" && !confirm(`Sit out now? Your seat plays this stage without you. ${loss}`)) return;
    await club.send({ type: "enter", playing: !you.playing });
  });
  club.onChange(({ you }) => {
    button.hidden = ["idle", "knocked_out", "too_late"].includes(you.status);
    button.textContent = you.playing ? "Sit out" : "Play after all";
  });
}

/**
 * @param {HTMLElement} panel
 * @param {Club} club
 */
export function mountOrganising(panel, club) {
  const style = part(panel, ".bot-style", HTMLSelectElement);
  onPress(part(panel, ".change-plan"), async () => {
    await (await orRefuse(import("./plan-form.js"), "the form")).openPlanForm(club);
  });
  onPress(part(panel, ".add-bot"), () => club.send({ type: "add_entrant_bot", style: /** @type {Style} */ (style.value) }));
  onPress(part(panel, ".remove-bot"), () => club.send({ type: "remove_entrant_bot" }));
  onPress(part(panel, ".pause"), () => club.send({ type: "pause_tournament", paused: true }));
  onPress(part(panel, ".end-stage"), () => confirm("End this stage now? Everyone is ranked as they stand.") && club.send({ type: "end_stage" }));
  onPress(part(panel, ".cancel"), () => confirm("Cancel the tournament? It will have no result, and give no points.") && club.send({ type: "cancel_tournament" }));

  club.onChange(({ tournament }) => {
    const [isOpen, isOn] = [tournament?.phase === "open", isUnderWay(tournament)];
    const offered = {
      ".change-plan": !isOn,
      ".bot-tools": isOpen,
      ".remove-bot": isOpen && Boolean(tournament?.bots),
      ".pause": isOn && !tournament?.paused,
      ".end-stage": tournament?.phase === "playing",
      ".cancel": isOn,
    };
    for (const [selector, isOffered] of Object.entries(offered)) part(panel, selector).hidden = !isOffered || !club.isOrganiser;
    fill(panel, { ".change-plan": isOpen ? "Change games" : "Choose other games" });
  });
}
