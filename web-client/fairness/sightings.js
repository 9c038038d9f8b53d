// What a page was shown of one round, to hold against that round's proof.

import { demand, without } from "./proof.js";

/** @import { GameSightings } from "../games/contract.js" */
/** @import { Card, PastRound, Proof, Update } from "../types/protocol.js" */

export class Sightings {
  /** @type {{ holder?: number, card: Card | null }[]} In the order dealt; null while face down. */
  #dealt = [];
  /** @type {Map<string, Card[]>} All that was face up at once, each time that it changed. */
  #tables = new Map();
  #isUnbroken;
  #game;
  /** @type {((secret: string) => void)[]} Each throws a `Forgery` if a clue that was shown does not fit the secret. */
  clues = [];

  /**
   * @param {GameSightings} game
   * @param {boolean} isFromTheStart
   */
  constructor(game, isFromTheStart) {
    this.#game = game;
    this.#isUnbroken = isFromTheStart;
  }

  /** Some events were missed, so the order of the cards is not known. */
  noteGap() {
    this.#isUnbroken = false;
  }

  /** @param {Update} update */
  note(update) {
    this.#game.note(this, update);
  }

  /**
   * Throws a `Forgery` unless the proof is of what was shown.
   * @param {Proof} proof
   * @param {{ game: string, secret?: string | null }} view As the round ended.
   */
  check(proof, view) {
    demand("secret" in proof === (this.#game.draws === "secret"), "its proof is of another game");
    if ("secret" in proof) {
      const shown = "secret" in view && view.secret;
      demand(!shown || shown === proof.secret, `the secret shown was ${shown}, but the proof’s is ${proof.secret}`);
      for (const checkClue of this.clues) checkClue(proof.secret);
      return;
    }
    const isAsDealt =
      this.#dealt.length === proof.cards.length &&
      this.#dealt.every(({ card }, index) => card === null || card === proof.cards[index]);
    const isAsSeen = [...this.#tables.values()].every((cards) => without(proof.cards, cards));
    demand(isAsSeen && (isAsDealt || !this.#isUnbroken), "the cards shown are not the cards in its proof");
  }

  /**
   * As `check`, for a round whose end is known only from the history.
   * @param {Proof} proof
   * @param {PastRound} past
   */
  checkPast(proof, past) {
    this.noteGap();
    this.#game.notePast(this, past);
    this.check(proof, past);
  }

  /**
   * @param {Card | null} card Null if face down.
   * @param {number} [holder]
   */
  dealt(card, holder) {
    this.#dealt.push({ holder, card });
  }

  /** @param {(Card | null)[]} cards All on show at once. */
  faceUp(cards) {
    this.#tables.set(cards.join(), cards.filter((card) => card !== null));
  }

  /**
   * @param {number} holder
   * @param {(Card | null)[]} cards
   */
  turnOver(holder, cards) {
    const held = this.#dealt.filter((dealt) => dealt.holder === holder);
    held.forEach((dealt, index) => (dealt.card ??= cards[index] ?? null));
  }
}
