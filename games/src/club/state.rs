//! What a club stores.

use cardroom_protocol::{ClubCode, GameKind, Person, TableCode, TableName};
use serde::{Deserialize, Serialize};

use super::{Entrant, Layout, MemberNumber, Members, Season, Stage, Tournament, Who};
use crate::Moment;

#[derive(Serialize, Deserialize)]
pub(super) struct ClubState {
    pub code: ClubCode,
    pub name: TableName,
    pub seq: u64,
    pub members: Members,
    pub is_locked: bool,
    /// By the server's operator.
    pub is_closed: bool,
    /// Ordinary ones, oldest first.
    pub tables: Vec<ListedTable>,
    /// A table has been opened or a tournament started.
    pub has_played: bool,
    pub tournament: Option<Tournament>,
    pub tournaments_held: u32,
    pub season: Season,
    /// The tables of cancelled stages, until each is known to have ended.
    pub abandoned: Vec<TableCode>,
    /// The store's latest return to a backup that this club has dealt with.
    pub restore: Option<u64>,
    /// When it did, by the wall clock.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub restored_at: Option<Moment>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct ListedTable {
    pub code: TableCode,
    pub name: Option<TableName>,
    pub game: GameKind,
    pub preset: String,
    pub opener: MemberNumber,
}

impl ClubState {
    pub(super) fn new(code: ClubCode, name: TableName) -> Self {
        Self {
            code,
            name,
            seq: 0,
            members: Members::default(),
            is_locked: false,
            is_closed: false,
            tables: Vec::new(),
            has_played: false,
            tournament: None,
            tournaments_held: 0,
            season: Season::new(1),
            abandoned: Vec::new(),
            restore: None,
            restored_at: None,
        }
    }

    pub(super) fn under_way(&self) -> Option<&Tournament> {
        self.tournament.as_ref().filter(|tournament| tournament.is_under_way())
    }

    pub(super) fn in_play(&self) -> Option<(&Tournament, &Stage)> {
        self.tournament.as_ref().and_then(|tournament| Some((tournament, tournament.in_play()?)))
    }

    pub(super) fn person(&self, entrant: &Entrant) -> Person {
        match &entrant.who {
            Who::Member(number) => self.members.get(*number).person(),
            Who::Bot(bot) => Person { player: bot.player, name: bot.name.clone() },
        }
    }

    /// Whether what one entrant knows of the stage in play would help another.
    pub(super) fn has_secrets(&self) -> bool {
        self.in_play().is_some_and(|(it, _)| it.plan.is_duplicate() || it.game().layout == Layout::Together)
    }
}
