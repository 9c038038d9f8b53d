//! Brings the standing tables into line with this node's config as it starts, whichever node owns them.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use cardroom_games::{Closure, Table};
use cardroom_protocol::{Refusal, TableCode};
use futures_util::future::join_all;
use tokio::time::{sleep, timeout};

use super::Lobby;
use crate::config::{StandingTable, StandingTables};
use crate::table::{Replacement, RulesHash, TableRegistry, TableRequest};
use crate::tasks;

/// Standing tables come first in the lobby, and there are fewer than this.
const LISTINGS_READ: usize = 200;
const ANSWER_WITHIN: Duration = Duration::from_secs(4);
const RETRY_EVERY: Duration = Duration::from_secs(1);

/// In a cluster, a table that cannot be reached just now is changed once it can.
pub(crate) async fn open_standing_tables(lobby: &Lobby, wanted: &StandingTables) -> Result<()> {
    let listings = lobby.list(None, None, LISTINGS_READ).await?;
    let mut changes = Vec::new();
    for (&code, standing) in wanted {
        if let Some(replaces) = other_rules(lobby, code, standing).await? {
            tracing::info!(table = %code, preset = standing.preset, "opening a standing table afresh");
            changes.push((code, Replacement { replaces, wanted: Some(standing.clone()) }));
        }
    }
    for listing in listings.iter().filter(|it| it.standing && !wanted.contains_key(&it.table)) {
        tracing::info!(table = %listing.table, "closing a standing table that the config no longer has");
        changes.push((listing.table, Replacement { replaces: RulesHash::of(listing), wanted: None }));
    }
    if lobby.cluster.is_alone() {
        for (code, change) in &changes {
            replace(&lobby.tables, *code, change)
                .await
                .with_context(|| format!("cannot change table {code}"))?;
        }
    } else {
        let trying =
            changes.into_iter().map(|(code, change)| keep_trying(lobby.tables.clone(), code, change));
        let _ = timeout(ANSWER_WITHIN, tasks::spawn(join_all(trying))).await;
    }
    Ok(())
}

/// None if the table is as wanted. It is created if there is none.
async fn other_rules(lobby: &Lobby, code: TableCode, standing: &StandingTable) -> Result<Option<RulesHash>> {
    let wanted = standing.open(code, None, &mut || lobby.random.bytes())?;
    let Some(snapshot) = lobby.journals.snapshot(code).await? else {
        // If this finds the code taken, it is by a node that is starting too.
        lobby.journals.create_table(lobby.whole(&wanted)).await?;
        return Ok(None);
    };
    let stored = Table::restore(&snapshot, [], lobby.clock.wall_time());
    let stored = stored.with_context(|| format!("table {code} cannot be loaded"))?;
    ensure!(stored.is_standing(), "{code} is the code of a player's table. Give the standing table another");
    let differs = stored.closure() == Some(Closure::Retired) || stored.about() != wanted.about();
    Ok(differs.then(|| RulesHash::of(&stored.listing())))
}

async fn replace(tables: &TableRegistry, code: TableCode, change: &Replacement) -> Result<(), Refusal> {
    tables.call(code, |done| TableRequest::Replace(Box::new(change.clone()), done), ANSWER_WITHIN).await
}

async fn keep_trying(tables: TableRegistry, code: TableCode, change: Replacement) {
    let mut is_first = true;
    while let Err(why) = replace(&tables, code, &change).await {
        if std::mem::take(&mut is_first) {
            tracing::warn!(table = %code, %why, "a standing table is not changed yet; this node keeps trying");
        }
        sleep(RETRY_EVERY).await;
    }
}
