//! This node's lease, which every table that it owns rests on. The database's clock alone decides when it ends.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use parking_lot::Mutex;
use sqlx::{AssertSqlSafe, FromRow, PgConnection};
use tokio::sync::watch;
use tokio::time::{Instant, sleep, timeout};

use super::pool::Pool;
use crate::clock::system_time;
use crate::ids::NodeId;
use crate::store::{Membership, TIMEOUT};

const LEASE: Duration = Duration::from_secs(5);
/// This node stops trusting its lease this much before the database would.
const MARGIN: Duration = Duration::from_millis(500);
const RENEW_EVERY: Duration = Duration::from_secs(1);
const RETRY_EVERY: Duration = Duration::from_millis(200);
/// After losing touch with the database: how long the others, who may have too, get to renew.
const GRACE_PERIOD: Duration = Duration::from_secs(2);
const RENEWALS_PER_CLEANUP: u32 = 60;
/// "Leas". Nodes with NATS share it, and one without takes it alone.
const RENEWAL_LOCK: i64 = 0x4c65_6173;

pub(super) struct Lease {
    node: NodeId,
    is_clustered: bool,
    /// Its own, so that no load on the rest can cost the lease.
    pool: Pool,
    state: Mutex<State>,
    pub membership: watch::Sender<Membership>,
}

struct State {
    term: u64,
    trusted_until: Instant,
    grace_until: Instant,
}

/// What a node's connections are called in `pg_stat_activity`.
pub(super) fn application_name(node: NodeId) -> String {
    format!("cardroom {}", node.0)
}

impl Lease {
    /// A node without NATS must be the only one, and waits out the lease of any that has just died.
    pub(super) async fn take(node: NodeId, is_clustered: bool, pool: Pool) -> Result<Arc<Self>> {
        let (began, membership) = (Instant::now(), watch::Sender::default());
        let state = Mutex::new(State { term: 0, trusted_until: began, grace_until: began });
        let lease = Self { node, is_clustered, pool, state, membership };
        while !lease.renew(false).await? {
            if began.elapsed() > LEASE + RENEW_EVERY {
                bail!("another cardroom is using this database. To run several, give each of them --nats");
            }
            sleep(RETRY_EVERY).await;
        }
        Ok(Arc::new(lease))
    }

    pub(super) fn term(&self) -> Option<u64> {
        let state = self.state.lock();
        (Instant::now() < state.trusted_until).then_some(state.term)
    }

    /// Whether a lease that has run out can be taken to mean that its node is gone.
    pub(super) fn trusts_expiry(&self) -> bool {
        Instant::now() >= self.state.lock().grace_until
    }

    pub(super) async fn keep_renewing(self: Arc<Self>) {
        let mut last_failed = false;
        for renewals in 1.. {
            sleep(if last_failed { RETRY_EVERY } else { RENEW_EVERY }).await;
            let renewed = self.renew(last_failed).await;
            if matches!(renewed, Ok(false)) && !last_failed {
                tracing::error!(
                    "another cardroom has taken this database, so this one waits. To run several, give each --nats"
                );
            }
            last_failed = !matches!(renewed, Ok(true));
            if last_failed {
                self.state.lock().grace_until = Instant::now() + TIMEOUT + GRACE_PERIOD;
            } else if renewals % RENEWALS_PER_CLEANUP == 1 {
                let _ = self.delete_expired().await;
            }
        }
    }

    /// False if another node holds a lease, and one of the two has no NATS.
    pub(super) async fn renew(&self, last_failed: bool) -> Result<bool> {
        let sent_at = Instant::now();
        let renewal = sqlx::raw_sql(AssertSqlSafe(self.renewal_script()));
        let renewing = async |db: &mut PgConnection| {
            // The first row is the lock's.
            renewal.fetch_all(db).await?.iter().skip(1).map(FromRow::from_row).collect()
        };
        let mut others: Vec<(i64, bool)> = self.pool.run(renewing).await?;
        if others.extract_if(.., |&mut (id, _)| id == self.node.0).count() == 0 {
            return Ok(false);
        }
        let (term, is_in_grace) = {
            let (mut state, now) = (self.state.lock(), Instant::now());
            let has_lapsed = now >= state.trusted_until;
            if last_failed || (has_lapsed && state.term > 0) {
                state.grace_until = now + GRACE_PERIOD;
            }
            (state.term, state.trusted_until) =
                (state.term + u64::from(has_lapsed), sent_at + LEASE - MARGIN);
            (state.term, now < state.grace_until)
        };
        let before = self.membership.borrow().others.clone();
        let counts = |&(id, is_live): &(i64, bool)| is_live || (is_in_grace && before.contains(&NodeId(id)));
        let live: BTreeSet<_> =
            others.iter().filter(|node| counts(node)).map(|&(id, _)| NodeId(id)).collect();
        let lapsed: Vec<_> = others
            .iter()
            .map(|&(id, _)| NodeId(id))
            .filter(|id| before.contains(id) && !live.contains(id))
            .collect();
        let membership = Membership { term, others: live };
        self.membership.send_if_modified(|known| std::mem::replace(known, membership.clone()) != membership);
        self.end_statements_of(&lapsed).await;
        Ok(true)
    }

    /// The lock is a statement of its own, so that the next sees a lease that was taken while it waited. They go as one
    /// message, so they are one transaction that no stalled client can hold open.
    fn renewal_script(&self) -> String {
        let (node, is_clustered, seconds) = (self.node.0, self.is_clustered, LEASE.as_secs_f64());
        let lock = if is_clustered { "pg_advisory_xact_lock_shared" } else { "pg_advisory_xact_lock" };
        format!(
            "SELECT {lock}({RENEWAL_LOCK});
            WITH renewed AS (
                INSERT INTO nodes SELECT {node}, now() + interval '{seconds} s', {is_clustered}
                WHERE NOT EXISTS (
                    SELECT FROM nodes WHERE id <> {node} AND until > now() AND NOT (clustered AND {is_clustered})
                )
                ON CONFLICT (id) DO UPDATE SET until = excluded.until RETURNING id
            ) SELECT id, until > now() FROM nodes WHERE id <> {node} UNION ALL SELECT id, true FROM renewed"
        )
    }

    /// A node that stalled between sending a statement and ending it would still hold that statement's locks.
    async fn end_statements_of(&self, lapsed: &[NodeId]) {
        let sql = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity
            WHERE application_name = $1 AND datname = current_database() AND xact_start IS NOT NULL";
        for &node in lapsed {
            if let Err(error) = self.pool.write(query!(sql, application_name(node))).await {
                tracing::warn!(%node, %error, "could not end the statements of a node that is gone");
            }
        }
    }

    async fn delete_expired(&self) -> Result<()> {
        let sql = "WITH long_gone AS (DELETE FROM nodes WHERE until < now() - interval '1 hour'),
                expired_links AS (
                    DELETE FROM links WHERE player IN (SELECT player FROM links WHERE until <= $1 FOR UPDATE SKIP LOCKED)
                )
            DELETE FROM listings
            WHERE code IN (SELECT code FROM listings WHERE NOT standing AND until <= $1 FOR UPDATE SKIP LOCKED)";
        Ok(self.pool.write(query!(sql, system_time().0 as i64)).await.map(drop)?)
    }

    /// Frees all of this node's tables at once. Stop `keep_renewing` first.
    pub(super) async fn resign(&self) {
        self.state.lock().trusted_until = Instant::now();
        let resigning = self.pool.write(query!("DELETE FROM nodes WHERE id = $1", self.node.0));
        if !matches!(timeout(TIMEOUT / 2, resigning).await, Ok(Ok(_))) {
            tracing::warn!("could not give up this node's tables; they are free once its lease runs out");
        }
    }
}
