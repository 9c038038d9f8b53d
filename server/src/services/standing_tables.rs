//! Brings the standing tables into line with the config, before anyone is let in.

use anyhow::{Context as _, Result, ensure};
use cardroom_games::{Closure, Context, Input, Table};
use cardroom_protocol::TableCode;

use super::Lobby;
use crate::config::{StandingTable, StandingTables};
use crate::store::{Commit, StoreError};

/// Standing tables come first in the lobby, and there are fewer than this.
const LISTINGS_READ: usize = 200;

pub(crate) async fn open_standing_tables(lobby: &Lobby, wanted: &StandingTables) -> Result<()> {
    let listings = lobby.list(None, None, LISTINGS_READ).await?;
    for (&code, standing) in wanted {
        if !is_as_wanted(lobby, code, standing).await? {
            replace(lobby, code, Some(standing)).await?;
        }
    }
    for listing in listings.iter().filter(|it| it.standing && !wanted.contains_key(&it.table)) {
        replace(lobby, listing.table, None).await?;
    }
    Ok(())
}

/// Creates the table if there is none. It does not load one, since whoever claims a table must ask for its viewers.
async fn is_as_wanted(lobby: &Lobby, code: TableCode, standing: &StandingTable) -> Result<bool> {
    let wanted = standing.open(code, None, &mut || lobby.random.bytes())?;
    let Some(snapshot) = lobby.journals.snapshot(code).await? else {
        // If this finds the code taken, it is by a node that is starting too.
        lobby.journals.create_table(lobby.whole(&wanted)).await?;
        return Ok(true);
    };
    let stored = Table::restore(&snapshot, [], lobby.clock.wall_time()).with_context(|| unloadable(code))?;
    ensure!(stored.is_standing(), "{code} is the code of a player's table. Give the standing table another");
    Ok(stored.closure() != Some(Closure::Retired) && stored.about() == wanted.about())
}

/// Everyone leaves first: hands in play stand and are settled, and banks are kept.
async fn replace(lobby: &Lobby, code: TableCode, successor: Option<&StandingTable>) -> Result<()> {
    let journal = match lobby.journals.load(code).await {
        Err(StoreError::Elsewhere(_)) => {
            tracing::warn!(table = %code, "another node has this table, so it stays as it is until all have stopped");
            return Ok(());
        }
        loaded => loaded?.with_context(|| format!("table {code} has gone"))?,
    };
    let (now, mut entropy) = (lobby.clock.wall_time(), || lobby.random.bytes());
    let mut old = journal.restore(now).with_context(|| unloadable(code))?;
    let mut closing = Commit::new(code);
    let attendance = Input::Attendance { connected: Vec::new(), restore: journal.restore };
    for input in [attendance, Input::Close(Closure::Retired)] {
        if let Some(mut change) = old.decide(Context::at(now), input, &mut entropy)? {
            closing.add(&mut change);
        }
    }
    let table = match successor {
        Some(standing) => {
            tracing::info!(table = %code, preset = standing.preset, "opening a standing table afresh");
            standing.open(code, Some(&old), &mut entropy)?
        }
        None => {
            tracing::info!(table = %code, "closing a standing table that the config no longer has");
            old
        }
    };
    let Commit { accounts, rounds, .. } = closing;
    let commit = Commit { epoch: journal.epoch, accounts, rounds, ..lobby.whole(&table) };
    Ok(lobby.journals.commit(commit).await?)
}

fn unloadable(code: TableCode) -> String {
    format!("table {code} cannot be loaded")
}
