// Writes what happens at the table, a line an event.

import { spokenCards } from "../games/cards.js";
import { chips } from "../page/amounts.js";
import { clone, part } from "../page/template.js";
import { courseText, landingText } from "../training/autopilot.js";
import { watchForRestores } from "./facts.js";
import { addLines, announce, showNewest } from "./feed.js";

/** @import { Traits, Who } from "../games/contract.js" */
/** @import { Departure, Event } from "../types/protocol.js" */
/** @import { Table, Widget } from "./table.js" */

/** @type {Record<Departure, string>} */
const DEPARTURES = {
  left: "left",
  kicked: "was removed by the host",
  idle: "made no move for ten minutes, and lost the seat",
  absent: "was away, so the rematch is for the others",
  closed: "left, as the table closed",
  gave_way: "left, to keep the table free for people",
};

const RESTORED = "The table was restored from a backup. Play since that backup no longer counts.";

/**
 * @param {Table} table
 * @returns {Widget}
 */
export function mountLog({ root, training }) {
  const panel = part(root, "#log-panel");
  const feed = part(panel, ".feed");
  /** @type {Map<number, string>} Kept after a player leaves, as their hands are still settled. */
  const names = new Map();
  /** @type {Map<string, string>} By id. Only the table's creator is told them. */
  const kickedNames = new Map();
  const isNewlyRestored = watchForRestores();
  panel.addEventListener("opened", () => showNewest(feed));
  training.onChange(() => {
    // The autopilot's reasons give away the count, the edge and the best moves.
    if (training.isTested) for (const reason of feed.querySelectorAll("[data-kind=reason]")) reason.remove();
  });

  return ({ update, game }) => {
    const { view, you, events, skipped } = update;
    for (const { seat, name } of view.seats) names.set(seat, name);
    for (const { player, name } of you.kicked ?? []) kickedNames.set(player, name);
    /** @param {number} seat */
    const who = (seat) => (seat === you.seat ? "You" : (names.get(seat) ?? `Seat ${seat + 1}`));
    const lines = events.flatMap((event) => {
      const isOrdered = event.type === "match_stopped" && view.tournament;
      const text = isOrdered ? "An organiser ended the stage." : narrate(event, who, game.traits, kickedNames) ?? game.narrate(event, who, update);
      return text ? [line(text, event.type)] : [];
    });
    if (you.reason && !training.isTested) lines.unshift(line(`Autopilot: ${you.reason}`, "reason"));
    // The event itself is usually told before anyone has reconnected.
    if (isNewlyRestored(view) && !events.some(({ type }) => type === "restored")) lines.unshift(line(RESTORED, "restored"));
    if (skipped) lines.unshift(line("Some moves were missed while this page caught up.", "skipped"));
    addLines(feed, lines);
    announce(root, lines.filter(({ dataset }) => dataset.kind !== "reason").map(({ textContent }) => spokenCards(textContent)));
  };
}

/**
 * @param {string} text
 * @param {string} kind
 */
function line(text, kind) {
  const element = clone("line");
  element.textContent = text;
  element.dataset.kind = kind;
  return element;
}

/**
 * The events that every game has. The past tense reads the same after a name and after "You".
 * @param {Event} event
 * @param {Who} who
 * @param {Traits} traits
 * @param {Map<string, string>} kickedNames
 */
function narrate(event, who, traits, kickedNames) {
  switch (event.type) {
    case "joined":
      return `${event.name} sat down.`;
    case "leaving":
      return `${who(event.seat)} will go when this ${traits.round} ends.`;
    case "left":
      return `${event.name} ${DEPARTURES[event.why]}.`;
    case "away":
      return `${who(event.seat)} went away.`;
    case "back":
      return `${who(event.seat)} came back.`;
    case "renamed":
      return `${event.from} is now ${event.name}.`;
    case "sat_out":
      return `${who(event.seat)} sat out.`;
    case "timed_out":
      return `${who(event.seat)} ran out of time.`;
    case "topped_up":
      return `${who(event.seat)} topped up by ${chips(event.amount)}.`;
    case "restarted":
      return `${who(event.seat)} started again with ${chips(event.bank)}.`;
    case "autopilot_on":
      return `${who(event.seat)} turned on the autopilot: ${courseText(event, traits)}.`;
    case "autopilot_off":
      return `${who(event.seat)} came off the autopilot${landingText(event.why, traits)}.`;
    case "locked":
      return `The host ${event.locked ? "locked" : "unlocked"} the table.`;
    case "table_named":
      return event.name ? `The host named the table “${event.name}”.` : "The host removed the table’s name.";
    case "match_began":
      return "The match began.";
    case "match_stopped":
      return event.why === "host" ? "The host ended the match." : "The match ended, as all who still had to play were away.";
    case "unkicked":
      return `The host let ${kickedNames.get(event.player) ?? "someone who was kicked"} come back.`;
    case "restored":
      return event.voided == null ? RESTORED : `${RESTORED} The ${traits.round} in play is void, and any stakes went back.`;
    case "rematch":
      return `${who(event.seat)} asked for a rematch.`;
    case "reopened":
      return "The table is waiting for players again.";
    default:
      return undefined;
  }
}
