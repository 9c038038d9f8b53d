//! What may be known of a duplicate stage: nothing of another's table until it ends, and then that all had one deal.

use std::collections::BTreeMap;

use cardroom_games::Checker;
use cardroom_protocol::{
    ClubFrame, Dealing, Drawn, Event, Frame, PastRound, PlayerId, Proof, TableCode, TournamentPhase,
};

use super::oracle::{ClubOracle, End, Stage};
use super::stored_club::StoredClub;
use crate::tests::simulation::oracle::Tables;

/// Each seed that the club has committed to, with its tournament's key and its stage.
#[derive(Default)]
pub(super) struct Secrets(BTreeMap<String, (String, u32)>);

impl Secrets {
    pub(super) fn follow(&mut self, next: &StoredClub) {
        let Some(tournament) = &next.tournament else { return };
        for ((seed, _), stage) in tournament.deals.iter().zip(1..) {
            self.0.insert(seed.clone(), (tournament.key.clone(), stage));
        }
    }
}

impl Stage {
    /// It goes by whether anyone has cards left to play, and not by what the club or the table says.
    fn is_secret(&self, tables: &Tables) -> bool {
        self.plan.deal == Dealing::Duplicate && self.end.is_none() && !self.is_played_out(tables)
    }
}

impl ClubOracle {
    pub(super) fn is_secret(&self, table: TableCode, tables: &Tables) -> bool {
        self.stage_of(table).is_some_and(|stage| stage.is_secret(tables))
    }

    /// For anything that a socket is sent, in JSON or in words.
    pub(in crate::tests::simulation) fn check_text(&self, client: &str, text: &str, tables: &Tables) {
        for (_, (key, number)) in self.secrets.0.iter().filter(|(seed, _)| text.contains(*seed)) {
            let stage = self.stages.iter().find(|it| it.key == *key && it.plan.stage == *number);
            assert!(
                stage.is_some_and(|it| !it.is_secret(tables)),
                "{client} was sent a duplicate seed early"
            );
        }
    }

    pub(in crate::tests::simulation) fn check_reader(
        &self,
        client: &str,
        player: PlayerId,
        frame: &Frame,
        tables: &Tables,
    ) {
        let (table, is_allowed) = match frame {
            Frame::Update(update) => {
                let has_proof = update.events.iter().any(|it| matches!(it, Event::Proof { .. }));
                (update.table, update.you.seat.is_some() && !has_proof)
            }
            Frame::History(history) => (history.table, history.rounds.iter().all(|it| it.proof.is_none())),
            Frame::Standings(standings) => (standings.table, true),
            _ => return,
        };
        assert!(
            !self.is_secret(table, tables) || (is_allowed && self.has_seat_at(player, table)),
            "{client} was shown a duplicate table early: {frame:?}"
        );
    }

    /// `proofs` are what the stage's tables gave as downloads.
    pub(super) fn check_deal(&mut self, at: usize, proofs: &[Proof], tables: &Tables) {
        let (stage, mut checker) = (&self.stages[at], Checker::default());
        let rounds = |code| &tables[&code].rounds;
        assert_eq!(
            proofs.len(),
            stage.codes().map(|code| rounds(code).len()).sum::<usize>(),
            "a proof is missing"
        );
        for proof in proofs {
            checker.check(proof).unwrap_or_else(|why| panic!("{why}: {proof:?}"));
            let promised = &stage.plan.commits[stage.plan.stage as usize - 1];
            assert!(
                proof.round > 1 || proof.commit == *promised,
                "a deal is not the one that was committed to"
            );
            for other in proofs.iter().filter(|other| other.round == proof.round) {
                let (Drawn::Cards { cards: own, .. }, Drawn::Cards { cards: theirs, .. }) =
                    (&proof.drawn, &other.drawn)
                else {
                    panic!("a duplicate deal is of cards")
                };
                assert!(
                    own.iter().zip(theirs).all(|(own, theirs)| own == theirs),
                    "two tables had other cards"
                );
            }
        }
        // The moves that wind up a stage look like a player's own, and are not graded.
        let (Some(End::Ranked(placings)), false) = (&stage.end, stage.seating.is_ending) else { return };
        let play =
            |round: &PastRound| (round.game.clone(), round.seats[0].staked, round.seats[0].game.clone());
        let plays = Vec::from_iter(stage.codes().map(|code| Vec::from_iter(rounds(code).iter().map(play))));
        let pairs = (0..plays.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
        let alike = Vec::from_iter(pairs.filter(|&(one, other)| plays[one] == plays[other]));
        for &(one, other) in &alike {
            let [one, other] = [one, other].map(|at| placings[at]).map(|it| (it.net, it.given_up, it.points));
            assert_eq!(one, other, "two who played alike did not end alike");
        }
        alike.iter().for_each(|_| self.note("pairs who played a duplicate stage alike"));
    }
}

/// What a round did to another's bank would tell how to bet on it.
pub(super) fn check_frame(client: &str, ClubFrame { view, you, .. }: &ClubFrame) {
    let Some(tournament) = &view.tournament else { return };
    if tournament.deal != Dealing::Duplicate || tournament.phase != TournamentPhase::Playing {
        return;
    }
    for row in tournament.ranking.iter().chain(&you.ranking) {
        let is_blank = row
            .stage
            .iter()
            .filter(|it| it.stage == tournament.stage)
            .all(|it| (it.table, it.rank, it.points, it.net, it.skill) == Default::default());
        let has_live_score = row.live_rank.is_some() || row.live_points.is_some();
        assert!(is_blank && !has_live_score, "{client} was shown a duplicate score early: {row:?}");
    }
}
