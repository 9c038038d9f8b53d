//! Holds a duplicate stage to the commit that its club showed, and to the seed that the player gave.

use std::collections::BTreeMap;

use cardroom_games::Checker;
use cardroom_protocol::{ClubFrame, PlayerSeed, Proof, TableCode, TournamentPhase, Update, YourStatus};

use super::proof_check::MOST_SEEDS;

#[derive(Default)]
pub(super) struct DuplicateChecker {
    /// By stage, as they stood until it opened.
    promises: BTreeMap<u32, Promise>,
    /// The player's seat in a duplicate stage whose proofs are yet to be checked.
    played: Option<Played>,
    has_ended: bool,
    wants_seed: bool,
}

#[derive(Clone, Default)]
pub(super) struct Promise {
    commit: Option<String>,
    seed: Option<PlayerSeed>,
    /// Another took its place as the stage opened, as when an organiser replaces a tournament and starts it at once.
    pub is_replaced: bool,
}

struct Played {
    table: TableCode,
    stage: u32,
    promise: Promise,
}

impl DuplicateChecker {
    pub(super) fn note_club(&mut self, ClubFrame { view, you, .. }: &ClubFrame) {
        let Some(tournament) = &view.tournament else { return };
        let is_in_play = |stage| (tournament.phase, tournament.stage) == (TournamentPhase::Playing, stage);
        self.has_ended = self.played.as_ref().is_some_and(|played| !is_in_play(played.stage));
        if tournament.phase == TournamentPhase::Over {
            return self.promises.clear();
        }
        let opened = tournament.stage.checked_sub(1).and_then(|at| tournament.commits.get(at as usize));
        if let Some(promise) =
            self.promises.get_mut(&tournament.stage).filter(|it| it.commit.as_ref() != opened)
        {
            *promise = Promise { commit: opened.cloned(), seed: None, is_replaced: true };
        }
        let plays = matches!(you.status, YourStatus::Entered | YourStatus::Playing | YourStatus::Finished);
        for (commit, stage) in
            tournament.commits.iter().zip(1..).skip(tournament.stage as usize).filter(|_| plays)
        {
            let promise =
                Promise { commit: Some(commit.clone()), seed: you.seed.clone(), is_replaced: false };
            // A server that already had the seed could have chosen a new commit to suit it.
            self.wants_seed |= match self.promises.insert(stage, promise) {
                Some(before) => before.commit.as_ref() != Some(commit),
                None => you.seed.is_none(),
            };
        }
    }

    pub(super) fn note_table(&mut self, update: &Update) {
        let table = update.view.table();
        let Some(stage) = table.tournament.filter(|it| it.duplicate && update.you.seat.is_some()) else {
            return;
        };
        if table.rounds_left != Some(0) && self.played.as_ref().is_none_or(|it| it.table != update.table) {
            let promise = self.promises.remove(&stage.stage).unwrap_or_default();
            (self.played, self.has_ended) =
                (Some(Played { table: update.table, stage: stage.stage, promise }), false);
        }
        // After a return to a backup, the table deals from another seed than the one that was promised.
        self.played.take_if(|it| it.table == update.table && table.restored.is_some());
    }

    /// True once for each set of commits.
    pub(super) fn take_wish_for_seed(&mut self) -> bool {
        std::mem::take(&mut self.wants_seed)
    }

    /// The table whose proofs have become readable.
    pub(super) fn take_ended(&mut self) -> Option<(TableCode, Promise)> {
        self.played.take_if(|_| self.has_ended).map(|it| (it.table, it.promise))
    }
}

impl Promise {
    /// The round at fault, and what is wrong with it.
    pub(super) fn fault_in(&self, proofs: &[Proof]) -> Option<(u64, String)> {
        let mut checker = Checker::default();
        proofs.iter().find_map(|proof| {
            let is_left_out = |seed| !proof.seeds.contains(seed) && proof.seeds.len() < MOST_SEEDS;
            let fault = if proof.round == 1 && self.commit.as_ref().is_some_and(|seen| *seen != proof.commit)
            {
                "its commit is not the one shown before it".into()
            } else if self.seed.as_ref().is_some_and(is_left_out) {
                "your seed was left out".into()
            } else if proofs.first().is_some_and(|first| first.seed != proof.seed) {
                "it has another seed than the rest of the stage".into()
            } else {
                checker.check(proof).err()?.to_string()
            };
            Some((proof.round, fault))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stage_must_hold_and_have_the_commit_and_the_seed_that_were_promised() {
        let read = |file: &str| {
            Vec::from_iter(file.lines().map(|line| serde_json::from_str::<Proof>(line).unwrap()))
        };
        let genuine = read(include_str!("../../../../tests/data/proofs.jsonl"));
        let forged = read(include_str!("../../../../tests/data/proofs-forged.jsonl"));
        let fault = |proofs: &[Proof], commit: &str, seed| {
            Promise { commit: Some(commit.into()), seed, is_replaced: false }
                .fault_in(proofs)
                .unwrap_or_default()
                .1
        };
        let (first, commit) = (&genuine[..1], &genuine[0].commit);
        assert_eq!(fault(first, commit, genuine[0].seeds.first().cloned()), "");
        assert!(fault(first, "00", None).contains("commit"));
        assert!(fault(first, commit, "mine".parse().ok()).contains("your seed"));
        assert!(fault(&genuine[..2], commit, None).contains("another seed"));
        assert!(fault(&forged[..1], &forged[0].commit, None).contains("card 4"));
    }
}
