//! Deletes what the config says has been kept long enough, a little at a time so that no move waits for it.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use cardroom_protocol::{PlayerId, Refusal};
use tokio::time::sleep;
use uuid::Uuid;

use crate::clock::wall_time;
use crate::config::Retention;
use crate::hall::Hall;
use crate::store::Usage;
use crate::tables::Ask;

const LONGEST_BETWEEN_SWEEPS: Duration = Duration::from_secs(60 * 60);
/// So that a server that is never up for an hour still sweeps, but not while its players are coming back.
const LONGEST_BEFORE_FIRST: Duration = Duration::from_secs(60);
const BETWEEN_WRITES: Duration = Duration::from_millis(20);
const ERASE_A_TABLE_WITHIN: Duration = Duration::from_secs(600);

pub(crate) async fn sweep_now_and_then(hall: &Arc<Hall>) -> Infallible {
    let Retention { unplayed, history, idle_tables } = hall.settings.retention;
    let lifetimes = [unplayed, history, idle_tables].into_iter().flatten();
    let every = lifetimes.map(|lifetime| lifetime / 2).fold(LONGEST_BETWEEN_SWEEPS, Duration::min);
    sleep(every.min(LONGEST_BEFORE_FIRST)).await;
    loop {
        // One node is enough, though two would do no harm.
        let is_first =
            hall.peers.as_ref().is_none_or(|peers| peers.reachable().iter().all(|&it| hall.node < it));
        if is_first && let Err(why) = sweep(hall).await {
            tracing::warn!(%why, "could not finish deleting what has expired");
        }
        sleep(every).await;
    }
}

async fn sweep(hall: &Arc<Hall>) -> Result<(), Refusal> {
    let Retention { unplayed, history, idle_tables } = hall.settings.retention;
    // A table that never dealt is an idle table too.
    let of_unplayed = unplayed.into_iter().chain(idle_tables).min();
    for (usage, lifetime) in [(Usage::Unplayed, of_unplayed), (Usage::Played, idle_tables)] {
        if let Some(lifetime) = lifetime {
            expire_tables(hall, usage, lifetime).await?;
        }
    }
    if let Some(lifetime) = unplayed {
        let (before, mut next) = (wall_time() - lifetime, Some(PlayerId(Uuid::nil())));
        while let Some(after) = next {
            next = hall.store.expire_players(after, before).await?;
            sleep(BETWEEN_WRITES).await;
        }
    }
    if let Some(before) = history.map(|lifetime| wall_time() - lifetime) {
        while hall.store.expire_rounds(before).await? {
            sleep(BETWEEN_WRITES).await;
        }
    }
    Ok(())
}

/// Each table's own task erases it, since only that knows whether anyone is there.
async fn expire_tables(hall: &Arc<Hall>, usage: Usage, lifetime: Duration) -> Result<(), Refusal> {
    let (before, mut line, mut after) = (wall_time() - lifetime, hall.switchboard.connect(), None);
    loop {
        let page = hall.store.unused_tables(usage, before, after).await?;
        let Some(&last) = page.last() else { return Ok(()) };
        for unused in page {
            let address = hall.tables.start(hall, unused.table)?;
            if let Err(why) = line.call(&address, Ask::Expire { seq: unused.seq }, ERASE_A_TABLE_WITHIN).await
            {
                tracing::warn!(table = %unused.table, %why, "could not expire a table");
            }
            sleep(BETWEEN_WRITES).await;
        }
        after = Some(last);
    }
}
