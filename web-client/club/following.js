// Takes the member from table to table as the club says, and keeps them there through reloads and reconnects.

import { sitOrWatch, watch } from "../link/entering.js";
import { Refused } from "../link/refused.js";
import { remembered } from "../page/memory.js";
import { showRefusal } from "../page/notices.js";
import { clone } from "../page/template.js";
import { showTable } from "../table/table.js";

/** @import { Table, Widget } from "../table/table.js" */
/** @import { ClubFrame, Update } from "../types/protocol.js" */
/** @import { Club } from "./state.js" */

/**
 * @typedef {object} Destination
 * @property {string} table
 * @property {boolean} wantsSeat
 * @property {boolean} [isTapped] The member has just asked for it, and so may stay though its stage is over.
 */

/**
 * The table that is mounted. It stays so behind the club's own screen.
 * @typedef {object} Visit
 * @property {string} table
 * @property {HTMLElement} root
 * @property {AbortController} closing
 * @property {boolean} isSeated
 * @property {boolean} isStage A tournament's table that is left once its result has been seen.
 * @property {boolean} isOver A tournament's table that has finished.
 * @property {boolean} isYourTurn
 * @property {Promise<void>} resultSeen Never settles unless it is a stage.
 */

const RETRY_MS = 1000;
/** The longest that the dealing of a last round can take, at the slowest speed. */
const LONGEST_DEALING_MS = 8000;

/** @param {number} waitMs */
const sleep = (waitMs) => new Promise((resolve) => setTimeout(resolve, waitMs));

export class Follower {
  /** @type {Visit | undefined} */
  visit;
  /** @type {Destination | undefined} Where the member is being taken. */
  #heading;
  #club;
  #home;
  #mountAtTable;
  #onChange;
  /** The last `you.table` and `you.table_since` that this tab has followed. */
  #followed;
  /** A `Destination` that the member chose or was called to, for after a reload. */
  #chosen;
  #stopLingering = () => {};

  /**
   * @param {Club} club
   * @param {HTMLElement} home The club's own screen.
   * @param {(table: Table) => Widget} mountAtTable
   * @param {() => void} onChange Hears of a change to `visit`, or to what is on show.
   */
  constructor(club, home, mountAtTable, onChange) {
    this.#club = club;
    this.#home = home;
    this.#mountAtTable = mountAtTable;
    this.#onChange = onChange;
    this.#followed = remembered("sessionStorage", `followed.${club.code}`);
    this.#chosen = remembered("sessionStorage", `at.${club.code}`);
  }

  start() {
    const club = this.#club;
    /** @type {Destination | null} */
    const chosen = JSON.parse(this.#chosen.get() ?? "null");
    club.signal.addEventListener("abort", () => this.visit?.closing.abort());
    club.onChange((frame) => this.#follow(frame));
    club.onRejoin(() => {
      // The new socket is not at the old table, so no result will come to be waited for.
      this.#stopLingering();
      if (this.visit && !this.#heading) this.#travel({ table: this.visit.table, wantsSeat: this.visit.isSeated });
    });
    if (chosen && !this.#heading) this.#travel(chosen);
  }

  /**
   * Goes to a table of the member's own choosing.
   * @param {string} table
   * @param {boolean} wantsSeat
   */
  async go(table, wantsSeat) {
    if (this.visit?.table !== table || (wantsSeat && !this.visit.isSeated)) await this.#travel({ table, wantsSeat, isTapped: true });
    if (this.visit?.table === table) this.showTable();
  }

  showTable() {
    this.#show(this.visit?.root ?? this.#home);
  }

  /** Any seat is kept, and its player is not away. */
  showHome() {
    if (this.visit?.isSeated && !this.visit.isOver) this.#show(this.#home);
    else this.#leave();
  }

  /** @param {ClubFrame} frame */
  #follow({ you: { table, table_since, status } }) {
    // Nobody need wait for the seat of someone who has sat out in mid-stage.
    if (status === "sitting_out" && this.visit?.isStage && this.visit.isSeated) this.#leave();
    if (!table) return;
    const summons = `${table} ${table_since}`;
    const isNews = summons !== this.#followed.get();
    if (!isNews && (status !== "playing" || (this.#heading ?? this.visit)?.table === table)) return;
    this.#followed.set(summons);
    const destination = { table, wantsSeat: true };
    this.#travel(destination, this.#resultSeen(table)).then(() => this.visit?.table === table && this.showTable());
  }

  /**
   * With a short break, the next table is ready before the last one's cards have been dealt out.
   * @param {string} next
   */
  #resultSeen(next) {
    const { visit } = this;
    if (!visit?.isStage || !visit.isSeated || visit.table === next || visit.root.hidden || document.hidden) return undefined;
    const stopped = new Promise((resolve) => (this.#stopLingering = () => resolve(undefined)));
    return Promise.race([visit.resultSeen, stopped, sleep(LONGEST_DEALING_MS + this.#resultMs)]);
  }

  get #resultMs() {
    return parseFloat(getComputedStyle(this.#home).getPropertyValue("--result-ms"));
  }

  /**
   * Tries until it arrives, is refused for good, or is overtaken by another journey.
   * @param {Destination} destination
   * @param {Promise<unknown>} [ready]
   */
  async #travel(destination, ready) {
    const { connection, signal } = this.#club;
    const isWanted = () => this.#heading === destination && !signal.aborted;
    this.#heading = destination;
    if (ready) await ready;
    while (isWanted()) {
      try {
        const arrival = await (destination.wantsSeat ? sitOrWatch : watch)(connection, destination.table);
        if (!isWanted()) return;
        this.#heading = undefined;
        if (this.visit?.table !== arrival.table) this.#arrive(arrival, destination.isTapped);
      } catch (error) {
        if (!Refused.as(error, "offline", "unavailable", "rate_limited", "outcome_unknown")) {
          if (isWanted()) this.#giveUp(destination);
          showRefusal(error);
          return;
        }
        await sleep(Math.max(RETRY_MS, error.retryAfterMs));
      }
    }
  }

  /** @param {Destination} destination */
  #giveUp({ table }) {
    this.#heading = undefined;
    if (!this.visit || this.visit.table === table) this.#unmount();
  }

  /** @param {Update} arrival */
  #arrive(arrival, isTapped = false) {
    const { screen } = this.#club;
    this.#discard();
    const { table, view, you } = arrival;
    const [root, closing] = [screen.root.appendChild(clone("club-table-place")), new AbortController()];
    let noteOver = () => {};
    const over = new Promise((resolve) => (noteOver = () => resolve(undefined)));
    const isStage = Boolean(view.tournament) && !(isTapped && view.phase === "over");
    const resultSeen = over.then(() => sleep(this.#resultMs));
    /** @type {Visit} */
    const visit = { table, root, closing, isStage, isOver: false, isSeated: you.seat !== null, isYourTurn: false, resultSeen };
    this.visit = visit;
    resultSeen.then(() => this.visit === visit && !this.#heading && !closing.signal.aborted && !isBusyAt(root) && this.#leave());

    /** @param {Table} mounted */
    const inClub = (mounted) => {
      const draw = this.#mountAtTable(mounted);
      /** @type {Widget} */
      return (scene) => {
        const { update, game, isDealing } = scene;
        visit.isSeated = update.you.seat !== null;
        visit.isYourTurn = !isDealing && game.status(update).yours;
        visit.isOver = Boolean(update.view.tournament) && update.view.phase === "over";
        // The club itself says when a member has a seat in a stage.
        const isKept = !visit.isOver && !(isStage && visit.isSeated);
        this.#chosen.set(isKept ? JSON.stringify({ table, wantsSeat: visit.isSeated }) : null);
        if (isStage && visit.isOver && !isDealing) noteOver();
        draw(scene);
        if (root.hidden) this.#onChange();
      };
    };
    const goToLobby = () => this.visit === visit && this.#unmount();
    showTable({ ...screen, root, signal: closing.signal, inClub, goToLobby, goToTable: (next) => this.#arrive(next) }, table, arrival);
    this.#show(root);
  }

  #leave() {
    const wasAtTable = this.visit !== undefined;
    this.#unmount();
    if (!wasAtTable || this.#heading) return;
    this.#club.connection.ask({ type: "leave" }, "left").catch((error) => {
      // A socket that is at no table has nothing to leave.
      if (!(error instanceof Refused)) throw error;
    });
  }

  #unmount() {
    this.#discard();
    this.#chosen.set(null);
    this.#show(this.#home);
  }

  #discard() {
    const { visit } = this;
    this.visit = undefined;
    visit?.closing.abort();
    if (visit && !visit.root.hidden) closeDialogs();
    visit?.root.remove();
  }

  /** @param {HTMLElement} wanted */
  #show(wanted) {
    const isNew = wanted.hidden;
    if (isNew) closeDialogs();
    for (const each of [this.#home, this.visit?.root]) if (each) each.hidden = each !== wanted;
    this.#onChange();
    if (isNew) /** @type {HTMLElement | null} */ (wanted.querySelector(".dock, .club-dock"))?.focus({ preventScroll: true });
  }
}

function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * Whether the member is reading a dialog or writing a line there, and should not be taken away for no good reason.
 * @param {HTMLElement} root
 */
function isBusyAt(root) {
  const field = document.activeElement;
  const isWriting = field instanceof HTMLInputElement && field.closest(".panel") !== null && field.value !== "";
  return !root.hidden && (isWriting || document.querySelector("dialog[open]") !== null);
}
