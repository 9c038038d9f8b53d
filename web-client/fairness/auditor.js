// Checks each proof against what this page saw before it. What the page cannot be sure of, it does not hold against it.

import { hasBet, watchForRestores } from "../table/facts.js";
import { Forgery, checkProof, demand } from "./proof.js";
import { Sightings } from "./sightings.js";

/** @import { GameSightings } from "../games/contract.js" */
/** @import { PastRound, Proof, Request, Update } from "../types/protocol.js" */

/**
 * @typedef {object} Finding
 * @property {Proof} proof
 * @property {string} [fault]
 * @property {{ commit: boolean, seed: boolean, shoe: boolean }} known What there was to check it against.
 */

/** A round takes no more, so a seed may fairly be missing from this many. */
export const MOST_SEEDS = 64;

export class Auditor {
  /** @type {{ round: number, commit: string | null, isEarly: boolean } | undefined} Since the last proof. */
  #seen;
  /** @type {string | undefined} Accepted for the round whose proof comes next. */
  #seed;
  #hasBegun = false;
  /** As of the last update, perhaps from another tab. */
  #hasBet = false;
  #game;
  #sightings;
  /** @type {{ round: number, left?: string } | undefined} */
  #last;
  /** @type {{ commit: string | null, seed?: string, sightings: Sightings } | undefined} A round whose end was missed. */
  #interrupted;
  /** @type {{ round: number, left?: string } | undefined} As `#last`, among missed rounds. */
  #lastMissed;
  #isNewlyRestored = watchForRestores();

  /** @param {GameSightings} game */
  constructor(game) {
    this.#game = game;
    this.#sightings = new Sightings(game, false);
  }

  /**
   * @param {Update} update
   * @param {Request} [answered] The command of this page's that it answers.
   * @returns {Finding | undefined}
   */
  follow(update, answered) {
    const { view, you, events } = update;
    // A restore replaces the commit, and all that was seen since the backup is as if it had been missed.
    const isGap = this.#isNewlyRestored(view) || Boolean(update.rules || update.skipped);
    const proof = events.find((event) => event.type === "proof")?.proof;
    if (isGap) this.#resume(update);
    else if (!proof && this.#isFairShuffle(update)) this.#startOver(update);
    this.#hasBet = hasBet(update);

    // Another tab of this player's may give a seed, which takes the place of this one's.
    const isReplaced = events.some((event) => (event.type === "bet" || event.type === "seeded") && event.seat === you.seat);
    if (answered && "seed" in answered && answered.seed && !isGap) this.#seed = answered.seed;
    else if (you.seat === null || (isReplaced && !this.#hasBegun)) this.#seed = undefined;

    if (this.#seen && view.round !== this.#seen.round) {
      // A round has begun, so the commit had been seen in time.
      this.#seen = { ...this.#seen, round: view.round, isEarly: true };
      this.#sightings = new Sightings(this.#game, true);
      this.#hasBegun = true;
    }
    if (this.#hasBegun || proof) this.#sightings.note(update);
    if (!proof) return undefined;

    const finding = this.#judge(proof, update);
    this.#startOver(update);
    return finding;
  }

  /**
   * Checks a round that ended unseen, from the history.
   * @param {string} table
   * @param {PastRound} past
   * @param {Proof} proof
   * @param {string | null} commit The one that this tab saw for it, perhaps before a reload.
   * @returns {Finding}
   */
  judgeMissed(table, past, proof, commit) {
    const begun = commit !== null && this.#interrupted?.commit === commit ? this.#interrupted : undefined;
    const lastLeft = this.#lastMissed?.round === past.round - 1 ? this.#lastMissed.left : undefined;
    const hasSeed = begun?.seed !== undefined && proof.seeds.includes(begun.seed);
    this.#lastMissed = undefined;
    return findingOf(proof, { commit: commit !== null, seed: hasSeed, shoe: lastLeft !== undefined }, () => {
      demand(proof.table === table && proof.round === past.round, "its proof is of another round");
      demand(commit === null || commit === proof.commit, "its commit is not the one shown before it");
      demand(begun?.seed === undefined || hasSeed || proof.seeds.length >= MOST_SEEDS, "your seed was left out");
      const left = checkProof(proof, lastLeft);
      (begun?.sightings ?? new Sightings(this.#game, false)).checkPast(proof, past);
      this.#lastMissed = { round: past.round, left };
    });
  }

  /**
   * A test begins on a whole shoe, and that takes a new commit. It is fair while nothing of this player's rests on the old one.
   * @param {Update} update
   */
  #isFairShuffle(update) {
    const { view, events } = update;
    const isBetweenRounds = !this.#hasBegun && view.phase === "betting" && view.round === this.#seen?.round;
    const isStaked = this.#seed !== undefined || this.#hasBet || hasBet(update);
    return isBetweenRounds && !isStaked && view.commit !== this.#seen?.commit && events.some(({ type }) => type === "shuffled");
  }

  /**
   * After updates were missed. While the commit is the same, no round has ended.
   * @param {Update} update
   */
  #resume(update) {
    const { round, commit } = update.view;
    if (commit !== this.#seen?.commit) {
      // Until its round began, another tab could have replaced the seed.
      const seed = this.#hasBegun ? this.#seed : undefined;
      if (this.#seen) this.#interrupted = { commit: this.#seen.commit, seed, sightings: this.#sightings };
      this.#lastMissed = this.#last;
      this.#startOver(update);
      this.#last = undefined;
      // That commit is the next round's, and says nothing of a proof that comes with it.
      if (update.events.some(({ type }) => type === "proof")) this.#seen = undefined;
      return;
    }
    if (!this.#hasBegun) this.#seed = undefined;
    if (round !== this.#seen.round) this.#hasBegun = true;
    this.#seen = { round, commit, isEarly: this.#seen.isEarly || this.#hasBegun };
    this.#sightings.noteGap();
  }

  /** @param {Update} update */
  #startOver({ view: { round, commit } }) {
    this.#seen = { round, commit, isEarly: false };
    this.#seed = undefined;
    this.#hasBegun = false;
    this.#sightings = new Sightings(this.#game, false);
  }

  /**
   * @param {Proof} proof
   * @param {Update} update
   * @returns {Finding}
   */
  #judge(proof, update) {
    const [seen, seed] = [this.#seen, this.#seed];
    const lastLeft = this.#last?.round === proof.round - 1 ? this.#last.left : undefined;
    const hasSeed = seed !== undefined && proof.seeds.includes(seed);
    const known = { commit: Boolean(seen?.isEarly), seed: hasSeed, shoe: lastLeft !== undefined };
    this.#last = undefined;
    return findingOf(proof, known, () => {
      demand(proof.table === update.table && proof.round === update.view.round, "its proof is of another round");
      demand(!seen || seen.commit === proof.commit, "its commit is not the one shown before it");
      demand(seed === undefined || hasSeed || proof.seeds.length >= MOST_SEEDS, "your seed was left out");
      const left = checkProof(proof, lastLeft);
      this.#sightings.check(proof, update.view);
      this.#last = { round: proof.round, left };
    });
  }
}

/**
 * @param {Proof} proof
 * @param {Finding["known"]} known
 * @param {() => void} check Throws unless the proof holds.
 * @returns {Finding}
 */
export function findingOf(proof, known, check) {
  try {
    check();
    return { proof, known };
  } catch (error) {
    // A proof so malformed that it cannot be read does not hold either.
    return { proof, known, fault: error instanceof Forgery ? error.message : "its proof cannot be read" };
  }
}
