// Checks the proofs of a duplicate stage, which all come at once when it has ended. It needs nothing of the page.

import { MOST_SEEDS, findingOf } from "./auditor.js";
import { checkProof, demand } from "./proof.js";

/** @import { Proof } from "../types/protocol.js" */
/** @import { Finding } from "./auditor.js" */
/** @import { Sightings } from "./sightings.js" */

/**
 * What a page knew of a stage while it was in play.
 * @typedef {object} Witness
 * @property {string} table
 * @property {string} commit Of the first round.
 * @property {string} [seed] Its own, if that was taken after the commit was shown and before the stage opened.
 * @property {number} finished How many rounds it saw end.
 * @property {boolean} [isRestored] The table was put back to a backup, which gives it a new seed.
 */

const ROUNDS_BETWEEN_PAUSES = 25;

/**
 * @param {Proof[]} proofs In the order of their rounds.
 * @param {Witness} witness
 * @param {Map<number, Sightings>} sightings By round.
 * @returns {Promise<Finding | undefined>} The first that fails, or else the last.
 */
export async function judgeStage(proofs, { table, commit, seed, finished, isRestored }, sightings) {
  const [first] = proofs;
  if (!first) return undefined;
  let finding;
  for (const [index, proof] of proofs.entries()) {
    const hasSeed = seed !== undefined && Array.isArray(proof.seeds) && proof.seeds.includes(seed);
    finding = findingOf(proof, { commit: seed !== undefined && !isRestored, seed: hasSeed, shoe: true }, () => {
      demand(proof.played_at === table && "decks" in proof, "its proof is of another table");
      checkProof(proof, String(proof.decks).repeat(proof.shoe.length));
      if (isRestored) return;
      demand(proof.round === index + 1 && proofs.length >= finished, "the proofs of some rounds are missing");
      demand(first.commit === commit, "its commit is not the one shown before the stage");
      const isAsFirst = proof.table === first.table && proof.seed === first.seed && proof.seeds.join() === first.seeds.join();
      demand(isAsFirst, "its seeds are not those of the stage’s first round");
      demand(seed === undefined || hasSeed || proof.seeds.length >= MOST_SEEDS, "your seed was left out");
      sightings.get(proof.round)?.check(proof, { game: "" });
    });
    if (finding.fault) break;
    // A stage can have a thousand rounds, and the next may already be in play.
    if (proof.round % ROUNDS_BETWEEN_PAUSES === 0) await new Promise((resolve) => setTimeout(resolve));
  }
  return finding;
}
