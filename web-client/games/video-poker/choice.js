// What the player has chosen at the machine and not yet sent: the coins, and the cards to hold.

import { jotting } from "../jotting.js";

/** @import { Update } from "./view.js" */

export class Choice {
  coins = 0;
  /** The most coins that can be bet now; 0 while the bet cannot change. */
  mostCoins = 0;
  /** @type {number[]} Positions from 1, in order. */
  held = [];
  canHold = false;
  #round = 0;
  #moment = "";
  /** @type {(() => void)[]} */
  #listeners = [];
  #heldJotting;
  #coinsJotting;

  /** @param {string} code */
  constructor(code) {
    this.#heldJotting = jotting(code, "held");
    this.#coinsJotting = jotting(code, "coins");
  }

  /** @param {() => void} listener Hears the player's changes, and not the table's. */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  /**
   * @param {Update} update
   * @param {boolean} isOwn False while the autopilot chooses.
   */
  follow({ view, you }, isOwn) {
    const moment = `${view.round} ${view.phase}`;
    this.#round = view.round;
    this.canHold = isOwn && you.actions.includes("draw");
    this.mostCoins = isOwn ? (you.max_coins ?? 0) : 0;
    this.held = this.canHold ? Array.from(this.#heldJotting.read(view.round), Number) : (view.held ?? []);
    const usual = you.coins ?? view.coins ?? 0;
    if (moment !== this.#moment || this.mostCoins === 0 || this.coins === 0) {
      // A late bet is part of the hand, so it outlasts a reload as the holds do.
      this.coins = (this.canHold && Number(this.#coinsJotting.read(view.round))) || usual;
    }
    if (this.mostCoins > 0) this.coins = Math.min(this.coins, this.mostCoins);
    this.#moment = moment;
  }

  /** @param {number} coins */
  bet(coins) {
    if (coins < 1 || coins > this.mostCoins) return;
    this.coins = coins;
    if (this.canHold) this.#coinsJotting.write(this.#round, String(coins));
    this.#tell();
  }

  /** @param {number[]} positions */
  hold(positions) {
    if (!this.canHold) return;
    this.held = [...positions].sort();
    this.#heldJotting.write(this.#round, this.held.join(""));
    this.#tell();
  }

  /** @param {number} position */
  toggle(position) {
    this.hold(this.held.includes(position) ? this.held.filter((held) => held !== position) : [...this.held, position]);
  }

  #tell() {
    for (const listener of this.#listeners) listener();
  }
}
