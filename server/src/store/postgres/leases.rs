//! The nodes' leases. Every connection of a node holds a shared advisory lock on its id, which shows that it is alive.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use async_trait::async_trait;
use sqlx::{AssertSqlSafe, FromRow, PgConnection};

use super::pool::Pool;
use crate::clock::system_time;
use crate::ids::NodeId;
use crate::store::{LEASE, Leases, NodeRow, NodeStatus, PEER_PROTOCOL, Renewal, Result};

const RENEWALS_PER_CLEANUP: u32 = 60;
/// "Leas". Nodes with NATS share it, and one without takes it alone.
const RENEWAL_LOCK: i64 = 0x4c65_6173;

pub(super) struct PostgresLeases {
    pub node: NodeId,
    pub is_clustered: bool,
    /// Its own, so that no load on the rest can cost the lease.
    pub pool: Pool,
    pub renewals: AtomicU32,
}

/// A node's id, the milliseconds left of its lease, whom it hears, whether it serves, its protocol, and whether this
/// node may run beside it.
type Row = (i64, i64, Vec<i64>, bool, i32, bool);

#[async_trait]
impl Leases for PostgresLeases {
    async fn renew(&self, status: &NodeStatus) -> Result<Renewal> {
        let renewal = sqlx::raw_sql(AssertSqlSafe(self.renewal_script(status)));
        let renewing = async |db: &mut PgConnection| {
            // The first row is the lock's.
            renewal.fetch_all(db).await?.iter().skip(1).map(FromRow::from_row).collect()
        };
        let rows: Vec<Row> = self.pool.run(renewing).await?;
        if let Some(&(id, .., protocol, _)) = rows.iter().find(|&&(.., fits)| !fits) {
            return Ok(Renewal::Refused(if protocol == PEER_PROTOCOL {
                "another cardroom is using this database. To run several, give each of them --nats".into()
            } else {
                format!(
                    "node {id} is a version of cardroom that this one cannot run beside (its messages are version {protocol}, and this one's {PEER_PROTOCOL}). Stop every node, then start them all on one version"
                )
            }));
        }
        if self.renewals.fetch_add(1, Ordering::Relaxed) % RENEWALS_PER_CLEANUP == 4 {
            let _ = self.delete_expired().await;
        }
        let read = |(id, left_ms, hears, is_serving, ..): Row| NodeRow {
            id: NodeId(id),
            lease_left: Duration::from_millis(left_ms.max(0) as u64),
            status: NodeStatus { hears: hears.into_iter().map(NodeId).collect(), is_serving },
        };
        Ok(Renewal::Granted(rows.into_iter().map(read).collect()))
    }

    async fn revoke_if_disconnected(&self, node: NodeId) -> Result<bool> {
        let sql = "DELETE FROM nodes WHERE id = $1 AND pg_try_advisory_xact_lock($1)";
        self.pool.write(query!(sql, node.0)).await
    }

    async fn end_statements_of(&self, node: NodeId) -> Result<()> {
        let sql = "SELECT pg_terminate_backend(pid) FROM pg_locks JOIN pg_stat_activity USING (pid)
            WHERE locktype = 'advisory' AND mode = 'ShareLock' AND objsubid = 1
                AND (classid::bigint << 32 | objid::bigint) = $1
                AND datname = current_database() AND xact_start IS NOT NULL";
        self.pool.write(query!(sql, node.0)).await.map(drop)
    }

    async fn resign(&self) -> Result<()> {
        self.pool.write(query!("DELETE FROM nodes WHERE id = $1", self.node.0)).await.map(drop)
    }
}

impl PostgresLeases {
    /// The lock is a statement of its own, so that the next sees a lease that was taken while it waited. They go as one
    /// message, so they are one transaction that no stalled client can hold open.
    fn renewal_script(&self, NodeStatus { hears, is_serving }: &NodeStatus) -> String {
        let (node, is_clustered, seconds) = (self.node.0, self.is_clustered, LEASE.as_secs_f64());
        let lock = if is_clustered { "pg_advisory_xact_lock_shared" } else { "pg_advisory_xact_lock" };
        let hears = hears.iter().map(NodeId::to_string).collect::<Vec<_>>().join(",");
        format!(
            "SELECT {lock}({RENEWAL_LOCK});
            WITH found AS (
                SELECT id, ceil(1000 * extract(epoch FROM until - now()))::bigint, hears, serving, protocol,
                    id = {node} OR until <= now() OR (clustered AND {is_clustered} AND protocol = {PEER_PROTOCOL}) AS fits
                FROM nodes
            ), renewed AS (
                INSERT INTO nodes
                SELECT {node}, now() + interval '{seconds} s', {is_clustered}, {PEER_PROTOCOL}, '{{{hears}}}', {is_serving}
                WHERE NOT EXISTS (SELECT FROM found WHERE NOT fits)
                ON CONFLICT (id) DO UPDATE SET (until, hears, serving) = (excluded.until, excluded.hears, excluded.serving)
            ) SELECT * FROM found"
        )
    }

    async fn delete_expired(&self) -> Result<bool> {
        let sql = "WITH long_gone AS (DELETE FROM nodes WHERE until < now() - interval '1 hour'),
                expired_links AS (
                    DELETE FROM links WHERE player IN (SELECT player FROM links WHERE until <= $1 FOR UPDATE SKIP LOCKED)
                )
            DELETE FROM listings
            WHERE code IN (SELECT code FROM listings WHERE NOT standing AND until <= $1 FOR UPDATE SKIP LOCKED)";
        self.pool.write(query!(sql, system_time().0 as i64)).await
    }
}
