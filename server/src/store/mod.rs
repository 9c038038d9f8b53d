//! What the server needs from a database, as a trait for each kind of caller. Each backend has a file for each trait.
//!
//! Every call that a player waits for returns within two seconds. A write that returns `Ok` is durable, and is all or
//! nothing.

#[expect(clippy::disallowed_methods, reason = "it is behind the seam")]
mod last_write;
mod lease;
#[expect(clippy::disallowed_methods, reason = "it is behind the seam")]
mod postgres;
mod rows;
mod sqlite;
#[cfg(test)]
#[expect(clippy::disallowed_methods, reason = "it tests the real stores too")]
mod tests;

use std::ops::Range;
use std::time::Duration;

use async_trait::async_trait;
use cardroom_games::{Moment, RecordKind};
use cardroom_protocol::{ClubCode, Code, Listing, Name, Overrides, PlayerId, Refusal, TableCode, YourClub};
pub(crate) use lease::{
    Hearing, LEASE, Lease, Leases, Membership, NodeRow, NodeStatus, PEER_PROTOCOL, Renewal,
};
pub(crate) use postgres::{PostgresStore, import};
pub(crate) use rows::{
    AccountRow, ActorRow, ClubRows, Commit, Detail, Journal, KnownPlayer, LinkRow, Listed, ListingQuery,
    PlanRow, PlayerRow, RecordRow, Series, Snapshot, Tally, TokenHash, UnusedTable, Usage, Visit, VisitQuery,
};
#[cfg(test)]
pub(crate) use sqlite::in_memory::{InjectedFault, MemoryStore};
#[cfg(test)]
pub(crate) use sqlite::simulated::{Conditions, Database, PlantedBug, SimulatedStore, StatementOutcome};
pub(crate) use sqlite::{
    BackupCopy, BackupFolder, BackupKind, SqliteStore, back_up, back_up_to_stream, create_private_folder,
    restore,
};

use crate::ids::NodeId;
use crate::limits::{Penalty, Sanction, Target};

/// How long a call waits for the disk or the database.
const TIMEOUT: Duration = Duration::from_millis(1500);
/// How many rows one call looks at or deletes when things expire or are searched.
const EXPIRY_BATCH: u32 = 256;
/// Every table with a column `player`.
const PLAYERS_ROWS: [&str; 7] = ["tokens", "links", "accounts", "visits", "memberships", "tallies", "plans"];

/// All of a store, for the code that builds the server and hands out its parts.
pub(crate) trait Store:
    Journals
    + Clubs
    + History
    + Listings
    + Players
    + Visits
    + Tallies
    + Plans
    + Sanctions
    + Expiry
    + Search
    + Erasure
    + Health
{
}

impl<
    T: Journals
        + Clubs
        + History
        + Listings
        + Players
        + Visits
        + Tallies
        + Plans
        + Sanctions
        + Expiry
        + Search
        + Erasure
        + Health,
> Store for T
{
}

/// Each table's snapshot, steps and accounts, as the node that runs it writes and reads them. A club's are kept alike.
#[async_trait]
pub(crate) trait Journals: Send + Sync {
    /// Stores a table's first commit, which has a snapshot. False if the code is taken.
    async fn create_table(&self, first: Commit) -> Result<bool>;
    /// False for a club.
    async fn has_table(&self, table: TableCode) -> Result<bool>;
    async fn commit(&self, commit: Commit) -> Result<()>;
    /// Claims the table for this node. No earlier commit can land afterwards, so it settles one whose outcome was unknown.
    async fn load(&self, table: TableCode) -> Result<Option<Journal>>;
    /// Gives up the claim that has this epoch, for one node to make the next, or with None for any.
    async fn release(&self, table: TableCode, epoch: u64, to: Option<NodeId>) -> Result<()>;
    /// The latest snapshot, with no claim.
    async fn snapshot(&self, table: TableCode) -> Result<Option<String>>;
    /// Deletes some of a table, and returns whether it has all gone. Until then it can still be loaded.
    async fn erase_table(&self, table: TableCode, epoch: u64) -> Result<bool>;
    async fn account(&self, table: TableCode, player: PlayerId) -> Result<Option<String>>;
    /// Changes whenever this node may have lost tables that it had loaded, and is None while it may be losing them.
    fn term(&self) -> Option<u64>;
}

/// What clubs store beside their journals.
#[async_trait]
pub(crate) trait Clubs: Send + Sync {
    async fn has_club(&self, club: ClubCode) -> Result<bool>;
    /// The latest visited first.
    async fn clubs_of(&self, player: PlayerId, limit: usize) -> Result<Vec<YourClub>>;
    /// With no number, the latest of its kind.
    async fn club_record(
        &self,
        club: ClubCode,
        kind: RecordKind,
        number: Option<u32>,
    ) -> Result<Option<String>>;
}

/// A table's ranking and finished rounds.
#[async_trait]
pub(crate) trait History: Send + Sync {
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
    /// The number of the first round that has not expired.
    async fn oldest_round(&self, table: TableCode) -> Result<Option<u64>>;
}

/// The lobby's line for each public table.
#[async_trait]
pub(crate) trait Listings: Send + Sync {
    /// Standing tables first, unless `after` is given; then by code.
    async fn listings(&self, query: ListingQuery) -> Result<Vec<Listing>>;
    /// The tables in the lobby whose listings were stored without their changed rules.
    async fn listings_without_rules(&self, now: Moment) -> Result<Vec<TableCode>>;
    /// Leaves alone a listing that has them.
    async fn add_rules_to_listing(&self, table: TableCode, changed_rules: Overrides) -> Result<()>;
}

/// Players, their tokens, and the codes that link another device.
#[async_trait]
pub(crate) trait Players: Send + Sync {
    /// Adds the player and the token if they are new, and sets the name.
    async fn save_player(&self, player: PlayerRow) -> Result<()>;
    async fn player(&self, token_hash: TokenHash) -> Result<Option<PlayerRow>>;
    /// Replaces any earlier code of this player's.
    async fn save_link(&self, link: LinkRow) -> Result<()>;
    /// The player of a code that is still good, with the code's hash in place of a token's.
    async fn link_owner(&self, code_hash: TokenHash, now: Moment) -> Result<Option<PlayerRow>>;
    /// Uses up a code that is still good, and gives its player this token too. False if there is no such code.
    async fn redeem_link(&self, code_hash: TokenHash, now: Moment, token_hash: TokenHash) -> Result<bool>;
}

/// The tables that each player has been to.
#[async_trait]
pub(crate) trait Visits: Send + Sync {
    /// Where this player has an account, the latest written first.
    async fn tables_of(&self, player: PlayerId, limit: usize) -> Result<Vec<TableCode>>;
    /// The latest written first.
    async fn visits(&self, query: VisitQuery) -> Result<Vec<Visit>>;
    /// False if the player has no visit to that table.
    async fn hide_visit(&self, player: PlayerId, table: TableCode, hidden: bool) -> Result<bool>;
}

/// Players' training records.
#[async_trait]
pub(crate) trait Tallies: Send + Sync {
    /// Adds each to the row of this player's with its category and key.
    async fn add_tallies(&self, player: PlayerId, tallies: Vec<Tally>) -> Result<()>;
    /// By key, highest first.
    async fn tallies(&self, player: PlayerId, category: &'static str, limit: usize) -> Result<Vec<Tally>>;
}

/// Players' saved betting plans.
#[async_trait]
pub(crate) trait Plans: Send + Sync {
    /// The latest saved first.
    async fn plans(&self, player: PlayerId, limit: usize) -> Result<Vec<PlanRow>>;
    /// Replaces any of that name. False, and nothing is saved, if the player has `most` others.
    async fn save_plan(&self, player: PlayerId, row: PlanRow, most: usize) -> Result<bool>;
    async fn delete_plan(&self, player: PlayerId, name: String) -> Result<()>;
}

/// The operator's bans and mutes.
#[async_trait]
pub(crate) trait Sanctions: Send + Sync {
    /// Those that have run out may be among them.
    async fn sanctions(&self) -> Result<Vec<Sanction>>;
    /// Replaces any with the same penalty and target, and deletes those that have run out by `now`.
    async fn save_sanction(&self, sanction: Sanction, now: Moment) -> Result<()>;
    async fn lift_sanction(&self, penalty: Penalty, target: Target) -> Result<()>;
}

/// Finding and deleting what has expired.
#[async_trait]
pub(crate) trait Expiry: Send + Sync {
    /// A page of the tables whose latest snapshot is older than `before`, oldest first.
    async fn unused_tables(
        &self,
        usage: Usage,
        before: Moment,
        after: Option<UnusedTable>,
    ) -> Result<Vec<UnusedTable>>;
    /// Looks at a page of players, and deletes those last saved before then who have no table, club, plan or tally, and only blank accounts.
    /// Returns where the next page starts.
    async fn expire_players(&self, after: PlayerId, before: Moment) -> Result<Option<PlayerId>>;
    /// Deletes some of the rounds that ended before then. False once there were none.
    async fn expire_rounds(&self, before: Moment) -> Result<bool>;
}

/// Reading through what has no index, a page at a time.
#[async_trait]
pub(crate) trait Search: Send + Sync {
    /// By id.
    async fn players_after(&self, after: PlayerId) -> Result<Vec<KnownPlayer>>;
    async fn name_of(&self, player: PlayerId) -> Result<Option<Name>>;
    /// Tables and clubs by code, each with whether its snapshot has this text.
    async fn search_snapshots(&self, text: String, after: Option<TableCode>)
    -> Result<Vec<(ActorRow, bool)>>;
    /// Where this player has an account, a visit or a membership, or is in a step.
    async fn places_of(&self, player: PlayerId) -> Result<Vec<ActorRow>>;
    /// Those numbered in this range that have this player in them, in order.
    async fn records_with(
        &self,
        player: PlayerId,
        series: Series,
        numbers: Range<u64>,
        limit: usize,
    ) -> Result<Vec<RecordRow>>;
    /// From the first to the last that are stored.
    async fn record_numbers(&self, series: Series) -> Result<Range<u64>>;
}

/// Deleting a player.
#[async_trait]
pub(crate) trait Erasure: Send + Sync {
    /// Their codes for other devices go too.
    async fn revoke_tokens(&self, player: PlayerId) -> Result<()>;
    /// False, and nothing is written, if the record is no longer `old`.
    async fn rewrite_record(&self, series: Series, old: String, new: RecordRow) -> Result<bool>;
    /// Deletes every row of theirs, and the steps that these places' snapshots cover.
    async fn delete_player(&self, player: PlayerId, places: Vec<TableCode>) -> Result<()>;
}

/// Checking the store, and closing it.
#[async_trait]
pub(crate) trait Health: Send + Sync {
    /// Whether writes are going through.
    async fn check(&self) -> Result<()>;
    /// Overwrites what has been deleted, where the database does not do that by itself. False if it must wait for a start.
    async fn compact(&self) -> Result<bool> {
        Ok(true)
    }

    async fn close(&self);
}

pub(crate) type Result<T> = std::result::Result<T, StoreError>;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum StoreError {
    /// Nothing was written.
    #[error("{0}")]
    Failed(String),
    /// Nothing was written, because a restart would not find it.
    #[error("{0}")]
    FilesLost(String),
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
}

/// A journal's steps must follow its snapshot with no gap.
fn check_steps(table: TableCode, snapshot_seq: u64, seqs: impl IntoIterator<Item = u64>) -> Result<()> {
    if seqs.into_iter().zip(snapshot_seq + 1..).all(|(seq, expected)| seq == expected) {
        return Ok(());
    }
    tracing::error!(%table, "the table's journal has lost a step");
    Err(StoreError::Failed(format!("the journal of table {table} is damaged")))
}

/// Neither database has unsigned numbers, and no count here comes near the limit of a signed one.
fn signed(number: impl TryInto<i64>) -> i64 {
    number.try_into().unwrap_or(i64::MAX)
}

/// A sync is so quick that commits barely group by themselves. So the more there were in one group, the longer a
/// writer waits for the next one to fill. A lone table never waits.
fn group_commit_delay(commits: usize) -> Duration {
    (Duration::from_micros(200) * commits.saturating_sub(1) as u32).min(Duration::from_millis(5))
}

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Failed(_) => Self::new(
                Code::Unavailable,
                "The server cannot use its storage just now, so nothing was done. Try again shortly.",
            ),
            StoreError::FilesLost(why) => Self::new(
                Code::Unavailable,
                format!("The server cannot save anything, so nothing was done: {why}. Tell whoever runs it."),
            ),
            StoreError::Fenced | StoreError::Elsewhere(_) => Self::new(
                Code::Unavailable,
                "The table or club is moving to another server, so nothing was done. Try again.",
            ),
            StoreError::Unknown(_) => Self::new(
                Code::OutcomeUnknown,
                "The server's storage did not answer in time, so that may or may not have happened. Look before you try again.",
            ),
        }
    }
}
