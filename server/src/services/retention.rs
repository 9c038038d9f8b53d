//! Deletes what the config says has been kept long enough, a little at a time so that no move waits for it.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use cardroom_protocol::{PlayerId, Refusal};
use tokio::time::sleep;
use uuid::Uuid;

use crate::clock::Clock;
use crate::cluster::Cluster;
use crate::config::Retention;
use crate::store::{Expiry, Usage};
use crate::table::TableRegistry;

const LONGEST_BETWEEN_SWEEPS: Duration = Duration::from_secs(60 * 60);
/// So that a server that is never up for an hour still sweeps, but not while its players are coming back.
const LONGEST_BEFORE_FIRST: Duration = Duration::from_secs(60);
const BETWEEN_WRITES: Duration = Duration::from_millis(20);
const ERASE_A_TABLE_WITHIN: Duration = Duration::from_secs(600);

pub(crate) struct Sweeper {
    pub retention: Retention,
    pub store: Arc<dyn Expiry>,
    pub tables: TableRegistry,
    pub cluster: Arc<Cluster>,
    pub clock: Clock,
}

impl Sweeper {
    pub(crate) async fn run(&self) -> Infallible {
        let Retention { unplayed, history, idle_tables } = self.retention;
        let lifetimes = [unplayed, history, idle_tables].into_iter().flatten();
        let every = lifetimes.map(|lifetime| lifetime / 2).fold(LONGEST_BETWEEN_SWEEPS, Duration::min);
        sleep(every.min(LONGEST_BEFORE_FIRST)).await;
        loop {
            // One node is enough, though two would do no harm.
            let is_first = self.cluster.reachable().iter().all(|&other| self.cluster.node < other);
            if is_first && let Err(why) = self.sweep().await {
                tracing::warn!(%why, "could not finish deleting what has expired");
            }
            sleep(every).await;
        }
    }

    async fn sweep(&self) -> Result<(), Refusal> {
        let Retention { unplayed, history, idle_tables } = self.retention;
        // A table that never dealt is an idle table too.
        let of_unplayed = unplayed.into_iter().chain(idle_tables).min();
        for (usage, lifetime) in [(Usage::Unplayed, of_unplayed), (Usage::Played, idle_tables)] {
            if let Some(lifetime) = lifetime {
                self.expire_tables(usage, lifetime).await?;
            }
        }
        if let Some(lifetime) = unplayed {
            let (before, mut next) = (self.clock.wall_time() - lifetime, Some(PlayerId(Uuid::nil())));
            while let Some(after) = next {
                next = self.store.expire_players(after, before).await?;
                sleep(BETWEEN_WRITES).await;
            }
        }
        if let Some(before) = history.map(|lifetime| self.clock.wall_time() - lifetime) {
            while self.store.expire_rounds(before).await? {
                sleep(BETWEEN_WRITES).await;
            }
        }
        Ok(())
    }

    /// Each table's own task erases it, since only that knows whether anyone is there.
    async fn expire_tables(&self, usage: Usage, lifetime: Duration) -> Result<(), Refusal> {
        let (before, mut after) = (self.clock.wall_time() - lifetime, None);
        loop {
            let page = self.store.unused_tables(usage, before, after).await?;
            let Some(&last) = page.last() else { return Ok(()) };
            for unused in page {
                if let Err(why) = self.tables.expire(unused.table, unused.seq, ERASE_A_TABLE_WITHIN).await {
                    tracing::warn!(table = %unused.table, %why, "could not expire a table");
                }
                sleep(BETWEEN_WRITES).await;
            }
            after = Some(last);
        }
    }
}
