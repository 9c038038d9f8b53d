//! The store on PostgreSQL, which several nodes may share. Every write is a single statement, so that no node holds a
//! lock while it thinks.

/// A statement, with the values of `$1`, `$2` and so on.
macro_rules! query {
    ($sql:expr $(, $value:expr)* $(,)?) => { sqlx::query($sql)$(.bind($value))* };
}

mod clubs;
mod connection;
mod erasure;
mod expiry;
mod health;
mod history;
mod import;
mod journals;
mod leases;
mod listings;
mod plans;
mod players;
mod pool;
mod restore_detection;
mod sanctions;
mod schema;
mod search;
mod tallies;
#[cfg(all(test, feature = "service-tests"))]
mod tests;
mod visits;
mod writer;

use std::sync::Arc;

use connection::Connector;
pub(crate) use import::import;
use leases::PostgresLeases;
use pool::Pool;
use tokio::sync::mpsc;
use tokio_util::task::AbortOnDropHandle;
use uuid::Uuid;

use super::last_write::LastWrite;
use super::{Lease, Result, StoreError, TIMEOUT, signed};
use crate::ids::NodeId;

/// Beside one for the journal and one for the lease.
const CONNECTIONS: usize = 6;
const COMMITS_QUEUED: usize = 4096;

pub(crate) struct PostgresStore {
    node: NodeId,
    /// The same for every node of this database.
    pub cluster_id: Uuid,
    pool: Pool,
    commits: mpsc::Sender<writer::Job>,
    pub lease: Arc<Lease>,
    pub(super) renewing: AbortOnDropHandle<()>,
    last_write: LastWrite,
}

fn timed_out() -> String {
    format!("PostgreSQL did not answer within {TIMEOUT:?}")
}

/// A text column, as the type that it spells.
fn parsed<T: serde::de::DeserializeOwned>(text: String) -> Result<T> {
    serde_json::from_value(text.into()).map_err(unreadable)
}

fn unreadable(why: serde_json::Error) -> StoreError {
    StoreError::Failed(format!("a row cannot be read: {why}"))
}

impl PostgresStore {
    /// Creates the database's tables if need be, and takes a lease.
    pub(crate) async fn open(url: &str, node: NodeId, is_clustered: bool) -> anyhow::Result<Self> {
        let connector = Connector::from_url(url)?.for_node(node);
        let (_, cluster_id) = schema::prepare(&connector).await?;
        let (pool, renewals) = (Pool::new(&connector, 1), Default::default());
        let lease = Lease::take(node, PostgresLeases { node, is_clustered, pool, renewals }).await?;
        let (commits, jobs) = mpsc::channel(COMMITS_QUEUED);
        tokio::spawn(writer::write(Pool::new(&connector, 1), jobs));
        let renewing = AbortOnDropHandle::new(tokio::spawn(lease.clone().keep_renewing()));
        let (pool, last_write) = (Pool::new(&connector, CONNECTIONS), LastWrite::default());
        Ok(Self { node, cluster_id, pool, commits, lease, renewing, last_write })
    }
}
