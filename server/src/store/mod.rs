//! What the server needs from a database, and the rows that it keeps there.

mod health;
#[cfg(test)]
mod memory;
mod postgres;
mod sqlite;
#[cfg(test)]
mod tests;

use std::mem;
use std::ops::Range;
use std::time::Duration;

use async_trait::async_trait;
use cardroom_games::{Account, Change, FinishedRound, Moment, Table, Unreadable};
use cardroom_protocol::{Chips, Code, Listing, Name, PlayerId, Refusal, TableCode};
#[cfg(test)]
pub(crate) use memory::{MemoryStore, Mishap};
pub(crate) use postgres::{PostgresStore, import};
pub(crate) use sqlite::{SqliteStore, back_up};

use crate::clock::wall_time;
use crate::cluster::NodeId;
use crate::door::{Penalty, Sanction, Target};

/// How many rows one call looks at or deletes when things expire.
const ROWS_A_SWEEP: u32 = 256;

/// Every call returns within two seconds. A write that returns `Ok` is durable, and is all or nothing.
#[async_trait]
pub(crate) trait Store: Send + Sync {
    /// Stores a table's first commit, which has a snapshot. False if the code is taken.
    async fn create_table(&self, first: Commit) -> Result<bool>;
    async fn has_table(&self, table: TableCode) -> Result<bool>;
    async fn commit(&self, commit: Commit) -> Result<()>;
    /// Claims the table for this node. No earlier commit can land afterwards, so it settles one whose outcome was unknown.
    async fn load(&self, table: TableCode) -> Result<Option<Journal>>;
    /// The latest snapshot, with no claim.
    async fn snapshot(&self, table: TableCode) -> Result<Option<String>>;
    /// Changes whenever this node may have lost tables that it had loaded, and is None while it may be losing them.
    fn term(&self) -> Option<u64> {
        Some(0)
    }

    async fn account(&self, table: TableCode, player: PlayerId) -> Result<Option<String>>;
    /// Accounts by `merit`, highest first, and then by player.
    async fn ranking(&self, table: TableCode, skip: u32, limit: usize) -> Result<Vec<String>>;
    /// How many accounts come before this one in the ranking.
    async fn count_ahead(&self, table: TableCode, merit: i64, player: PlayerId) -> Result<u32>;
    /// The records of the newest rounds in this range, newest first.
    async fn rounds(
        &self,
        table: TableCode,
        numbers: Range<u64>,
        limit: usize,
        detail: Detail,
    ) -> Result<Vec<String>>;
    /// Standing tables first, unless `after` is given; then by code.
    async fn listings(&self, query: ListingQuery) -> Result<Vec<Listing>>;

    /// Adds the player and the token if they are new, and sets the name.
    async fn save_player(&self, player: PlayerRow) -> Result<()>;
    async fn player(&self, token_hash: TokenHash) -> Result<Option<PlayerRow>>;
    /// Replaces any earlier code of this player's.
    async fn save_link(&self, link: LinkRow) -> Result<()>;
    /// Uses up a code that is still good, and gives its player this token too. False if there is no such code.
    async fn redeem_link(&self, code_hash: TokenHash, now: Moment, token_hash: TokenHash) -> Result<bool>;
    /// Where this player has an account, the latest written first.
    async fn tables_of(&self, player: PlayerId, limit: usize) -> Result<Vec<TableCode>>;

    /// Adds each to the row of this player's with its sheet and key.
    async fn add_tallies(&self, player: PlayerId, tallies: Vec<Tally>) -> Result<()>;
    /// By key, highest first.
    async fn tallies(&self, player: PlayerId, sheet: &'static str, limit: usize) -> Result<Vec<Tally>>;

    /// Those that have run out may be among them.
    async fn sanctions(&self) -> Result<Vec<Sanction>>;
    /// Replaces any with the same penalty and target.
    async fn save_sanction(&self, sanction: Sanction) -> Result<()>;
    async fn lift_sanction(&self, penalty: Penalty, target: Target) -> Result<()>;

    /// A page of the tables whose latest snapshot is older than `before`, oldest first.
    async fn unused_tables(&self, usage: Usage, before: Moment, after: Option<Unused>)
    -> Result<Vec<Unused>>;
    /// Deletes some of a table, and returns whether it has all gone. Until then it can still be loaded.
    async fn erase_table(&self, table: TableCode, epoch: u64) -> Result<bool>;
    /// Looks at a page of players, and deletes those last saved before then who have no table, no tally and only blank accounts.
    /// Returns where the next page starts.
    async fn expire_players(&self, after: PlayerId, before: Moment) -> Result<Option<PlayerId>>;
    /// Deletes some of the rounds that ended before then. False once there were none.
    async fn expire_rounds(&self, before: Moment) -> Result<bool>;

    /// Whether writes are going through.
    async fn check(&self) -> Result<()>;
    async fn close(&self);
}

pub(crate) type Result<T> = std::result::Result<T, StoreError>;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum StoreError {
    /// Nothing was written.
    #[error("{0}")]
    Failed(String),
    /// The write may yet land.
    #[error("{0}")]
    Unknown(String),
    /// Nothing was written, because the table has been claimed since this commit's epoch.
    #[error("the table has been claimed again")]
    Fenced,
    #[error("node {0} owns the table")]
    Elsewhere(NodeId),
}

impl StoreError {
    /// For those who wrote nothing.
    pub(crate) fn without_doubt(self) -> Self {
        if let Self::Unknown(why) = self { Self::Failed(why) } else { self }
    }

    fn damaged(table: TableCode) -> Self {
        tracing::error!(%table, "the table's journal has lost a step");
        Self::Failed(format!("the journal of table {table} is damaged"))
    }
}

/// A sync is so quick that commits barely group by themselves. So the more there were in one group, the longer a
/// writer lets the next one gather. A lone table never waits.
fn gathering_time(commits: usize) -> Duration {
    (Duration::from_micros(200) * commits.saturating_sub(1) as u32).min(Duration::from_millis(5))
}

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Failed(_) => Self::new(
                Code::Unavailable,
                "The server cannot use its storage just now, so nothing was done. Try again shortly.",
            ),
            StoreError::Fenced | StoreError::Elsewhere(_) => Self::new(
                Code::Unavailable,
                "The table is moving to another server, so nothing was done. Try again.",
            ),
            StoreError::Unknown(_) => Self::new(
                Code::OutcomeUnknown,
                "The server's storage did not answer in time, so that may or may not have happened. Look before you try again.",
            ),
        }
    }
}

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
    pub listed: Option<Listed>,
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
        }
    }

    /// Takes the parts of a change that are stored.
    pub(crate) fn add(&mut self, change: &mut Change) {
        self.steps.push((change.seq, mem::take(&mut change.facts)));
        self.accounts.extend(change.accounts.iter().map(AccountRow::from));
        self.rounds.append(&mut change.rounds);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.steps.is_empty() && self.snapshot.is_none() && self.accounts.is_empty() && self.listed.is_none()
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

/// Which rule of retention a table comes under. The numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Usage {
    Unplayed = 0,
    Played = 1,
    Standing = 2,
}

impl From<&Table> for Snapshot {
    fn from(table: &Table) -> Self {
        let usage = match table.round() {
            _ if table.is_standing() => Usage::Standing,
            0 => Usage::Unplayed,
            _ => Usage::Played,
        };
        Self {
            seq: table.seq(),
            state: table.snapshot(),
            usage,
            creator: table.creator(),
            saved_at: wall_time(),
        }
    }
}

/// A table's latest snapshot, which is old. It may have steps after it all the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Unused {
    pub saved_at: Moment,
    pub table: TableCode,
    pub seq: u64,
}

/// A table as stored.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Journal {
    pub snapshot: String,
    pub steps: Vec<String>,
    pub tenure: Tenure,
}

/// The terms on which a node has a table. A store that only one can use leaves them at their defaults.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Tenure {
    pub epoch: u64,
    /// Another node had it last.
    pub is_inherited: bool,
}

impl Journal {
    pub(crate) fn restore(&self, now: Moment) -> std::result::Result<Table, Unreadable> {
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
    pub sheet: &'static str,
    pub key: String,
    pub count: u64,
    pub correct: u64,
    /// Chips gained on average.
    pub expected: f64,
    pub net: Chips,
}

impl Tally {
    pub(crate) fn one(sheet: &'static str, key: String) -> Self {
        Self { sheet, key, count: 1, correct: 0, expected: 0.0, net: Chips::ZERO }
    }
}
