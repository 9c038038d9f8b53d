//! A table's part in a tournament: what its club has told it, and what it tells its club.

use std::collections::BTreeSet;

use cardroom_protocol::{Chips, ClubCode, Name, PlayerId, SeatNumber, TableCode, TournamentTable};
use serde::{Deserialize, Serialize};

use super::{Grading, Skill};
use crate::fair::{DuplicateDeal, ServerSeed};

/// Fixed when the table opens.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Terms {
    pub club: ClubCode,
    pub stage: u32,
    pub stages: u32,
    pub number: u32,
    pub is_graded: bool,
    pub duplicate: Option<DuplicateDeal>,
    /// The store's latest return to a backup when the stage opened.
    pub restore: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Assignment {
    pub terms: Terms,
    pub direction: Direction,
    /// Entrants whom the club has removed. Their seats play on without them.
    pub barred: BTreeSet<PlayerId>,
    pub grading: Grading,
    /// By seat, and without skill. Empty until the match is over.
    pub result: Vec<SeatResult>,
}

/// How a club wants a table to go on. There is no way back from the last two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    Play,
    Pause,
    /// Others are waiting, so while nobody here is, every time-out comes at once.
    PlayOut,
    /// The match ends as it stands.
    End,
    /// The stage is over, so anyone may see the table.
    Release,
}

/// A club sends it again and again, and the table does what it has not done yet.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TableOrder {
    pub direction: Direction,
    /// For the seats whose members have changed since the stage opened.
    pub(crate) occupants: Vec<Occupant>,
    /// The seats whose members are not about to come.
    pub(crate) gone: Vec<SeatNumber>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Occupant {
    pub seat: SeatNumber,
    pub player: PlayerId,
    pub name: Name,
    pub is_barred: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TableReport {
    pub club: ClubCode,
    pub table: TableCode,
    /// The match is over and graded, so `seats` will not change.
    pub is_final: bool,
    pub(crate) is_released: bool,
    /// Someone there is playing, or has been gone only a moment.
    pub(crate) awaits_anyone: bool,
    pub(crate) rounds_left: Option<u32>,
    pub(crate) seats: Vec<SeatResult>,
}

/// It is small as JSON, since an arena's thousands cross between nodes in one message.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SeatResult {
    #[serde(skip_serializing_if = "is_default")]
    pub net: Chips,
    /// How many rounds they lasted, if they ran out of chips.
    #[serde(skip_serializing_if = "is_default")]
    pub out_after: Option<u32>,
    /// In a game without chips: how many did better.
    #[serde(skip_serializing_if = "is_default")]
    pub place: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub skill: Skill,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Assignment {
    pub(super) fn new(terms: Terms) -> Self {
        let (barred, grading, result) = Default::default();
        Self { terms, direction: Direction::Play, barred, grading, result }
    }

    /// Whether its cards are still to be played by others.
    pub(super) fn is_sealed(&self) -> bool {
        self.terms.duplicate.is_some() && self.direction != Direction::Release
    }

    /// In a duplicate stage: its seed. That may be public after a return to a backup, so then each table works out the
    /// same new one.
    pub(super) fn secret(&self, restore: Option<u64>) -> Option<ServerSeed> {
        let secret = self.terms.duplicate.as_ref()?.secret;
        let since_opening = restore.filter(|_| restore != self.terms.restore);
        Some(since_opening.map_or(secret, |id| secret.derive(&format!("restore {id}"))))
    }

    pub(super) fn view(&self) -> TournamentTable {
        let Terms { stage, stages, number, .. } = self.terms;
        let paused = self.direction == Direction::Pause && self.result.is_empty();
        TournamentTable { stage, stages, number, paused, duplicate: self.terms.duplicate.is_some() }
    }
}
