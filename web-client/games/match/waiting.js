// The sheet before a match: the invite, who has sat down, the free seats, and bots to fill them.

import { onPress } from "../../page/actions.js";
import { chips, counted } from "../../page/amounts.js";
import { clone, drawList, fill, part } from "../../page/template.js";
import { listed } from "../../page/words.js";
import { badgeText, knownSeats, seatsTaken } from "../../table/facts.js";
import { invitation } from "../../table/invite.js";

/** @import { About } from "../../table/table.js" */
/** @import { Style } from "../../types/protocol.js" */
/** @import { Stage, Styles } from "../contract.js" */
/** @import { Update } from "./match.js" */

/** More free seats than this are shown as one. */
const FREE_SEATS_SHOWN = 6;
const MOST_NAMED = 3;
const STAGE_START = "It starts when everyone has come, or after half a minute without the rest.";

/**
 * @param {Stage} stage
 * @param {Styles} styles
 * @returns {(update: Update, about: About) => void}
 */
export function mountWaiting({ felt, connection, code, inClub }, styles) {
  const sheet = clone("match-waiting");
  const invite = part(sheet, ".invite-place");
  const bots = part(sheet, ".bot-offers");
  felt.append(sheet);

  for (const [style, { name, summary }] of Object.entries(styles)) {
    const button = Object.assign(clone("match-bot-offer"), { textContent: `Add ${name} bot`, title: summary });
    onPress(button, () => connection.ask({ type: "add_bot", style: /** @type {Style} */ (style) }, "update"));
    bots.append(button);
  }

  return (update, about) => {
    const { view, you } = update;
    sheet.hidden = view.phase !== "waiting";
    if (sheet.hidden) return;
    invite.hidden = Boolean(inClub || view.tournament);
    if (!invite.hidden && !invite.firstChild) invite.append(invitation(connection, code, about.invite));
    bots.hidden = !you.host || view.free_seats === 0 || about.rules.seats === 1;
    const count = `${chips(seatsTaken(view))} of ${counted(about.rules.seats, "seat")} taken.`;
    fill(sheet, { ".seat-count": view.tournament ? STAGE_START : `${count} ${startText(update)}` });
    drawList(part(sheet, ".roster"), roster(update), {
      template: "match-roster-seat",
      key: ({ key }) => key,
      draw(row, { name, badge = "", detail = "", kind }) {
        row.className = kind;
        fill(row, { ".name": name, ".badge": badge, ".detail": detail });
      },
    });
  };
}

/** @param {Update} update */
function startText({ view, you }) {
  if (view.host_starts) return `It starts when ${you.host ? "you say" : "the host says"}.`;
  if (view.free_seats) return "It starts when they are full, or when the host says.";
  const away = knownSeats({ view, you }).seats.filter((seat) => seat.away).map(({ name }) => name);
  const isNamed = away.length > 0 && away.length <= MOST_NAMED;
  const back = isNamed ? `${listed(away)} ${away.length > 1 ? "are" : "is"}` : "everyone is";
  return `It starts when ${back} connected again, or when ${you.may_start ? "you say" : "the host says"}.`;
}

/**
 * @param {Update} update
 * @returns {{ key: string, kind: string, name: string, badge?: string, detail?: string }[]}
 */
function roster({ view, you }) {
  const { seats, unlisted } = knownSeats({ view, you });
  const taken = seats.map((seat) => ({
    key: seat.player,
    kind: seat.seat === you.seat ? "own" : "",
    name: seat.name,
    badge: badgeText(seat),
    detail: seat.away ? "away" : seat.seat === view.host ? "host" : "",
  }));
  const rest = unlisted > 0 ? [{ key: "rest", kind: "", name: `and ${chips(unlisted)} more` }] : [];
  const freeSeats = view.free_seats ?? 0;
  const isRoomy = freeSeats > FREE_SEATS_SHOWN;
  const free = isRoomy ? [counted(freeSeats, "free seat")] : Array(freeSeats).fill("Free seat");
  return [...taken, ...rest, ...free.map((name, index) => ({ key: `free ${index}`, kind: "free", name }))];
}
