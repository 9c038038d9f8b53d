// What the player has asked of the trainer: remembered, fitted to this table, and told to each new socket.

import { remembered } from "../page/memory.js";
import { showUnlessOffline } from "../page/notices.js";

/** @import { Traits } from "../games/contract.js" */
/** @import { Connection } from "../link/connection.js" */
/** @import { About } from "../table/table.js" */
/** @import { IndexSet, Standard, TestStage, Training, Update } from "../types/protocol.js" */

/** @type {Standard[]} */
const STANDARDS = ["off", "basic", "exact", "count"];

const chosenWarn = remembered("localStorage", "warn");
const chosenSystem = remembered("localStorage", "system");
const chosenIndices = remembered("localStorage", "indices");
const chosenRamp = remembered("localStorage", "ramp");

/** @typedef {{ system: string, indices: IndexSet, ramp: string | null }} Counting What the standard `count` grades. */

/** @returns {Counting} */
function storedCounting() {
  const indices = /** @type {IndexSet | null} */ (chosenIndices.get());
  return { system: chosenSystem.get() ?? "hi-lo", indices: indices ?? "illustrious-18", ramp: chosenRamp.get() };
}

/** @param {Pick<Training, "system" | "indices" | "ramp">} training As the server has written it. */
function storeCounting({ system, indices, ramp }) {
  chosenSystem.set(system ?? null);
  chosenIndices.set(indices ?? null);
  chosenRamp.set(ramp ?? null);
}

/**
 * Makes the server's settings those of the next blackjack table. Warnings stay as the player chose them.
 * @param {Training} training
 */
export function adoptTraining(training) {
  remembered("localStorage", "standard.blackjack").set(training.standard);
  remembered("localStorage", "test.blackjack").set(training.test ? "on" : null);
  storeCounting(training);
}

/**
 * For a connection that is at no table, whose drills and countdowns go by the player's count.
 * @param {Connection} connection
 */
export function tellStoredCounting(connection) {
  const isCounter = remembered("localStorage", "standard.blackjack").get() === "count";
  return connection.ask({ type: "train", ...storedCounting(), standard: isCounter ? "count" : null }, "training");
}

export class TrainingSettings {
  /** Whether this table's rules allow advice. Nothing is on until they are known. */
  allowed = false;
  /** @type {Standard} */
  standard = "off";
  /** Whether this tab asks for a test. */
  test = false;
  /** @type {TestStage | undefined} Of the player's test at this table, in whichever tab or device. */
  testStage;
  warn = false;
  counting = storedCounting();
  #game = "";
  #keepsShoe = false;
  #wantsOdds = false;
  /** @type {Standard} What this table grades against until the player chooses. */
  #usual = "off";
  /** @type {(() => void)[]} */
  #listeners = [];
  #connection;

  /**
   * @param {Connection} connection
   * @param {AbortSignal} signal
   */
  constructor(connection, signal) {
    this.#connection = connection;
    // A test lasts while any tab is in it, so one that ends in another ends here.
    addEventListener("storage", () => this.test && this.#chosen("test").get() === null && this.chooseTest(false), { signal });
  }

  get isTested() {
    return this.test || this.testStage !== undefined;
  }

  /** Whether hints, odds and the autopilot are to be had. */
  get helps() {
    return this.allowed && !this.isTested;
  }

  /** @param {() => void} listener Hears at once too, if the table is known by now. */
  onChange(listener) {
    this.#listeners.push(listener);
    if (this.#game) listener();
  }

  /**
   * For each update that brings a socket to the table.
   * @param {About} about
   * @param {Update["view"]} view
   * @param {Traits} traits
   */
  arrive({ preset, rules }, { game, drill }, { keepsShoe, isGraded }) {
    this.allowed = rules.advice;
    this.warn = this.allowed && isGraded && chosenWarn.get() !== null;
    const isFirst = !this.#game;
    this.#game = game;
    this.#keepsShoe = keepsShoe;
    this.#usual = preset === "trainer" || drill ? "basic" : "off";
    const stored = STANDARDS.find((known) => known === this.#chosen("standard").get());
    const ofIndexDrill = isFirst ? "count" : this.standard;
    this.#settle(drill === "indices" ? ofIndexDrill : (stored ?? this.#usual), this.#chosen("test").get() !== null);
  }

  /** @param {Update["you"]} you For each update, before `arrive`. */
  follow({ test }) {
    if ((test ?? undefined) === this.testStage) return;
    this.testStage = test ?? undefined;
    if (this.#game) this.#tellListeners();
  }

  /**
   * Keeps nothing that the server refuses.
   * @param {Counting} counting
   */
  async chooseCounting(counting) {
    // Only a change of system makes the server forget a ramp.
    if (counting.ramp === null && this.counting.ramp !== null) {
      await this.#connection.ask({ type: "train", system: this.counting.system === "ko" ? "hi-lo" : "ko" }, "training");
    }
    try {
      storeCounting(await this.#connection.ask({ type: "train", ...counting }, "training"));
      this.counting = storedCounting();
    } finally {
      this.#settle(this.standard, this.test);
    }
  }

  /** @param {Standard} standard */
  chooseStandard(standard) {
    // To stop the grades at a table with friends is not to turn them off at practice tables.
    this.#chosen("standard").set(standard === "off" && this.#usual === "off" ? null : standard);
    if (standard === "off") this.#chosen("test").set(null);
    this.#settle(standard, this.test && standard !== "off");
  }

  /** @param {boolean} test */
  chooseTest(test) {
    this.#chosen("test").set(test ? "on" : null);
    this.#settle(this.standard, test);
  }

  /** @param {boolean} warn */
  chooseWarn(warn) {
    chosenWarn.set(warn ? "on" : null);
    this.warn = warn;
    this.#settle(this.standard, this.test);
  }

  /** @param {boolean} wanted */
  wantOdds(wanted) {
    if (wanted === this.#wantsOdds) return;
    this.#wantsOdds = wanted;
    this.#send();
  }

  /**
   * Kept for each game, so that a test at one does not withhold help at another.
   * @param {"standard" | "test"} setting
   */
  #chosen(setting) {
    return remembered("localStorage", `${setting}.${this.#game}`);
  }

  /**
   * @param {Standard} standard
   * @param {boolean} test
   */
  #settle(standard, test) {
    this.test = this.allowed && test;
    this.standard = this.allowed ? standard : "off";
    if (this.test && this.standard === "off") this.standard = this.#keepsShoe ? "basic" : "exact";
    this.#send();
    this.#tellListeners();
  }

  #tellListeners() {
    for (const listener of this.#listeners) listener();
  }

  #send() {
    // Before the remembered settings are read, it would end a test that a reload has interrupted.
    if (!this.#game) return;
    const settings = {
      standard: this.standard,
      test: this.test,
      warn: this.warn,
      ...this.counting,
      odds: this.#wantsOdds && this.allowed && !this.test,
      utc_offset_minutes: -new Date().getTimezoneOffset(),
    };
    // If this socket has dropped, the next is told when it arrives.
    this.#connection.ask({ type: "train", ...settings }, "training").catch(showUnlessOffline);
  }
}
