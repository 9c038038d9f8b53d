// The list of clubs, closed ones too.

import { chips, counted } from "../page/amounts.js";
import { marksFor, mountList } from "./list.js";

/** @import { Context, Section } from "./dashboard.js" */
/** @import { Tournament } from "./reports.js" */

/**
 * @param {HTMLElement} box
 * @param {Context} context
 * @returns {Section}
 */
export function mountClubs(box, { send, orders }) {
  const none = "No club is in use or closed. A club is listed until a minute after its last member has gone.";
  const draw = mountList(box, { noun: "club", none, search: "Code or name", kinds: ["In use", "Locked", "Closed"] });
  return {
    heading: "Clubs",
    everyMs: 15_000,
    async load() {
      const { clubs, warnings } = await send(["clubs"]);
      const rows = clubs.map((it) => ({
        key: it.club,
        title: { text: it.club, href: `#players/${it.club}` },
        marks: marksFor({ closed: it.closed, locked: it.locked }),
        kinds: marksFor({ "in use": it.present_count > 0 }),
        facts: [it.name, `${counted(it.member_count, "member")}, ${chips(it.present_count)} present`, progress(it.tournament)].map((text) => ({ text })),
        actions: orders.forPlace(it.club, it.closed),
      }));
      draw(rows, warnings);
    },
  };
}

/** @param {Tournament | null} tournament */
function progress(tournament) {
  if (!tournament) return "No tournament";
  const { phase, stage, stages, paused, cancelled } = tournament;
  const place = `stage ${stage} of ${stages}${paused ? ", paused" : ""}`;
  const over = cancelled ? "Tournament cancelled" : "Tournament over";
  return { open: "Tournament not started", playing: `Playing ${place}`, break: `Break after ${place}`, over }[phase];
}
