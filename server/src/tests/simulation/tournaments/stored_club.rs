//! A club after one of its steps: what it would show, and who is who and where, from its snapshot.

use cardroom_games::Club;
use cardroom_protocol::{ClubView, PlayerId, TableCode};
use serde::Deserialize;

pub(super) struct StoredClub {
    pub club: Club,
    /// With nobody present, and no scores of the stage in play.
    pub view: ClubView,
    /// By the number of their membership.
    pub members: Vec<Member>,
    pub tournament: Option<Tournament>,
}

#[derive(Deserialize)]
struct Snapshot {
    members: Vec<Member>,
    tournament: Option<Tournament>,
}

#[derive(Deserialize)]
pub(super) struct Member {
    pub player: PlayerId,
    pub membership: Membership,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Membership {
    Active,
    Left,
    Removed,
    Replaced,
}

#[derive(Deserialize)]
pub(super) struct Tournament {
    /// Unlike its number, it is never another's.
    pub key: String,
    /// Each duplicate stage's seed and commit.
    pub deals: Vec<(String, String)>,
    pub entrants: Vec<Entrant>,
    pub phase: Phase,
}

#[derive(Deserialize)]
pub(super) struct Entrant {
    pub who: Who,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Who {
    Member(usize),
    Bot { player: PlayerId },
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Phase {
    Open,
    Playing(Seating),
    Break,
    Finished,
    Cancelled,
}

#[derive(Clone, PartialEq, Deserialize)]
pub(super) struct Seating {
    pub tables: Vec<SeatedTable>,
    pub bye: Option<usize>,
    pub open_from: Option<u64>,
    pub is_ending: bool,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(super) struct SeatedTable {
    pub code: TableCode,
    /// By seat.
    pub entrants: Vec<usize>,
}

impl StoredClub {
    pub(super) fn of(club: Club) -> Self {
        let (_version, Snapshot { members, tournament }): (u32, _) =
            serde_json::from_str(&club.snapshot()).unwrap();
        Self { view: club.view(0..50), club, members, tournament }
    }

    pub(super) fn player_of(&self, who: Who) -> PlayerId {
        match who {
            Who::Member(number) => self.members[number].player,
            Who::Bot { player } => player,
        }
    }

    pub(super) fn is_under_way(&self) -> bool {
        self.tournament.as_ref().is_some_and(|it| matches!(it.phase, Phase::Playing(_) | Phase::Break))
    }

    /// By entrant: whether they have been put out of the club.
    pub(super) fn removed(&self) -> Vec<bool> {
        let is_removed = |entrant: &Entrant| match entrant.who {
            Who::Member(number) => {
                matches!(self.members[number].membership, Membership::Removed | Membership::Replaced)
            }
            Who::Bot { .. } => false,
        };
        self.tournament.iter().flat_map(|it| &it.entrants).map(is_removed).collect()
    }
}
