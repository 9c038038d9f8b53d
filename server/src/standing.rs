//! Brings the standing tables into line with the config, before anyone is let in.

use anyhow::{Context, Result, ensure};
use cardroom_games::{Closure, Input, Table};
use cardroom_protocol::TableCode;

use crate::clock::{entropy, wall_time};
use crate::config::{Standing, StandingTables};
use crate::lobby::{first_commit, listed};
use crate::store::{Commit, ListingQuery, Store, StoreError};

/// Standing tables come first in the lobby, and there are fewer than this.
const LISTINGS_READ: usize = 200;

pub(crate) async fn open_all(store: &dyn Store, wanted: &StandingTables) -> Result<()> {
    let query = ListingQuery { after: None, preset: None, now: wall_time(), limit: LISTINGS_READ };
    let listings = store.listings(query).await?;
    for (&code, standing) in wanted {
        if !is_as_wanted(store, code, standing).await? {
            replace(store, code, Some(standing)).await?;
        }
    }
    for listing in listings.iter().filter(|it| it.standing && !wanted.contains_key(&it.table)) {
        replace(store, listing.table, None).await?;
    }
    Ok(())
}

/// Creates the table if there is none. It does not load one, since a claim must be followed by a roll call.
async fn is_as_wanted(store: &dyn Store, code: TableCode, standing: &Standing) -> Result<bool> {
    let wanted = standing.open(code, None)?;
    let Some(snapshot) = store.snapshot(code).await? else {
        // If this finds the code taken, it is by a node that is starting too.
        store.create_table(first_commit(&wanted)).await?;
        return Ok(true);
    };
    let stored = Table::restore(&snapshot, [], wall_time()).with_context(|| unloadable(code))?;
    ensure!(stored.is_standing(), "{code} is the code of a player's table. Give the standing table another");
    Ok(stored.closure() != Some(Closure::Retired) && stored.about() == wanted.about())
}

/// Everyone leaves first: hands in play stand and are settled, and banks are kept.
async fn replace(store: &dyn Store, code: TableCode, successor: Option<&Standing>) -> Result<()> {
    let journal = match store.load(code).await {
        Err(StoreError::Elsewhere(_)) => {
            tracing::warn!(table = %code, "another node has this table, so it stays as it is until all have stopped");
            return Ok(());
        }
        loaded => loaded?.with_context(|| format!("table {code} has gone"))?,
    };
    let now = wall_time();
    let mut old = journal.restore(now).with_context(|| unloadable(code))?;
    let mut closing = Commit::new(code);
    let attendance = Input::Attendance { connected: Vec::new(), restore: journal.restore };
    for input in [attendance, Input::Close(Closure::Retired)] {
        if let Some(mut change) = old.decide(input, now, &mut entropy)? {
            closing.add(&mut change);
        }
    }
    let table = match successor {
        Some(standing) => {
            tracing::info!(table = %code, preset = standing.preset, "opening a standing table afresh");
            standing.open(code, Some(&old))?
        }
        None => {
            tracing::info!(table = %code, "closing a standing table that the config no longer has");
            old
        }
    };
    let (snapshot, listed) = (Some((&table).into()), Some(listed(table.listing(), false, now)));
    Ok(store.commit(Commit { epoch: journal.epoch, steps: Vec::new(), snapshot, listed, ..closing }).await?)
}

fn unloadable(code: TableCode) -> String {
    format!("table {code} cannot be loaded")
}
