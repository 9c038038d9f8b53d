// The club's first tab: the invitation and who has come, then the stages and the ranking, and then the podium.

import { onPress } from "../page/actions.js";
import { chips, counted } from "../page/amounts.js";
import { drawList, fill, part } from "../page/template.js";
import { clubInvitation } from "./invitation.js";
import { mountOrganising, mountSittingOut } from "./organising.js";
import { mountPaging } from "./paging.js";
import { drawPodium } from "./podium.js";
import { drawRanking, offerCsv } from "./ranking.js";
import { drawStages } from "./stages.js";
import { isUnderWay, termsText, titleOf } from "./wording.js";

/** @import { ClubFrame } from "../types/protocol.js" */
/** @import { Follower } from "./following.js" */
/** @import { Club } from "./state.js" */

/**
 * @param {HTMLElement} panel
 * @param {Club} club
 * @param {Follower} follower
 */
export function mountTonight(panel, club, follower) {
  const [invite, ranking] = [part(panel, ".invite-place"), part(panel, ".ranking-box")];
  mountOrganising(panel, club);
  mountSittingOut(part(panel, ".sit-out"), club);

  function inviteAfresh() {
    invite.replaceChildren(clubInvitation(club));
  }
  inviteAfresh();
  // Its QR code is asked of the server, and the answer may have been lost.
  club.onRejoin(() => invite.querySelector(".qr[hidden]") && inviteAfresh());

  mountPaging(ranking, club, ({ tournament }) => tournament?.entrants ?? 0, ({ tournament, you, after }) => {
    if (!tournament) return;
    // To watch another table would be to walk away from one's own.
    const watch = tournament.phase === "playing" && you.status !== "playing" ? (/** @type {string} */ table) => follower.go(table, false) : undefined;
    const own = after === 0 && you.ranking && tournament.ranking.every(({ player }) => player !== you.player) ? [you.ranking] : [];
    drawRanking(part(ranking, "ol"), tournament, [...tournament.ranking, ...own], { viewer: you.player, watch });
  });

  club.onChange((frame) => {
    const { tournament, you } = frame;
    const isFinished = tournament?.phase === "over" && !tournament.cancelled;
    const isOn = isUnderWay(tournament);
    panel.dataset.phase = isFinished ? "over" : isOn ? "on" : "before";
    panel.classList.toggle("for-organiser", club.isOrganiser);
    part(panel, ".invite-box").hidden = part(panel, ".arrivals-box").hidden = isFinished || isOn;
    part(panel, ".podium-place").hidden = part(panel, ".csv").hidden = !isFinished;
    ranking.hidden = !isFinished && !isOn;
    drawPlan(part(panel, ".plan-box"), frame);
    drawArrivals(part(panel, ".arrivals-box"), frame);

    const played = you.status === "playing" || tournament?.cancelled ? undefined : you.ranking?.stage?.table;
    part(panel, ".last-table").hidden = !played;
    onPress(part(panel, ".last-table"), () => played && follower.go(played, false));
    if (!tournament) return;
    const isHidden = tournament.phase === "playing" && tournament.deal === "duplicate";
    fill(ranking, {
      h2: isFinished ? "Final ranking" : tournament.phase === "playing" && !isHidden ? "Live ranking" : "Ranking",
      ".hint": isHidden ? "Scores and tables stay hidden until the stage ends." : "",
    });
    if (!isFinished) return;
    const endedAtMs = frame.season_info.evenings.find((evening) => evening.tournament === tournament.number)?.ended_at_ms;
    drawPodium(part(panel, ".podium-place"), frame.name, { ...tournament, ended_at_ms: endedAtMs }, tournament.ranking);
    offerCsv(part(panel, ".csv"), club.code, `tournament-${tournament.number}.csv`);
  });
}

/**
 * @param {HTMLElement} box
 * @param {ClubFrame} frame
 */
function drawPlan(box, { tournament }) {
  const planned = tournament && !tournament.cancelled ? tournament : undefined;
  fill(box, {
    h2: planned ? titleOf(planned) : "No tournament",
    ".terms": planned ? termsText(planned) : "An organiser sets one up. Meanwhile, anyone can open a table.",
  });
  drawStages(part(box, ".stage-list"), planned);
}

/**
 * @param {HTMLElement} box
 * @param {ClubFrame} frame
 */
function drawArrivals(box, { members, present_count, tournament, you }) {
  const here = members.filter(({ present }) => present);
  const bots = tournament?.phase === "open" ? tournament.bots : 0;
  const tags = [
    ...here.map(({ player, name, playing }) => ({ key: player, name, kind: playing ? "" : "sitting out" })),
    ...(present_count > here.length ? [{ key: "rest", name: `and ${chips(present_count - here.length)} more`, kind: "" }] : []),
    ...(bots > 0 ? [{ key: "bots", name: counted(bots, "bot"), kind: "" }] : []),
  ];
  fill(box, { h2: `${chips(present_count)} here` });
  drawList(part(box, "ul"), tags, {
    template: "club-arrival",
    key: ({ key }) => key,
    draw(tag, { key, name, kind }) {
      fill(tag, { ".name": name, ".detail": kind });
      tag.classList.toggle("own", key === you.player);
      tag.classList.toggle("bots", key === "bots");
    },
  });
}
