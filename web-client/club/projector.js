// The club in big type for a room: how to join, who has, the live ranking and the podium. It never goes to a table.

import { isLocalOnly, qrCode } from "../link/sharing.js";
import { onPress } from "../page/actions.js";
import { clubUrl } from "../page/address.js";
import { chips, counted } from "../page/amounts.js";
import { mountCountdown } from "../page/countdown.js";
import { needMarkup } from "../page/markup.js";
import { showUnlessOffline } from "../page/notices.js";
import { clone, drawList, fill, part } from "../page/template.js";
import { mountWall } from "../page/wall.js";
import { wakeLock } from "../table/wake-lock.js";
import { mountNextStep, mountSittingOut } from "./organising.js";
import { drawPodium } from "./podium.js";
import { drawRanking } from "./ranking.js";
import { mountSeasonPlot } from "./season-plot.js";
import { drawSeasonRows } from "./season.js";
import { drawStages } from "./stages.js";
import { awaitedText, isNameless, isUnderWay, isolated, joined, spacedCode, stageText, titleOf } from "./wording.js";

/** @import { ClubFrame, MemberRow } from "../types/protocol.js" */
/** @import { Club } from "./state.js" */

needMarkup(import.meta.url, "projector.html", "projector.css");

/** More could not be read from across a room. */
const MOST_NAMES = 300;
const LEADERS = 10;

/** @param {string} code */
export function projectorUrl(code) {
  return `${clubUrl(code)}?projector`;
}

export function isProjectorAddress() {
  return new URLSearchParams(location.search).has("projector");
}

/** @param {Club} club */
export function mountProjector(club) {
  const { screen, signal, connection, link } = club;
  const wall = screen.root.appendChild(clone("club-projector"));
  const countDown = mountCountdown(part(wall, ".break-clock"), signal);
  const drawPlot = mountSeasonPlot(part(wall, ".chart"));
  let showsSeason = false;

  const drawQr = () => part(wall, ".qr-place").replaceChildren(qrCode(connection, link));
  drawQr();
  club.onRejoin(() => wall.querySelector(".qr[hidden]") && drawQr());
  const lobby = new URL("..", link);
  fill(wall, { ".address": (lobby.host + lobby.pathname).replace(/\/$/, ""), ".big-code": spacedCode(club.code) });
  part(wall, ".local-only").hidden = !isLocalOnly(link);
  mountArrivals(part(wall, ".name-wall"), club);
  mountNextStep(part(wall, ".next-step"), club);
  mountSittingOut(part(wall, ".sit-out"), club);
  sitOutIfNobody(club);
  onPress(part(wall, ".close"), () => screen.goToClub(clubUrl(club.code)));
  onPress(part(wall, ".show-season"), () => {
    showsSeason = !showsSeason;
    draw(club.frame);
  });
  wakeLock(signal)(true);

  /** @param {ClubFrame} frame */
  function draw({ name, tournament, present_count, you, season, season_info, locked }) {
    const planned = tournament && !tournament.cancelled ? tournament : undefined;
    const isOn = isUnderWay(planned);
    showsSeason &&= !isOn && season.length > 0;
    const scene = showsSeason ? "season" : isOn ? "ranking" : planned?.phase === "over" ? "podium" : "arrivals";
    wall.dataset.scene = scene;
    for (const each of wall.querySelectorAll("[data-scenes]")) each.toggleAttribute("hidden", !each.getAttribute("data-scenes")?.includes(scene));
    wall.classList.toggle("by-skill", planned?.score === "skill");
    const ranking = planned?.phase !== "playing" ? "Ranking" : planned.deal === "duplicate" ? "Scores come when the stage ends" : "Live ranking";
    const leaders = { arrivals: `${chips(present_count - Number(isOnlyProjecting(you)))} here`, ranking, podium: "Final ranking", season: `Season ${season_info.number}` };
    const playing = planned?.phase === "playing" && planned.tables_left > 0 && `${counted(planned.tables_left, "table")} playing`;
    fill(wall, {
      h1: name,
      ".board-title": joined([leaders[scene], scene === "arrivals" && Boolean(planned?.bots) && counted(planned?.bots ?? 0, "bot"), scene === "arrivals" && planned && isolated(titleOf(planned))]),
      ".stage-title": planned && isOn ? stageText(planned) : "",
      ".awaited": planned && isOn ? joined([planned.paused && "Paused", playing || awaitedText(planned)]) : "",
      ".how": locked ? "The club is locked. Members can go to" : "Scan this, or go to",
      ".show-season": showsSeason ? "Back" : "Season",
    });
    part(wall, ".show-season").hidden = isOn || season.length === 0;
    part(wall, ".entered").hidden = !["entered", "playing"].includes(you.status);
    part(wall, ".sit-out").classList.toggle("urged", you.playing);
    countDown(club.timeLeftMs);
    drawStages(part(wall, ".stage-list"), planned);
    if (scene === "season") drawSeasonRows(part(wall, ".season-ranking"), season.slice(0, LEADERS), undefined, drawPlot(season_info, season));
    if (planned) drawRanking(part(wall, ".ranking"), planned, planned.ranking, { most: LEADERS });
    if (planned && scene === "podium") {
      const endedAtMs = season_info.evenings.find((evening) => evening.tournament === planned.number)?.ended_at_ms;
      drawPodium(part(wall, ".podium-place"), name, { ...planned, ended_at_ms: endedAtMs }, planned.ranking);
    }
    document.title = joined(["Projector", name, "cardroom"]);
  }
  club.onChange(draw);
}

/** @param {MemberRow} member */
function isOnlyProjecting(member) {
  return !member.playing && isNameless(member);
}

/**
 * A browser that has come only to project, and has no name, is nobody who could play.
 * @param {Club} club
 */
function sitOutIfNobody(club) {
  let isAsking = false;
  club.onChange(({ you }) => {
    if (isAsking || !you.playing || !isNameless(you) || you.ranking) return;
    isAsking = true;
    club.send({ type: "enter", playing: false, always: true }).catch(showUnlessOffline).finally(() => (isAsking = false));
  });
}

/**
 * @param {HTMLElement} list
 * @param {Club} club
 */
function mountArrivals(list, club) {
  const fit = mountWall(list, club.signal);
  let isAsking = false;

  /** Those who are present come first in the list, so its pages are read until one has someone who is not. */
  async function draw() {
    const asked = club.frame;
    /** @type {Map<string, MemberRow>} Someone who comes between two pages can put a member on both. */
    const here = new Map();
    for (let page = asked; ; page = await club.send({ type: "club", after: page.next })) {
      for (const member of page.members.filter(({ present }) => present)) here.set(member.player, member);
      if (page.next == null || !page.members.at(-1)?.present || here.size >= Math.min(MOST_NAMES, page.present_count)) break;
    }
    const unlisted = here.size >= MOST_NAMES ? asked.present_count - here.size : 0;
    const shown = [...here.values()].filter((member) => !isOnlyProjecting(member));
    drawList(list, [...shown, ...(unlisted > 0 ? [{ player: "", name: `and ${chips(unlisted)} more`, playing: true }] : [])], {
      template: "club-arrival",
      key: ({ player }) => player,
      draw: (tag, { name, playing }) => fill(tag, { ".name": name, ".detail": playing ? "" : "sitting out" }),
    });
    fit();
    if (club.frame !== asked) await draw();
  }

  club.onChange(({ tournament }) => {
    if (isAsking || isUnderWay(tournament)) return;
    isAsking = true;
    draw().catch(showUnlessOffline).finally(() => (isAsking = false));
  });
}
