//! Deletes what the config says has been kept long enough, a little at a time so that no move waits for it.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use cardroom_protocol::{PlayerId, Refusal};
use tokio::time::sleep;
use uuid::Uuid;

use crate::actor::{Actor, Registry};
use crate::clock::Clock;
use crate::club::ClubRegistry;
use crate::cluster::Cluster;
use crate::config::Retention;
use crate::store::{Expiry, Usage};
use crate::table::TableRegistry;

const LONGEST_BETWEEN_SWEEPS: Duration = Duration::from_secs(60 * 60);
/// So that a server that is never up for an hour still sweeps, but not while its players are coming back.
const LONGEST_BEFORE_FIRST: Duration = Duration::from_secs(60);
const BETWEEN_WRITES: Duration = Duration::from_millis(20);
const ERASE_WITHIN: Duration = Duration::from_secs(600);

pub(crate) struct Sweeper {
    pub retention: Retention,
    pub store: Arc<dyn Expiry>,
    pub tables: TableRegistry,
    pub clubs: ClubRegistry,
    pub cluster: Arc<Cluster>,
    pub clock: Clock,
}

impl Sweeper {
    pub(crate) async fn run(&self) -> Infallible {
        let Retention { unplayed, history, idle_tables, idle_clubs } = self.retention;
        let lifetimes = [unplayed, history, idle_tables, idle_clubs].into_iter().flatten();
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
        let Retention { unplayed, history, idle_tables, idle_clubs } = self.retention;
        self.expire(&self.tables, [Usage::Unplayed, Usage::Played], idle_tables).await?;
        self.expire(&self.clubs, [Usage::UnplayedClub, Usage::PlayedClub], idle_clubs).await?;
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

    /// One that never played is an idle one too.
    async fn expire<A: Actor>(
        &self,
        actors: &Arc<Registry<A>>,
        [unplayed, played]: [Usage; 2],
        idle: Option<Duration>,
    ) -> Result<(), Refusal> {
        for (usage, lifetime) in
            [(unplayed, self.retention.unplayed.into_iter().chain(idle).min()), (played, idle)]
        {
            if let Some(lifetime) = lifetime {
                self.expire_unused(actors, usage, lifetime).await?;
            }
        }
        Ok(())
    }

    /// Each actor's own task erases it, since only that knows whether anyone is there.
    async fn expire_unused<A: Actor>(
        &self,
        actors: &Arc<Registry<A>>,
        usage: Usage,
        lifetime: Duration,
    ) -> Result<(), Refusal> {
        let (before, mut after) = (self.clock.wall_time() - lifetime, None);
        loop {
            let page = self.store.unused_tables(usage, before, after).await?;
            let Some(&last) = page.last() else { return Ok(()) };
            for unused in page {
                if let Err(why) = actors.expire(unused.table, unused.seq, ERASE_WITHIN).await {
                    tracing::warn!(code = %unused.table, %why, "could not expire a {}", A::NAME);
                }
                sleep(BETWEEN_WRITES).await;
            }
            after = Some(last);
        }
    }
}
