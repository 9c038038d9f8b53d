//! What goes into a store and comes out of it, whichever database it is.

use std::collections::BTreeMap;
use std::mem;

use cardroom_games::{
    Account, Change, Club, ClubChange, FinishedRound, Moment, RecordKind, Table, UnreadableData,
};
use cardroom_protocol::{Chips, ClubCode, Listing, Name, Overrides, PlayerId, TableCode, TableName};

use crate::ids::NodeId;
use crate::outbox::HeldDeliveries;

/// One table's part of a write.
pub(crate) struct Commit {
    pub table: TableCode,
    /// From the load that this follows.
    pub epoch: u64,
    /// For a new table that is to start on another node.
    pub first_owner: Option<NodeId>,
    /// Each step's `seq` and facts, in order.
    pub steps: Vec<(u64, String)>,
    /// Takes the place of all steps so far, these included.
    pub snapshot: Option<Snapshot>,
    /// A later row for a player replaces an earlier one.
    pub accounts: Vec<AccountRow>,
    pub rounds: Vec<FinishedRound>,
    pub listed: Option<Box<Listed>>,
    /// Each replaces its player's earlier visit to this table, and is not hidden.
    pub visits: BTreeMap<PlayerId, Visit>,
    pub club: Option<Box<ClubRows>>,
    /// The store may send these once the commit is durable. Otherwise the actor does.
    pub deliveries: Option<HeldDeliveries>,
}

/// A club's part of a write, beside its steps.
#[derive(Default)]
pub(crate) struct ClubRows {
    pub name: Option<TableName>,
    /// When each last came. None deletes the row.
    pub memberships: BTreeMap<PlayerId, Option<Moment>>,
    pub records: BTreeMap<(RecordKind, u32), String>,
}

impl Commit {
    pub(crate) fn new(table: TableCode) -> Self {
        Self {
            table,
            epoch: 0,
            first_owner: None,
            steps: Vec::new(),
            snapshot: None,
            accounts: Vec::new(),
            rounds: Vec::new(),
            listed: None,
            visits: BTreeMap::new(),
            club: None,
            deliveries: None,
        }
    }

    /// Takes the parts of a change that are stored.
    pub(crate) fn add(&mut self, change: &mut Change) {
        self.steps.push((change.seq, mem::take(&mut change.facts)));
        self.accounts.extend(change.accounts.iter().map(AccountRow::from));
        self.rounds.append(&mut change.rounds);
    }

    /// The same for a club.
    pub(crate) fn add_club_change(&mut self, change: &mut ClubChange) {
        self.steps.extend(change.step.take());
        if change.name.is_some() || !change.memberships.is_empty() || !change.records.is_empty() {
            let rows = self.club.get_or_insert_default();
            rows.name = change.name.take().or(rows.name.take());
            rows.memberships.append(&mut change.memberships);
            rows.records.extend(change.records.drain(..).map(|it| ((it.kind, it.number), it.record)));
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.steps.is_empty()
            && self.snapshot.is_none()
            && self.accounts.is_empty()
            && self.listed.is_none()
            && self.visits.is_empty()
            && self.club.is_none()
    }
}

/// Which of a large round's two records to read.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Detail {
    Brief,
    Full,
}

pub(crate) struct Snapshot {
    pub seq: u64,
    pub state: String,
    pub usage: Usage,
    /// They do not expire while their table is there.
    pub creator: Option<PlayerId>,
    pub saved_at: Moment,
}

/// Which rule of retention a table or club comes under. The numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Usage {
    Unplayed = 0,
    Played = 1,
    Standing = 2,
    UnplayedClub = 3,
    PlayedClub = 4,
}

impl Snapshot {
    pub(crate) fn of(table: &Table, saved_at: Moment) -> Self {
        let usage = match table.round() {
            _ if table.is_standing() => Usage::Standing,
            0 => Usage::Unplayed,
            _ => Usage::Played,
        };
        Self { seq: table.seq(), state: table.snapshot(), usage, creator: table.creator(), saved_at }
    }

    pub(crate) fn of_club(club: &Club, saved_at: Moment) -> Self {
        let usage = if club.has_played() { Usage::PlayedClub } else { Usage::UnplayedClub };
        Self { seq: club.seq(), state: club.snapshot(), usage, creator: Some(club.owner()), saved_at }
    }
}

/// A table's latest snapshot, which is old. It may have steps after it all the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct UnusedTable {
    pub saved_at: Moment,
    pub table: TableCode,
    pub seq: u64,
}

/// A table as stored.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Journal {
    pub snapshot: String,
    pub steps: Vec<String>,
    /// Of this node's claim on the table. It is 0 in a store that only one node can use.
    pub epoch: u64,
    /// Another node had the table last.
    pub is_inherited: bool,
    /// The id of the store's latest restore from a copy, if it has had one. It is random, from 1 to 2^53 - 1, and the
    /// same for every table and node. Seeds from before it may be public.
    pub restore: Option<u64>,
}

impl Journal {
    pub(crate) fn restore(&self, now: Moment) -> Result<Table, UnreadableData> {
        Table::restore(&self.snapshot, self.steps.iter().map(String::as_str), now)
    }
}

pub(crate) struct AccountRow {
    pub player: PlayerId,
    pub merit: i64,
    /// It does not keep its player from expiring.
    pub is_blank: bool,
    /// None deletes the row.
    pub account: Option<String>,
}

impl From<&Account> for AccountRow {
    fn from(account: &Account) -> Self {
        Self {
            player: account.player(),
            merit: account.merit(),
            is_blank: account.is_blank(),
            account: account.is_kept().then(|| account.write()),
        }
    }
}

/// A public table's line in the lobby. A standing table's never expires.
#[derive(Clone)]
pub(crate) struct Listed {
    pub listing: Listing,
    pub until: Moment,
}

pub(crate) struct ListingQuery {
    pub after: Option<TableCode>,
    pub preset: Option<String>,
    pub now: Moment,
    pub limit: usize,
}

/// That a player has sat at a table or created it, with enough to pick tables out before any is loaded.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Visit {
    pub table: TableCode,
    pub preset: String,
    /// None, like `at`, if it is unknown.
    pub changed_rules: Option<Overrides>,
    pub is_stacked: bool,
    pub at: Option<Moment>,
}

impl Visit {
    pub(crate) fn of(table: &Table, at: Moment) -> Self {
        let Listing { preset, changed_rules, .. } = table.listing();
        let (changed_rules, at) = (Some(changed_rules), Some(at));
        Self { table: table.code(), preset, changed_rules, is_stacked: table.is_stacked(), at }
    }

    pub(super) fn rules_as_json(&self) -> Option<String> {
        self.changed_rules.as_ref().map(|rules| serde_json::json!(rules).to_string())
    }
}

pub(crate) struct VisitQuery {
    pub player: PlayerId,
    pub preset: Option<String>,
    /// None for both kinds.
    pub hidden: Option<bool>,
    pub skip: u32,
    pub limit: usize,
}

/// SHA-256. A token is random, so it needs no salt or stretching.
pub(crate) type TokenHash = [u8; 32];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PlayerRow {
    pub id: PlayerId,
    pub name: Name,
    pub token_hash: TokenHash,
    pub saved_at: Moment,
}

/// A code that lets another device play as this player.
#[derive(Clone, Copy)]
pub(crate) struct LinkRow {
    pub player: PlayerId,
    pub code_hash: TokenHash,
    pub until: Moment,
}

/// A row of a player's training record. It is only ever added to, so two connections cannot lose each other's work.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tally {
    pub category: &'static str,
    pub key: String,
    pub count: u64,
    pub correct: u64,
    /// Chips gained on average.
    pub expected: f64,
    pub net: Chips,
}

impl Tally {
    pub(crate) fn one(category: &'static str, key: String) -> Self {
        Self { category, key, count: 1, correct: 0, expected: 0.0, net: Chips::ZERO }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PlanRow {
    pub name: String,
    pub saved_at: Moment,
    pub plan: String,
}

pub(crate) struct KnownPlayer {
    pub id: PlayerId,
    pub name: Name,
    /// Only a player who is being deleted has none.
    pub has_token: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ActorRow {
    /// First, so that tables sort before clubs.
    pub is_club: bool,
    pub code: TableCode,
}

/// A numbered run of records.
#[derive(Clone, Copy)]
pub(crate) enum Series {
    Rounds(TableCode),
    Results(ClubCode, RecordKind),
}

#[derive(Clone)]
pub(crate) struct RecordRow {
    pub number: u64,
    pub record: String,
    /// As in `FinishedRound`.
    pub brief: Option<String>,
}
