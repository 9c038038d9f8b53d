//! Gives each deal a seed of the player's own, and checks each proof against what was seen before it.

use cardroom_games::Checker;
use cardroom_protocol::{Command, Event, PlayerSeed, Proof, Restore, Update};

use crate::random::system_entropy;

const SEED_BYTES: usize = 12;
/// A round takes no more, so a seed may fairly be missing from this many.
pub(super) const MOST_SEEDS: usize = 64;

pub(super) fn fresh_seed() -> Option<PlayerSeed> {
    hex::encode(&system_entropy()[..SEED_BYTES]).parse().ok()
}

#[derive(Default)]
pub(super) struct ProofChecker {
    /// Of the round whose proof comes next.
    commit: Option<String>,
    /// Accepted for that round.
    pub seed: Option<PlayerSeed>,
    last_proof: Option<Proof>,
    restored: Option<Restore>,
}

impl ProofChecker {
    /// Returns the seed that the command gives, having added one to a bet unless the player has chosen theirs.
    pub(super) fn add_seed(&self, command: &mut Command) -> Option<PlayerSeed> {
        if let Command::Seed { seed } = command {
            return Some(seed.clone());
        }
        let seed = command.seed_mut().filter(|_| self.seed.is_none())?;
        *seed = fresh_seed();
        seed.clone()
    }

    /// Returns what is wrong with this update's proof, if anything is.
    pub(super) fn check(&mut self, update: &Update) -> Option<String> {
        if update.about.is_some() || update.skipped || update.you.seat.is_none() {
            self.seed = None;
        }
        // After a return to a backup, the table's rounds follow from others than those that were seen.
        let restored = update.view.table().restored;
        if std::mem::replace(&mut self.restored, restored) != restored {
            (self.commit, self.seed, self.last_proof) = (None, None, None);
        }
        let seen = std::mem::replace(&mut self.commit, update.view.table().commit.clone());
        let seen = seen.filter(|_| update.about.is_none() && !update.skipped);
        let proof = update.events.iter().find_map(|event| match event {
            Event::Proof { proof } => Some(proof),
            _ => None,
        })?;
        let fault = self.fault_in(proof, seen)?;
        Some(format!("WARNING: round {} was not dealt as promised: {fault}.", proof.round))
    }

    fn fault_in(&mut self, proof: &Proof, commit_seen: Option<String>) -> Option<String> {
        let (mut checker, seed) = (Checker::default(), self.seed.take());
        if let Some(last) = self.last_proof.replace(proof.clone()) {
            let _ = checker.check(&last);
        }
        if commit_seen.is_some_and(|seen| seen != proof.commit) {
            Some("its commit is not the one shown before it".into())
        } else if seed.is_some_and(|seed| !proof.seeds.contains(&seed) && proof.seeds.len() < MOST_SEEDS) {
            Some("your seed was left out".into())
        } else {
            checker.check(proof).err().map(|forgery| forgery.to_string())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_proof_must_hold_and_have_the_commit_and_the_seed_that_were_seen() {
        let first = |file: &str| serde_json::from_str::<Proof>(file.lines().next().unwrap()).unwrap();
        let genuine = first(include_str!("../../../../tests/data/proofs.jsonl"));
        let forged = first(include_str!("../../../../tests/data/proofs-forged.jsonl"));
        let fault = |proof: &Proof, commit: &str, seed: Option<PlayerSeed>| {
            ProofChecker { seed, ..ProofChecker::default() }
                .fault_in(proof, Some(commit.into()))
                .unwrap_or_default()
        };
        assert_eq!(fault(&genuine, &genuine.commit, genuine.seeds.first().cloned()), "");
        assert!(fault(&genuine, "00", None).contains("commit"));
        assert!(fault(&genuine, &genuine.commit, "mine".parse().ok()).contains("your seed"));
        assert!(fault(&forged, &forged.commit, None).contains("card 4"));
    }
}
