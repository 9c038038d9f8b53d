// What a club adds to a table's screen: a bar that says how the member stands, and the club's chat beside the table's.

import { presetName } from "../games/registry.js";
import { chips, counted } from "../page/amounts.js";
import { mountCountdown } from "../page/countdown.js";
import { clone, fill, part } from "../page/template.js";
import { announce } from "../table/feed.js";
import { awaitedText, gameName, gameOf, isUnderWay, joined, ordinal, rankNow, roundsText, stageText } from "./wording.js";

/** @import { Table, Widget } from "../table/table.js" */
/** @import { ClubFrame, TournamentTable, Update, View } from "../types/protocol.js" */
/** @import { ClubChat } from "./chat.js" */
/** @import { Club } from "./state.js" */

/**
 * @param {Table} table
 * @param {Club} club
 * @param {() => void} showHome
 * @returns {Widget}
 */
export function mountTableBar({ root, signal, inTurn }, club, showHome) {
  const [bar, back, standing] = [part(root, ".bar"), clone("club-back"), clone("club-standing")];
  part(bar, ".back").replaceWith(back);
  part(bar, ".grow").replaceWith(standing);
  back.onclick = showHome;
  const countDown = mountCountdown(part(standing, ".clock-left"), signal);
  let { frame } = club;
  /** @type {{ update: Update, preset: string } | undefined} */
  let shown;

  function draw() {
    if (!shown) return;
    const { view, you } = shown.update;
    const { tournament } = frame;
    const isRanked = tournament && (isUnderWay(tournament) || (view.tournament && tournament.phase === "over" && !tournament.cancelled));
    const rank = isRanked ? rankNow(tournament, frame.you.ranking) : undefined;
    const aside = tournament && isUnderWay(tournament) ? joined([tournament.paused && "Paused", stageText(tournament)]) : frame.name;
    fill(standing, {
      h1: view.tournament ? `Stage ${view.tournament.stage} of ${view.tournament.stages}` : (view.name ?? presetName(shown.preset)),
      ".own-rank b": rank === undefined ? "" : ordinal(rank),
      ".awaited": view.tournament ? stageDetail(view, view.tournament, frame, you.seat !== null) : aside,
    });
    part(standing, ".own-rank").hidden = rank === undefined;
    standing.classList.toggle("paused", Boolean(tournament?.paused));
    part(bar, ".leave").hidden = Boolean(view.tournament);
    // Nobody may download a duplicate table's records while others have its cards to play.
    part(root, ".downloads").hidden = Boolean(view.tournament?.duplicate) && tournament?.phase === "playing" && tournament.stage === view.tournament?.stage;
    countDown(frame.time_left_ms == null ? null : club.timeLeftMs);
  }

  // In turn, since a rank that moved would give away the cards that are still being dealt.
  club.onChange((latest) => inTurn(() => {
    const [was, is] = [frame, latest].map(({ tournament }) => Boolean(tournament?.paused));
    if (was !== is) announce(root, [is ? "The tournament is paused." : "The pause is over."]);
    frame = latest;
    draw();
  }), signal);
  return ({ update, about }) => {
    const { tournament: own } = update.view;
    if (!shown && own && frame.tournament) announce(root, [`Stage ${own.stage} of ${own.stages}: ${gameName(gameOf(frame.tournament, own.stage))}.`]);
    shown = { update, preset: about.preset };
    draw();
  };
}

/**
 * @param {View} view
 * @param {TournamentTable} table
 * @param {ClubFrame} frame
 * @param {boolean} isSeated
 */
function stageDetail(view, table, { tournament }, isSeated) {
  if (!tournament || view.phase === "over") {
    if (!tournament || !isUnderWay(tournament)) return tournament?.cancelled ? "Cancelled" : "The tournament is over";
    return tournament.paused ? "Paused" : awaitedText(tournament);
  }
  const isArena = view.game === "cows-and-bulls";
  const count = isArena ? view.turn_limit - Math.max(1, view.turn) + 1 : (view.rounds_left ?? view.rounds ?? 0);
  // The bar of a small phone has room for about twenty letters.
  if (tournament.paused) return `Paused · ${chips(count)} left`;
  const left = `${isArena ? counted(count, "turn") : roundsText(gameOf(tournament, table.stage), count)} left`;
  return joined([!isSeated && `Table ${table.number}`, left]);
}

/**
 * Gives the table's chat panel a choice between the table and the club.
 * @param {Table} table
 * @param {ClubChat} chat
 */
export function addClubChat({ root, signal, hear }, chat) {
  const [panel, unread] = [part(root, "#chat-panel"), part(root, ".tabs .unread")];
  // After the table's own feed and form, which its chat finds as the first of their kind.
  const choice = panel.appendChild(clone("club-chat-choice"));
  const place = panel.appendChild(chat.mount(signal));
  const [toTable, toClub] = [part(choice, ".to-table"), part(choice, ".to-club")];

  /** @param {boolean} isClub */
  function choose(isClub) {
    panel.classList.toggle("for-club", isClub);
    place.hidden = !isClub;
    toTable.setAttribute("aria-pressed", String(!isClub));
    toClub.setAttribute("aria-pressed", String(isClub));
    (isClub ? toClub : toTable).classList.remove("has-news");
    chat.noteShown();
  }

  toTable.onclick = () => choose(false);
  toClub.onclick = () => choose(true);
  panel.addEventListener("opened", () => chat.noteShown());
  chat.onUnread(signal, () => {
    if (place.hidden) toClub.classList.add("has-news");
    if (panel.hidden) unread.textContent = String(Number(unread.textContent) + 1);
  });
  hear("chat", () => place.hidden || toTable.classList.add("has-news"));
  choose(true);
}
