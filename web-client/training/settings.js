// What the player has asked of the trainer: remembered, fitted to this table, and told to each new socket.

import { Refused } from "../link/connection.js";
import { remembered } from "../page/memory.js";
import { showRefusal } from "../page/notices.js";

/** @import { Connection } from "../link/connection.js" */
/** @import { About } from "../table/table.js" */
/** @import { Standard, Update } from "../types/protocol.js" */

/** @type {Standard[]} */
const STANDARDS = ["off", "basic", "exact"];

const chosenStandard = remembered("localStorage", "standard");
const chosenTest = remembered("localStorage", "test");

export class TrainingSettings {
  /** Whether this table's rules allow advice. Nothing is on until they are known. */
  allowed = false;
  /** @type {Standard} */
  standard = "off";
  test = false;
  #wantsOdds = false;
  /** @type {Standard} What this table grades against until the player chooses. */
  #usual = "off";
  /** @type {(() => void)[]} */
  #listeners = [];
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  /** Whether hints, odds and the autopilot are to be had. */
  get helps() {
    return this.allowed && !this.test;
  }

  /** @param {() => void} listener */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  /**
   * For each update that brings a socket to the table.
   * @param {About} about
   * @param {Update["view"]} view
   */
  arrive({ preset, rules }, { drill }) {
    this.allowed = rules.advice;
    this.#usual = preset === "trainer" || drill ? "basic" : "off";
    this.#settle(STANDARDS.find((known) => known === chosenStandard.get()) ?? this.#usual, chosenTest.get() !== null);
  }

  /** @param {Standard} standard */
  chooseStandard(standard) {
    // To stop the grades at a table with friends is not to turn them off at practice tables.
    chosenStandard.set(standard === "off" && this.#usual === "off" ? null : standard);
    if (standard === "off") chosenTest.set(null);
    this.#settle(standard, this.test && standard !== "off");
  }

  /** @param {boolean} test */
  chooseTest(test) {
    chosenTest.set(test ? "on" : null);
    this.#settle(this.standard, test);
  }

  /** @param {boolean} wanted */
  wantOdds(wanted) {
    if (wanted === this.#wantsOdds) return;
    this.#wantsOdds = wanted;
    this.#send();
  }

  /**
   * @param {Standard} standard
   * @param {boolean} test
   */
  #settle(standard, test) {
    this.test = this.allowed && test;
    this.standard = this.allowed ? standard : "off";
    if (this.test && this.standard === "off") this.standard = "basic";
    this.#send();
    for (const listener of this.#listeners) listener();
  }

  #send() {
    const settings = {
      standard: this.standard,
      test: this.test,
      odds: this.#wantsOdds && this.helps,
      utc_offset_minutes: -new Date().getTimezoneOffset(),
    };
    this.#connection.ask({ type: "train", ...settings }, "training").catch((error) => {
      // The next socket is told when it arrives.
      if (!Refused.as(error, "offline")) showRefusal(error);
    });
  }
}
