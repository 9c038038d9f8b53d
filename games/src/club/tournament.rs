//! A tournament's state: its entrants, what they have done, and the stage in play.

use std::collections::{BTreeMap, BTreeSet};

use cardroom_protocol::{Chips, Name, PlayerId, PlayerSeed, Style, TableCode, TableName};
use serde::{Deserialize, Serialize};

use super::{MemberNumber, Plan, PlannedGame};
use crate::fair::ServerSeed;
use crate::table::{SeatResult, Skill};

/// From 0. Those who enter together are numbered at random, so the number also settles what must be drawn by lot.
pub(super) type EntrantNumber = u32;

#[derive(Serialize, Deserialize)]
pub(super) struct Tournament {
    pub number: u32,
    pub name: Option<TableName>,
    pub plan: Plan,
    /// Its tables' codes follow from it.
    pub key: ServerSeed,
    /// Under `duplicate`: each stage's seed, and the commit of its first round.
    pub deals: Vec<(ServerSeed, String)>,
    /// Those that are to enter at the start.
    pub bots: Vec<Bot>,
    pub entrants: Vec<Entrant>,
    /// How many stages have been opened.
    pub stage: u32,
    pub phase: Phase,
    pub is_paused: bool,
    #[serde(skip)]
    by_member: BTreeMap<MemberNumber, EntrantNumber>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Phase {
    Open,
    Playing(Stage),
    Break,
    Finished,
    Cancelled,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Bot {
    pub player: PlayerId,
    pub name: Name,
    pub style: Style,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Who {
    Member(MemberNumber),
    Bot(Bot),
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Entrant {
    pub who: Who,
    /// One for each stage that they have been ranked in.
    pub placings: Vec<Placing>,
    /// They are out of the club, so they are not seated, and rank last.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_disqualified: bool,
}

/// How one entrant did in one stage.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Placing {
    pub stage: u32,
    /// None for a bye.
    pub table: Option<TableCode>,
    pub rank: u32,
    pub half_points: u32,
    pub net: Chips,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub skill: Option<Skill>,
    /// In a duel.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opponent: Option<EntrantNumber>,
    /// In a knockout: to the next stage.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub goes_on: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Stage {
    pub tables: Vec<SeatedTable>,
    pub bye: Option<EntrantNumber>,
    /// Those who had long been gone when it opened.
    pub unexpected: BTreeSet<EntrantNumber>,
    /// The entrants' own, under `duplicate`.
    pub seeds: Vec<PlayerSeed>,
    /// The club's `seq`, and the store's latest return to a backup, when it was decided on.
    pub decided_at: u64,
    pub restore: Option<u64>,
    /// The `seq` from which all of its tables are known to be stored.
    pub open_from: Option<u64>,
    /// An organiser has ended it early.
    pub is_ending: bool,
    #[serde(skip)]
    pub index: StageIndex,
}

#[derive(Default)]
pub(super) struct StageIndex {
    by_code: BTreeMap<TableCode, usize>,
    by_entrant: BTreeMap<EntrantNumber, usize>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SeatedTable {
    pub code: TableCode,
    /// By seat, as is the result.
    pub entrants: Vec<EntrantNumber>,
    pub result: Option<Vec<SeatResult>>,
}

impl Tournament {
    pub(super) fn new(number: u32, name: Option<TableName>, plan: Plan, key: ServerSeed) -> Self {
        let (deals, bots, entrants, stage, is_paused, by_member) = Default::default();
        Self {
            number,
            name,
            plan,
            key,
            deals,
            bots,
            entrants,
            stage,
            phase: Phase::Open,
            is_paused,
            by_member,
        }
    }

    /// For after it has been read, and after entrants or a stage have been added.
    pub(super) fn index(&mut self) {
        let members = self.entrants.iter().zip(0..).filter_map(|(it, number)| Some((it.member()?, number)));
        self.by_member = members.collect();
        if let Phase::Playing(Stage { tables, index, .. }) = &mut self.phase {
            for (at, table) in tables.iter().enumerate() {
                index.by_code.insert(table.code, at);
                index.by_entrant.extend(table.entrants.iter().map(|&entrant| (entrant, at)));
            }
        }
    }

    pub(super) fn entrant(&self, number: EntrantNumber) -> &Entrant {
        &self.entrants[number as usize]
    }

    pub(super) fn entrant_of(&self, member: MemberNumber) -> Option<EntrantNumber> {
        self.by_member.get(&member).copied()
    }

    pub(super) fn is_under_way(&self) -> bool {
        matches!(self.phase, Phase::Playing(_) | Phase::Break)
    }

    pub(super) fn in_play(&self) -> Option<&Stage> {
        if let Phase::Playing(stage) = &self.phase { Some(stage) } else { None }
    }

    /// That of the stage in play or last played.
    pub(super) fn game(&self) -> &PlannedGame {
        self.plan.game(self.stage)
    }

    pub(super) fn is_knocked_out(&self, entrant: &Entrant) -> bool {
        self.plan.is_knockout() && entrant.placings.last().is_some_and(|last| !last.goes_on)
    }

    /// Whoever has entered is seated even if they have gone, or a leader could deny the rest points by leaving.
    pub(super) fn seats_again(&self, entrant: &Entrant) -> bool {
        !self.is_knocked_out(entrant) && !entrant.is_disqualified
    }
}

impl Entrant {
    pub(super) fn member(&self) -> Option<MemberNumber> {
        if let Who::Member(number) = self.who { Some(number) } else { None }
    }

    pub(super) fn half_points(&self) -> u32 {
        self.placings.iter().map(|it| it.half_points).sum()
    }

    pub(super) fn net(&self) -> Chips {
        self.placings.iter().map(|it| it.net).sum()
    }
}

impl Stage {
    /// Where it is in `tables`.
    pub(super) fn find(&self, code: TableCode) -> Option<usize> {
        self.index.by_code.get(&code).copied()
    }

    pub(super) fn table_of(&self, entrant: EntrantNumber) -> Option<&SeatedTable> {
        Some(&self.tables[*self.index.by_entrant.get(&entrant)?])
    }

    pub(super) fn unfinished(&self) -> impl Iterator<Item = &SeatedTable> {
        self.tables.iter().filter(|table| table.result.is_none())
    }
}
