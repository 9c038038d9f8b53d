//! The stored record of a finished match.

use cardroom_protocol::PastGame;
use cardroom_protocol::cows_and_bulls::{ArenaPast, Digits};
use serde::{Deserialize, Serialize};

use super::{Finisher, Match, Searcher, view};

#[derive(Serialize, Deserialize)]
pub(super) struct Record<P> {
    secret: Digits,
    turns: u32,
    players: u32,
    ranking: Vec<P>,
}

impl<'a> Record<(&'a Finisher, &'a Searcher)> {
    /// With only the first `players`.
    pub(super) fn of(current: &'a Match, players: usize) -> Self {
        let Match { secret, turn, ranking, searchers, .. } = current;
        let first = ranking.iter().take(players).map(|finisher| (finisher, &searchers[&finisher.seat]));
        Self { secret: *secret, turns: *turn, players: ranking.len() as u32, ranking: first.collect() }
    }
}

pub(super) fn recall(Record { secret, turns, players, ranking }: Record<(Finisher, Searcher)>) -> PastGame {
    let ranking = ranking.iter().map(|(finisher, searcher)| view::placing(finisher, searcher, 1)).collect();
    PastGame::CowsAndBulls(ArenaPast { secret, turns, players, ranking })
}
