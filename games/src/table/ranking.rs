//! The result of a match that was played for chips.

use cardroom_protocol::{Chips, MatchPlacing, Name, PlayerId, SeatNumber};
use serde::{Deserialize, Serialize};

use super::Seat;

/// First to last.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Ranking(Vec<Finisher>);

#[derive(Serialize, Deserialize)]
pub(crate) struct Finisher {
    rank: u32,
    pub seat: SeatNumber,
    player: PlayerId,
    name: Name,
    pub bank: Chips,
    pub left: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) rounds: Option<u32>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) out: bool,
}

impl Finisher {
    /// As they stand, and yet to be ranked.
    pub(crate) fn of((number, seat): (SeatNumber, &Seat)) -> Self {
        let (player, name, bank) = (seat.account.player, seat.account.name.clone(), seat.account.bank);
        Self { rank: 0, seat: number, player, name, bank, left: seat.is_leaving(), rounds: None, out: false }
    }
}

impl Ranking {
    /// The least `key` ranks first, and equal keys share a rank.
    pub(crate) fn by<K: Ord>(
        finishers: impl Iterator<Item = Finisher>,
        key: impl Fn(&Finisher) -> K,
    ) -> Self {
        let mut finishers: Vec<_> = finishers.collect();
        finishers.sort_by_key(&key);
        let keys: Vec<_> = finishers.iter().map(&key).collect();
        for (finisher, own) in finishers.iter_mut().zip(&keys) {
            finisher.rank = 1 + keys.partition_point(|other| other < own) as u32;
        }
        Self(finishers)
    }

    pub(super) fn winners(&self) -> impl Iterator<Item = (SeatNumber, PlayerId)> {
        self.0.iter().filter(|it| it.rank == 1 && !it.left).map(|it| (it.seat, it.player))
    }

    pub(crate) fn placings(&self) -> Vec<MatchPlacing> {
        let placing = |finisher: &Finisher| {
            let Finisher { rank, seat, player, bank, left, rounds, out, .. } = *finisher;
            MatchPlacing { rank, seat, player, name: finisher.name.clone(), bank, left, rounds, out }
        };
        self.0.iter().map(placing).collect()
    }
}
