// Gives a seed for duplicate deals, and has the proofs of the member's own tables checked as each stage ends.

import { judgeStage } from "../fairness/duplicate.js";
import { drawFinding, explainFinding } from "../fairness/mark.js";
import { Sightings } from "../fairness/sightings.js";
import { GAMES } from "../games/registry.js";
import { writeCookie } from "../link/login.js";
import { Refused } from "../link/refused.js";
import { freshSeed } from "../link/seed.js";
import { tableUrl } from "../page/address.js";
import { counted } from "../page/amounts.js";
import { remembered } from "../page/memory.js";
import { orRefuse, showUnlessOffline } from "../page/notices.js";
import { fill, part } from "../page/template.js";
import { endsRound } from "../table/facts.js";

/** @import { Finding } from "../fairness/auditor.js" */
/** @import { Witness } from "../fairness/duplicate.js" */
/** @import { GameSightings } from "../games/contract.js" */
/** @import { Table, Widget } from "../table/table.js" */
/** @import { ClubFrame, Proof, TournamentView, Update } from "../types/protocol.js" */
/** @import { Club } from "./state.js" */

/**
 * What the browser keeps of one tournament, through reloads.
 * @typedef {object} Notes
 * @property {{ seed: string, commits: string[], from: number }} [given] With the commits shown before it, and its first stage.
 * @property {(Witness & { tournament: number, stage: number, restoredAtMs?: number | null })[]} stages Those that the member sat down to.
 */

/** @typedef {{ table: string, finding: Finding, sawCards: boolean }} Checked A reload loses the cards that were shown. */

export class DealAudit {
  /** @type {Checked | undefined} The latest, or else the first that failed. */
  #shown;
  /** @type {Map<string, Map<number, Sightings>>} By table and round. */
  #sightings = new Map();
  /** @type {Set<string>} Tables whose proofs have been checked, or are being. */
  #checked = new Set();
  /** @type {string | undefined} The commit that a seed was last sent for. */
  #seeded;
  /** @type {Promise<unknown>} Updates are noted and stages checked in order, though each may wait for a download. */
  #last = Promise.resolve();
  #events = new EventTarget();
  #club;
  #memory;

  /** @param {Club} club */
  constructor(club) {
    this.#club = club;
    this.#memory = remembered("localStorage", `deals.${club.code}`);
    club.connection.on("update", club.signal, (update) => {
      if (update.view.tournament?.duplicate && update.you.seat !== null) this.#inOrder(() => this.#see(update));
    });
    club.onChange((frame) => this.#follow(frame));
  }

  /** @param {HTMLElement} place Has a `.fairness` mark and a `.forgery` line. */
  mountMark(place) {
    const mark = part(place, ".fairness");
    this.#events.addEventListener("found", () => {
      mark.hidden = !this.#shown;
      this.#draw(place);
    });
    mark.onclick = () => this.#shown && explain(this.#shown);
  }

  /**
   * @param {Table} table
   * @returns {Widget}
   */
  mountAtTable({ root, code, signal }) {
    const own = () => (this.#shown?.table === code || this.#shown?.finding.fault ? this.#shown : undefined);
    const draw = () => own() && this.#draw(root);
    this.#events.addEventListener("found", draw, { signal });

    return ({ update }) => {
      if (!update.view.tournament?.duplicate) return;
      draw();
      part(root, ".fairness").onclick = () => {
        const checked = own();
        if (checked) return explain(checked);
        const dialog = explainFinding(code, undefined);
        fill(dialog, { ".finding": "Everyone has the same cards, so a proof would give them away. Your own table’s are checked when the stage ends." });
        part(dialog, "a").hidden = true;
      };
    };
  }

  /** @param {HTMLElement} place */
  #draw(place) {
    if (this.#shown) drawFinding(place, this.#shown.finding, counted(this.#shown.finding.proof.round, "round"));
  }

  /** @returns {Notes} */
  get #notes() {
    return JSON.parse(this.#memory.get() ?? '{"stages":[]}');
  }

  /** @param {(notes: Notes) => void} change */
  #amend(change) {
    const notes = this.#notes;
    change(notes);
    this.#memory.set(notes.given || notes.stages.length > 0 ? JSON.stringify(notes) : null);
  }

  /** @param {() => Promise<void>} task */
  #inOrder(task) {
    this.#last = this.#last.then(task).catch(showUnlessOffline);
  }

  /** @param {ClubFrame} frame */
  #follow(frame) {
    const { tournament } = frame;
    if (!tournament) return;
    // A page that was away from its table has no other way to learn that the commit no longer stands.
    this.#amend(({ stages }) => stages.forEach((noted) => (noted.isRestored ||= noted.restoredAtMs !== frame.restored_at_ms)));
    for (const { table, tournament: number, stage } of this.#notes.stages) {
      const isInPlay = tournament.number === number && tournament.phase === "playing" && tournament.stage === stage;
      // One that is cancelled leaves its number to the next, and a return to a backup can take a stage back.
      const isUndone = tournament.number < number || (tournament.number === number && (tournament.cancelled || tournament.stage < stage));
      if (isUndone) this.#forget(table);
      else if (!isInPlay) this.#checkOnce(table);
    }
    if (tournament.phase === "open" && this.#shown && !this.#shown.finding.fault) this.#show(undefined);
    if (tournament.deal !== "duplicate" || tournament.phase === "over") return;
    this.#noteStage(frame, tournament);
    this.#giveSeed(frame, tournament);
  }

  /**
   * @param {ClubFrame} frame
   * @param {TournamentView} tournament
   */
  #noteStage({ you, restored_at_ms: restoredAtMs }, { number, stage, commits = [] }) {
    const [{ table }, { given, stages }] = [you, this.#notes];
    if (you.status !== "playing" || !table || stages.some((noted) => noted.table === table)) return;
    // The club drops a seed when its tournament is replaced, and another device of the member's can give its own.
    const held = given && given.seed === you.seed && given.from <= stage && given.commits[stage - 1] ? given : undefined;
    const commit = (held?.commits ?? commits)[stage - 1];
    if (commit) this.#amend((notes) => notes.stages.push({ tournament: number, stage, table, commit, seed: held?.seed, finished: 0, restoredAtMs }));
  }

  /**
   * @param {ClubFrame} frame
   * @param {TournamentView} tournament
   */
  async #giveSeed({ you }, { stage, commits = [] }) {
    const [next, { given }] = [commits[stage], this.#notes];
    if (!next || next === this.#seeded || (you.seed && given?.commits[stage] === next)) return;
    this.#seeded = next;
    const seed = freshSeed();
    try {
      const { tournament } = await this.#club.send({ type: "enter", seed });
      if (tournament?.commits?.[stage] === next) this.#amend((notes) => (notes.given = { seed, commits, from: tournament.stage + 1 }));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      // Unless the stage opened meanwhile, the club's next frame brings another try.
      if (error.code !== "not_allowed") this.#seeded = undefined;
    }
  }

  /** @param {Update} update */
  async #see(update) {
    const { table, view, events } = update;
    if (view.restored || events.some(endsRound)) {
      this.#amend(({ stages }) => {
        const noted = stages.find((each) => each.table === table);
        if (noted) Object.assign(noted, view.restored ? { isRestored: true } : { finished: view.round });
      });
    }
    const game = /** @type {GameSightings} */ (await orRefuse(/** @type {Promise<unknown>} */ (GAMES[view.game].sightings()), "the check"));
    const rounds = this.#sightings.get(table) ?? new Map();
    const seen = rounds.get(view.round) ?? new Sightings(game, rounds.has(view.round - 1));
    this.#sightings.set(table, rounds.set(view.round, seen));
    if (update.rules || update.skipped) seen.noteGap();
    seen.note(update);
  }

  /** @param {string} table */
  #checkOnce(table) {
    if (this.#checked.has(table)) return;
    this.#checked.add(table);
    this.#inOrder(async () => {
      await writeCookie();
      const response = await fetch(`${tableUrl(table)}/proofs.jsonl`).catch(() => undefined);
      if (response?.status === 404) return this.#forget(table);
      const proofs = response?.ok ? await response.text().then(readLines).catch(() => undefined) : undefined;
      // The club's next frame brings another try.
      if (!proofs) return void this.#checked.delete(table);
      const witness = this.#notes.stages.find((noted) => noted.table === table);
      const finding = witness && (await judgeStage(proofs, witness, this.#sightings.get(table) ?? new Map()));
      const { tournament } = this.#club.frame;
      const sawCards = this.#sightings.delete(table);
      // Those of the tournament on show are kept, so that a reload finds the same.
      if (witness?.tournament !== tournament?.number) this.#forget(table);
      if (finding && !this.#shown?.finding.fault && (finding.fault || tournament?.phase !== "open")) this.#show({ table, finding, sawCards });
    });
  }

  /** @param {string} table */
  #forget(table) {
    this.#amend((notes) => (notes.stages = notes.stages.filter((noted) => noted.table !== table)));
    this.#sightings.delete(table);
    this.#checked.delete(table);
  }

  /** @param {Checked | undefined} shown */
  #show(shown) {
    this.#shown = shown;
    this.#events.dispatchEvent(new Event("found"));
  }
}

/** @param {Checked} checked */
function explain({ table, finding, sawCards }) {
  const dialog = explainFinding(table, finding);
  if (!sawCards) fill(dialog, { ".checks li": "The proofs draw the cards that they list." });
  fill(dialog, { ".commit-unknown": "This page cannot tell that the commit came before its seed." });
}

/**
 * @param {string} text
 * @returns {Proof[]}
 */
function readLines(text) {
  return text.split("\n").filter(Boolean).map((line) => JSON.parse(line));
}
