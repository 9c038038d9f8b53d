//! Opening tables, and finding them.

use std::sync::Arc;

use cardroom_games::{DrillMaterial, Opening, Table};
use cardroom_protocol::{Code, Drill, Listing, Overrides, PlayerId, Refusal, TableCode, TableName, Tables};
use futures_util::{StreamExt, TryStreamExt, stream};

use super::Result;
use crate::clock::Clock;
use crate::cluster::Cluster;
use crate::config::{Limited, MAIN};
use crate::limits::RateLimiter;
use crate::random::Random;
use crate::store::{Clubs, Commit, Journals, ListingQuery, Listings, Snapshot, StoreError};
use crate::table::{TableRegistry, listed, no_such_table};

const PUBLIC_CODE_LENGTH: usize = 6;
/// About 49 bits: the code is all that keeps a stranger out.
pub(super) const PRIVATE_CODE_LENGTH: usize = 10;
const SEATS_FOR_A_CLASS: usize = 250;
const PAGE: usize = 50;
const LISTINGS_COMPLETED_AT_ONCE: usize = 16;

pub(crate) struct Lobby {
    pub journals: Arc<dyn Journals>,
    pub listings: Arc<dyn Listings>,
    pub clubs: Arc<dyn Clubs>,
    pub tables: TableRegistry,
    pub cluster: Arc<Cluster>,
    pub clock: Clock,
    pub random: Random,
    pub most_seats: usize,
}

#[derive(Default)]
pub(crate) struct NewTable {
    pub preset: String,
    pub rules: Overrides,
    pub stack: Vec<String>,
    pub drill: Option<Drill>,
    pub private: bool,
    /// Its creator takes no seat.
    pub watch: bool,
    pub name: Option<TableName>,
}

impl NewTable {
    pub(super) fn opening(&self, code: TableCode) -> Opening<'_> {
        let &Self { ref preset, ref rules, ref stack, private, .. } = self;
        Opening { code, preset, rules, stack, drill: None, private, creator: None, replaces: None }
    }
}

impl Lobby {
    /// Stores a new, empty table. Its actor starts when someone enters it.  `material` is for a drill.
    pub(crate) async fn create(
        &self,
        creator: PlayerId,
        mut new: NewTable,
        material: &DrillMaterial,
    ) -> Result<Listing> {
        let most = self.most_seats;
        if new.watch
            && !new.rules.contains_key("seats")
            && cardroom_games::format(cardroom_games::preset(&new.preset)?.game).is_simultaneous
        {
            new.rules.insert("seats".into(), SEATS_FOR_A_CLASS.min(most).into());
            new.rules.entry("host_starts").or_insert(true.into());
        }
        let drill = new.drill.map(|kind| (kind, material));
        new.private |= !new.stack.is_empty() || drill.is_some();
        let length = if new.private { PRIVATE_CODE_LENGTH } else { PUBLIC_CODE_LENGTH };
        loop {
            let code = self.random.letters(length).parse().expect("a code is made of letters and digits");
            let opening = Opening { drill, creator: Some(creator), ..new.opening(code) };
            let table = Table::open(&opening, &mut || self.random.bytes())?.named(new.name.clone());
            if new.rules.contains_key("seats") && table.listing().seats as usize > most {
                let why = format!("seats is at most {most} here, the server's limit on connections.");
                return Err(Refusal::bad_value(why));
            }
            let first = Commit { first_owner: self.cluster.pick_owner(&self.random), ..self.whole(&table) };
            if self.journals.create_table(first).await? {
                return Ok(table.listing());
            }
        }
    }

    /// The commit that stores a table with nobody at it, in place of any journal.
    pub(super) fn whole(&self, table: &Table) -> Commit {
        let now = self.clock.wall_time();
        let listed = (!table.is_private()).then(|| listed(table.listing(), false, now));
        Commit {
            snapshot: Some(Snapshot::of(table, now)),
            listed: listed.map(Box::new),
            ..Commit::new(table.code())
        }
    }

    /// Gives its changed rules to each listing that was stored without them, since a quick join goes by listings.
    pub(crate) async fn complete_listings(&self) -> Result<(), StoreError> {
        let now = self.clock.wall_time();
        let complete = |code| async move {
            let snapshot = self.journals.snapshot(code).await?;
            // Nobody can be seated at a table that does not load.
            match snapshot.and_then(|snapshot| Table::restore(&snapshot, [], now).ok()) {
                Some(table) => self.listings.add_rules_to_listing(code, table.listing().changed_rules).await,
                None => Ok(()),
            }
        };
        let codes = self.listings.listings_without_rules(now).await?;
        stream::iter(codes).map(Ok).try_for_each_concurrent(LISTINGS_COMPLETED_AT_ONCE, complete).await
    }

    pub(crate) async fn has(&self, table: TableCode) -> Result<bool> {
        Ok(self.tables.is_loaded(table) || self.journals.has_table(table).await?)
    }

    /// Refuses a code that names no table, and counts it against the address.
    pub(crate) async fn find(
        &self,
        table: TableCode,
        limiter: &RateLimiter,
        player: Option<PlayerId>,
    ) -> Result<()> {
        // Past the limit a right guess must look like a wrong one. Shorter codes are in the lobby, so they are no secret.
        if table.as_str().len() == PRIVATE_CODE_LENGTH
            && let Err(refusal) = limiter.check(Limited::WrongCodes)
        {
            let Some(player) = player else { return Err(refusal) };
            return self.journals.account(table, player).await?.map(drop).ok_or(refusal);
        }
        if self.has(table).await? {
            return Ok(());
        }
        if self.clubs.has_club(table).await? {
            return Err(Refusal::new(
                Code::NoTable,
                format!("{table} is a club, and not a table. To go there: club join {table}"),
            ));
        }
        limiter.take(Limited::WrongCodes)?;
        Err(no_such_table(table))
    }

    pub(super) async fn list(
        &self,
        after: Option<TableCode>,
        preset: Option<String>,
        limit: usize,
    ) -> Result<Vec<Listing>, StoreError> {
        self.listings.listings(ListingQuery { after, preset, now: self.clock.wall_time(), limit }).await
    }

    pub(crate) async fn page(&self, after: Option<TableCode>) -> Result<Tables> {
        let mut tables = self.list(after, None, PAGE + 1).await?;
        let next = (tables.len() > PAGE).then(|| tables[PAGE - 1].table);
        tables.truncate(PAGE);
        tables.sort_by_key(|listing| listing.table.as_str() != MAIN);
        Ok(Tables { tables, next })
    }
}
