//! Opening tables, and finding them.

use std::time::Duration;

use anyhow::Context;
use cardroom_games::{Input, Moment, Opening, Table};
use cardroom_protocol::{Drill, Listing, Overrides, PlayerId, Refusal, Stage, TableCode, Tables};

use crate::clock::{entropy, random_letters, wall_time};
use crate::cluster::Peers;
use crate::hall::Hall;
use crate::practice;
use crate::store::{Commit, Listed, ListingQuery, Store, StoreError};

pub(crate) const MAIN: &str = "MAIN";
pub(crate) const DEFAULT_PRESET: &str = "shark";
/// The preset that drills use unless told otherwise, and at which people are graded from the start.
pub(crate) const TRAINER: &str = "trainer";

const PUBLIC_CODE_LENGTH: usize = 6;
/// About 49 bits: the code is all that keeps a stranger out.
const PRIVATE_CODE_LENGTH: usize = 10;

const PAGE: usize = 50;
const QUICK_JOIN_LOOKS_AT: usize = 500;
const QUICK_JOIN_TRIES: usize = 5;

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
}

/// Stores a new, empty table. Its actor starts when someone enters it.
pub(crate) async fn create(hall: &Hall, creator: PlayerId, new: NewTable<'_>) -> Result<TableCode, Refusal> {
    let NewTable { preset, rules, stack, drill, private } = new;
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
        let first = first_commit(&Table::open(&opening, &mut entropy)?);
        let first_owner = hall.peers.as_ref().and_then(Peers::any_or_none);
        if hall.store.create_table(Commit { first_owner, ..first }).await? {
            return Ok(code);
        }
    }
}

fn first_commit(table: &Table) -> Commit {
    let listed = (!table.is_private()).then(|| listed(table.listing(), false, wall_time()));
    Commit { snapshot: Some(table.into()), listed, ..Commit::new(table.code()) }
}

fn random_code(length: usize) -> TableCode {
    random_letters(length).parse().expect("a code is made of letters and digits")
}

/// Makes sure that a standing table exists and plays this preset.
///
/// If it played another, everyone leaves it first: hands in play stand and are settled, and banks are kept.
pub(crate) async fn open_standing(store: &dyn Store, code: &str, preset: &str) -> anyhow::Result<()> {
    let (code, preset, now) = (code.parse()?, cardroom_games::preset(preset)?.preset, wall_time());
    let rules = Overrides::new();
    let opening = Opening {
        code,
        preset: &preset,
        rules: &rules,
        stack: &[],
        drill: None,
        private: false,
        creator: None,
        replaces: None,
    };
    if !store.has_table(code).await?
        && store.create_table(first_commit(&Table::open(&opening, &mut entropy)?)).await?
    {
        return Ok(());
    }
    // Loading would claim it, which must be left to the task that then calls the roll.
    let query = ListingQuery { after: None, preset: Some(preset.clone()), now, limit: PAGE };
    if store.listings(query).await?.iter().any(|listing| listing.table == code) {
        return Ok(());
    }
    let journal = match store.load(code).await {
        Err(StoreError::Elsewhere(_)) => {
            tracing::warn!(table = %code, "another node has this table, so its preset stays until all have stopped");
            return Ok(());
        }
        loaded => loaded?.with_context(|| format!("table {code} has gone"))?,
    };
    let mut old = journal.restore(now).with_context(|| format!("table {code} cannot be loaded"))?;
    tracing::info!(table = %code, from = old.about().preset, to = preset, "changing a standing table's preset");
    let mut emptying = Commit::new(code);
    if let Some(mut change) = old.decide(Input::Empty, now, &mut entropy)? {
        emptying.add(&mut change);
    }
    let first = first_commit(&Table::open(&Opening { replaces: Some(&old), ..opening }, &mut entropy)?);
    let Commit { accounts, rounds, .. } = emptying;
    Ok(store.commit(Commit { epoch: journal.tenure.epoch, accounts, rounds, ..first }).await?)
}

pub(crate) async fn page(hall: &Hall, after: Option<TableCode>) -> Result<Tables, Refusal> {
    let mut tables =
        hall.store.listings(ListingQuery { after, preset: None, now: wall_time(), limit: PAGE + 1 }).await?;
    let next = (tables.len() > PAGE).then(|| tables[PAGE - 1].table);
    tables.truncate(PAGE);
    tables.sort_by_key(|listing| listing.table.as_str() != MAIN);
    Ok(Tables { tables, next })
}

/// Tables of this preset that are worth trying for a seat, best first.
pub(crate) async fn candidates(hall: &Hall, preset: &str) -> Result<Vec<TableCode>, Refusal> {
    let query = ListingQuery {
        after: None,
        preset: Some(preset.into()),
        now: wall_time(),
        limit: QUICK_JOIN_LOOKS_AT,
    };
    let mut tables = hall.store.listings(query).await?;
    // A full standing table may have an idle seat to give up.
    tables.retain(|table| !table.locked && (table.players < table.seats || table.standing));
    // A match is worth joining only if it is yet to start, and not against players who have walked away.
    tables.retain(|table| match table.stage {
        Some(stage) if !table.standing => {
            stage == Stage::Waiting && (table.present > 0 || table.players == 0)
        }
        _ => true,
    });
    tables.sort_by_key(|table| (table.players == table.seats, std::cmp::Reverse(table.present)));
    Ok(tables.iter().take(QUICK_JOIN_TRIES).map(|listing| listing.table).collect())
}
