// Puts a club's tournament, and a member's part in it, into words.

import { GAMES } from "../games/registry.js";
import { chips, counted } from "../page/amounts.js";
import { capitalised, listed } from "../page/words.js";

/** @import { ClubFrame, RankingRow, StageView, TournamentView } from "../types/protocol.js" */

/** The names of those who share a win are left to their step if they are longer than this, together. */
const MOST_WINNERS_LETTERS = 26;

const ordinals = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Partial<Record<Intl.LDMLPluralRule, string>>} */
const SUFFIXES = { one: "st", two: "nd", few: "rd" };

export const day = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short" });
export const fullDay = new Intl.DateTimeFormat("en-GB", { dateStyle: "long" });

/** @param {number} rank */
export function ordinal(rank) {
  return chips(rank) + (SUFFIXES[ordinals.select(rank)] ?? "th");
}

/** @param {number} amount In halves. */
export function points(amount) {
  const whole = Math.floor(amount);
  return amount === whole ? chips(whole) : `${whole > 0 ? chips(whole) : ""}½`;
}

/** @param {number} amount */
export function pointsUnit(amount) {
  return amount > 0 && amount <= 1 ? "point" : "points";
}

/**
 * In two halves, to be read from across a room.
 * @param {string} code
 */
export function spacedCode(code) {
  return code.replace(/^(\w{5})(\w{5})$/, "$1-$2");
}

/**
 * Keeps a name that is written right to left from reordering the words around it.
 * @param {string} name
 */
export function isolated(name) {
  return `\u2068${name}\u2069`;
}

/** @param {{ name: string }} member */
export function isNameless({ name }) {
  return /^Guest[ \d]*$/.test(name);
}

/** @param {(string | false | null | undefined)[]} facts */
export function joined(facts) {
  return facts.filter(Boolean).join(" · ");
}

/** @param {{ name?: string | null, number: number }} tournament */
export function titleOf({ name, number }) {
  return name ?? `Tournament ${number}`;
}

/** @param {TournamentView | null | undefined} tournament */
export function isUnderWay(tournament) {
  return tournament?.phase === "playing" || tournament?.phase === "break";
}

/**
 * @param {{ games: StageView[] }} tournament
 * @param {number} stage From 1.
 */
export function gameOf({ games }, stage) {
  return /** @type {StageView} */ (games[Math.max(1, Math.min(stage, games.length)) - 1]);
}

/** @param {StageView} stage */
export function gameName({ game }) {
  return capitalised(GAMES[game].name);
}

/**
 * @param {StageView} stage
 * @param {number} count
 */
export function roundsText({ game }, count) {
  return counted(count, game === "video-poker" ? "hand" : "round");
}

/** @param {Pick<TournamentView, "format" | "deal" | "score">} tournament */
export function termsText({ format, deal, score }) {
  return [
    format === "knockout" ? "The better half goes on, to a final." : "A point for everyone you beat in a stage.",
    deal === "duplicate" && "Everyone is dealt the same cards.",
    score === "skill" && "Ranked by skill: the least value given up beside exact play, as a share of the bet.",
  ].filter(Boolean).join(" ");
}

/** @param {TournamentView} tournament */
export function stageText({ phase, stage, stages }) {
  if (phase === "over") return "All played";
  return `${phase === "break" ? "After stage" : "Stage"} ${stage} of ${stages}`;
}

/**
 * Nothing while the first stage's scores are hidden, when everyone would be first.
 * @param {Pick<TournamentView, "phase" | "stage">} tournament
 * @param {RankingRow | null | undefined} row
 */
export function rankNow({ phase, stage }, row) {
  return row?.live_rank ?? (phase === "playing" && stage === 1 ? undefined : row?.rank);
}

/** @param {RankingRow[]} ranking */
export function winnersText(ranking) {
  const winners = ranking.filter(({ rank }) => rank === 1);
  const names = winners.map(({ name }) => isolated(name));
  if (winners.length > 1 && winners.map(({ name }) => name).join(", ").length > MOST_WINNERS_LETTERS) return "The win is shared";
  if (winners.length > 1) return `${listed(names)} share the win`;
  return `${names[0] ?? "Nobody"} wins`;
}

/**
 * Where the tournament stands, and the member in it.
 * @param {ClubFrame} frame
 */
export function standingText({ tournament, you }) {
  if (!tournament || tournament.cancelled) return "";
  if (tournament.phase === "open") return `${counted(tournament.entrants, "player")} in`;
  if (tournament.phase === "over") return "";
  const [rank, left] = [rankNow(tournament, you.ranking), you.ranking?.stage?.rounds_left];
  return joined([
    stageText(tournament),
    rank !== undefined && `${ordinal(rank)} of ${chips(tournament.entrants)}`,
    left != null && `${roundsText(gameOf(tournament, tournament.stage), left)} left`,
  ]);
}

/**
 * What the whole club is waiting for, in a tournament that is under way.
 * @param {TournamentView} tournament
 */
export function awaitedText(tournament) {
  if (tournament.phase === "break") return `Next: ${gameName(gameOf(tournament, tournament.stage + 1))}`;
  return tournament.tables_left > 0 ? `Waiting for ${counted(tournament.tables_left, "table")}` : "Adding up the scores";
}

/**
 * What the member is waiting for.
 * @param {ClubFrame} frame
 */
export function waitingText({ tournament, you }) {
  const isOrganiser = you.role !== "member";
  if (!tournament) return "No tournament is set up yet";
  if (tournament.cancelled) return "The tournament was cancelled";
  if (tournament.phase === "over") {
    return you.ranking ? `You finished ${ordinal(you.ranking.rank)} of ${chips(tournament.entrants)}` : winnersText(tournament.ranking);
  }
  if (tournament.phase === "open") {
    if (isOrganiser) return tournament.entrants < 2 ? "Share the link, or add a bot" : "Start when everyone is here";
    return `${you.playing ? "You are in" : "You are sitting out"}. Waiting for the start`;
  }
  const isBreak = tournament.phase === "break";
  const part = {
    idle: "",
    playing: you.table ? "Your table is playing" : "Finding your table",
    entered: isBreak ? "" : "You play from the next stage",
    finished: "You have finished",
    bye: "You have a bye, which counts as a win",
    knocked_out: "You are knocked out",
    sitting_out: "You are sitting out",
    too_late: "It is too late to enter this one",
  }[you.status];
  const isHeld = isBreak && tournament.break_seconds == null && !tournament.paused;
  const awaited = you.status !== "playing" && awaitedText(tournament) + (isHeld ? `, when ${isOrganiser ? "you say" : "an organiser says"}` : "");
  return [tournament.paused && "Paused", part, awaited].filter(Boolean).join(". ");
}
