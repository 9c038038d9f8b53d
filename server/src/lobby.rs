//! Opening tables, and finding them.

use std::time::Duration;

use cardroom_games::{Moment, Opening, Table};
use cardroom_protocol::{
    Drill, GameKind, Listing, Overrides, PlayerId, Refusal, TableCode, TableName, Tables,
};
use futures_util::{StreamExt, TryStreamExt, stream};

use crate::clock::{entropy, random_letters, wall_time};
use crate::cluster::Peers;
use crate::config::Limited;
use crate::door::Allowance;
use crate::hall::Hall;
use crate::practice;
use crate::store::{Commit, Listed, ListingQuery, Store, StoreError};
use crate::tables::no_such_table;

pub(crate) const MAIN: &str = "MAIN";
pub(crate) const DEFAULT_PRESET: &str = "shark";
/// The preset that drills use unless told otherwise, and at which people are graded from the start.
pub(crate) const TRAINER: &str = "trainer";

const PUBLIC_CODE_LENGTH: usize = 6;
/// About 49 bits: the code is all that keeps a stranger out.
const PRIVATE_CODE_LENGTH: usize = 10;

const SEATS_FOR_A_CLASS: usize = 250;

const PAGE: usize = 50;
const LISTINGS_COMPLETED_AT_ONCE: usize = 16;

/// A table with people at it renews its listing at half this interval, so a crash cannot leave it listed for long.
pub(crate) const LISTED_WHILE_ATTENDED: Duration = Duration::from_secs(60 * 60);
const LISTED_ONCE_DESERTED: Duration = Duration::from_secs(10 * 60);

/// The table's line in the lobby, and how long it stays there.
pub(crate) fn listed(listing: Listing, attended: bool, now: Moment) -> Listed {
    let stay = match (attended, listing.players) {
        (true, _) => LISTED_WHILE_ATTENDED,
        (false, 0) => Duration::ZERO,
        (false, _) => LISTED_ONCE_DESERTED,
    };
    Listed { listing, until: now + stay }
}

pub(crate) struct NewTable<'a> {
    pub preset: &'a str,
    pub rules: &'a Overrides,
    pub stack: &'a [String],
    pub drill: Option<Drill>,
    pub private: bool,
    /// Its creator takes no seat.
    pub watch: bool,
    pub name: Option<TableName>,
}

/// Stores a new, empty table. Its actor starts when someone enters it.
pub(crate) async fn create(hall: &Hall, creator: PlayerId, new: NewTable<'_>) -> Result<TableCode, Refusal> {
    let NewTable { preset, rules, stack, drill, private, watch, name } = new;
    let most = hall.settings.limits.connections;
    let mut rules = rules.clone();
    if watch && !rules.contains_key("seats") && cardroom_games::preset(preset)?.game == GameKind::CowsAndBulls
    {
        rules.insert("seats".into(), SEATS_FOR_A_CLASS.min(most).into());
        rules.entry("host_starts").or_insert(true.into());
    }
    let rules = &rules;
    let mistakes = match drill {
        Some(Drill::Mistakes) => practice::mistakes(&*hall.store, creator).await?,
        _ => Vec::new(),
    };
    let drill = drill.map(|kind| (kind, mistakes.as_slice()));
    let private = private || !stack.is_empty() || drill.is_some();
    loop {
        let code = random_code(if private { PRIVATE_CODE_LENGTH } else { PUBLIC_CODE_LENGTH });
        let opening =
            Opening { code, preset, rules, stack, drill, private, creator: Some(creator), replaces: None };
        let table = Table::open(&opening, &mut entropy)?.named(name.clone());
        if rules.contains_key("seats") && table.listing().seats as usize > most {
            return Err(Refusal::bad_value(format!(
                "seats is at most {most} here, the server's limit on connections."
            )));
        }
        let first = first_commit(&table);
        let first_owner = hall.peers.as_ref().and_then(Peers::any_or_none);
        if hall.store.create_table(Commit { first_owner, ..first }).await? {
            return Ok(code);
        }
    }
}

pub(crate) fn first_commit(table: &Table) -> Commit {
    let listed = (!table.is_private()).then(|| listed(table.listing(), false, wall_time()));
    Commit { snapshot: Some(table.into()), listed, ..Commit::new(table.code()) }
}

/// Gives its changed rules to each listing that was stored without them, since a quick join goes by listings.
pub(crate) async fn complete_listings(store: &dyn Store) -> Result<(), StoreError> {
    let complete = |code| async move {
        let snapshot = store.snapshot(code).await?;
        // Nobody can be seated at a table that does not load.
        match snapshot.and_then(|snapshot| Table::restore(&snapshot, [], wall_time()).ok()) {
            Some(table) => store.add_rules_to_listing(code, table.listing().changed_rules).await,
            None => Ok(()),
        }
    };
    let codes = store.listings_without_rules(wall_time()).await?;
    stream::iter(codes).map(Ok).try_for_each_concurrent(LISTINGS_COMPLETED_AT_ONCE, complete).await
}

fn random_code(length: usize) -> TableCode {
    random_letters(length).parse().expect("a code is made of letters and digits")
}

/// Refuses a code that names no table, and counts it against the address.
pub(crate) async fn find(
    hall: &Hall,
    table: TableCode,
    allowance: &Allowance,
    player: Option<PlayerId>,
) -> Result<(), Refusal> {
    // Past the limit a right guess must look like a wrong one. Shorter codes are in the lobby, so they are no secret.
    if table.as_str().len() == PRIVATE_CODE_LENGTH
        && let Err(refusal) = allowance.check(Limited::WrongCodes)
    {
        let Some(player) = player else { return Err(refusal) };
        return hall.store.account(table, player).await?.map(drop).ok_or(refusal);
    }
    if hall.tables.is_loaded(table) || hall.store.has_table(table).await? {
        return Ok(());
    }
    allowance.take(Limited::WrongCodes)?;
    Err(no_such_table(table))
}

pub(crate) async fn page(hall: &Hall, after: Option<TableCode>) -> Result<Tables, Refusal> {
    let mut tables =
        hall.store.listings(ListingQuery { after, preset: None, now: wall_time(), limit: PAGE + 1 }).await?;
    let next = (tables.len() > PAGE).then(|| tables[PAGE - 1].table);
    tables.truncate(PAGE);
    tables.sort_by_key(|listing| listing.table.as_str() != MAIN);
    Ok(Tables { tables, next })
}
