//! A store that simulated nodes share. Rows are in SQLite in memory, and leases and epochs are kept as on PostgreSQL.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use cardroom_protocol::TableCode;
use futures_util::FutureExt;
use parking_lot::Mutex;
use rusqlite::Row;
use tokio::time::{Instant, sleep, timeout};
use tokio_util::task::AbortOnDropHandle;

use super::executor::{Executor, Values};
use super::in_memory::MemoryStore;
use super::writer::Write;
use crate::ids::NodeId;
use crate::store::{
    Commit, Health, Journal, LEASE, Lease, Leases, NodeRow, NodeStatus, Renewal, Result, StoreError, TIMEOUT,
};
use crate::tasks;

const NOBODY: NodeId = NodeId(0);

/// What becomes of one statement.
pub(crate) enum StatementOutcome {
    /// It runs after the first delay, and is answered after the second.
    Runs(Duration, Duration),
    Refused,
    /// Nothing runs, and nothing comes back.
    Lost,
}

/// The world around the database.
pub(crate) trait Conditions: Send + Sync {
    fn outcome_for(&self, node: NodeId) -> StatementOutcome;
    fn is_connected(&self, node: NodeId) -> bool;
    /// Told of each commit as it lands.
    fn stored(&self, _commit: &Commit, _by: NodeId, _owner: NodeId) {}
    fn planted_bug(&self) -> Option<PlantedBug> {
        None
    }
}

/// For showing that the simulation can fail.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PlantedBug {
    /// A commit is stored whatever its epoch.
    NoFencing,
    /// A commit returns at once, so its answers are released before it is stored.
    EarlyRelease,
    /// Moves reach the table with no `prompt` to check.
    NoPromptCheck,
}

pub(crate) struct Database {
    rows: MemoryStore,
    conditions: Arc<dyn Conditions>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    owners: BTreeMap<TableCode, (NodeId, u64)>,
    handed_over: BTreeSet<TableCode>,
    nodes: BTreeMap<NodeId, Node>,
}

struct Node {
    until: Instant,
    is_clustered: bool,
    status: NodeStatus,
}

impl Database {
    pub(crate) fn new(conditions: Arc<dyn Conditions>) -> Arc<Self> {
        Arc::new(Self { rows: MemoryStore::default(), conditions, state: Mutex::default() })
    }

    pub(crate) fn owner_of(&self, table: TableCode) -> NodeId {
        self.state.lock().owners[&table].0
    }

    /// As if the database's clock had jumped ahead.
    pub(crate) fn shorten_leases(&self, by: Duration, only: Option<NodeId>) {
        let nodes = &mut self.state.lock().nodes;
        let chosen = nodes.iter_mut().filter(|(id, _)| only.is_none_or(|only| only == **id));
        chosen.for_each(|(_, node)| {
            node.until = Instant::now() + (node.until - Instant::now()).saturating_sub(by)
        });
    }

    fn write(&self, node: NodeId, write: Write) -> Result<bool> {
        let owners = &mut self.state.lock().owners;
        match &write {
            Write::NewTable(first) if !owners.contains_key(&first.table) => {
                owners.insert(first.table, (first.first_owner.unwrap_or(node), 0));
                self.conditions.stored(first, node, node);
            }
            Write::Commit(commit) => {
                let &(owner, epoch) = owners.get(&commit.table).ok_or(StoreError::Fenced)?;
                if epoch != commit.epoch && self.conditions.planted_bug() != Some(PlantedBug::NoFencing) {
                    return Err(StoreError::Fenced);
                }
                self.conditions.stored(commit, node, owner);
            }
            _ => {}
        }
        at_once(self.rows.write(write))
    }

    fn claim(&self, table: TableCode, node: NodeId, trusts_expiry: bool) -> Result<Option<Journal>> {
        let State { owners, handed_over, nodes } = &mut *self.state.lock();
        let Some((owner, epoch)) = owners.get_mut(&table) else { return Ok(None) };
        let is_held = |it: &Node| it.status.is_serving && (it.until > Instant::now() || !trusts_expiry);
        if *owner != node && nodes.get(owner).is_some_and(is_held) {
            return Err(StoreError::Elsewhere(*owner));
        }
        let is_inherited = (std::mem::replace(owner, node) != node) | handed_over.remove(&table);
        *epoch += 1;
        Ok(at_once(self.rows.journal(table))?.map(|it| Journal { epoch: *epoch, is_inherited, ..it }))
    }

    fn check_epoch(&self, table: TableCode, epoch: u64) -> Result<()> {
        let is_held = self.state.lock().owners.get(&table).is_some_and(|&(_, held)| held == epoch);
        is_held.then_some(()).ok_or(StoreError::Fenced)
    }

    fn renew(&self, id: NodeId, is_clustered: bool, status: NodeStatus) -> Renewal {
        let (nodes, now) = (&mut self.state.lock().nodes, Instant::now());
        if nodes
            .iter()
            .any(|(&other, it)| other != id && it.until > now && !(it.is_clustered && is_clustered))
        {
            return Renewal::Refused("another cardroom is using this database".into());
        }
        let row =
            |(&id, it): (_, &Node)| NodeRow { id, lease_left: it.until - now, status: it.status.clone() };
        let rows = nodes.iter().map(row).collect();
        nodes.insert(id, Node { until: now + LEASE, is_clustered, status });
        Renewal::Granted(rows)
    }
}

fn at_once<T>(statement: impl Future<Output = T>) -> T {
    statement.now_or_never().expect("SQLite in memory never waits")
}

/// One node's way to the database.
#[derive(Clone)]
struct Link {
    database: Arc<Database>,
    node: NodeId,
    is_clustered: bool,
}

impl Link {
    /// A statement that has been sent runs even if its node has since frozen, died or given up.
    fn run<T: Send + 'static, F: FnOnce(&Database) -> Result<T> + Send + 'static>(
        &self,
        statement: F,
    ) -> impl Future<Output = Result<T>> + use<T, F> {
        let (planned, database) = (self.database.conditions.outcome_for(self.node), self.database.clone());
        let running = tokio::spawn(async move {
            let (before, after) = match planned {
                StatementOutcome::Runs(before, after) => (before, after),
                StatementOutcome::Refused => return Err(StoreError::Failed("refused".into())),
                StatementOutcome::Lost => {
                    sleep(2 * TIMEOUT).await;
                    return Err(StoreError::Unknown("lost".into()));
                }
            };
            sleep(before).await;
            let outcome = statement(&database);
            sleep(after).await;
            outcome
        });
        timeout(TIMEOUT, running)
            .map(|it| it.ok().and_then(|it| it.ok()).ok_or(StoreError::Unknown("no answer".into()))?)
    }
}

#[async_trait]
impl Leases for Link {
    async fn renew(&self, status: &NodeStatus) -> Result<Renewal> {
        let (node, is_clustered, status) = (self.node, self.is_clustered, status.clone());
        self.run(move |db| Ok(db.renew(node, is_clustered, status))).await
    }

    async fn revoke_if_disconnected(&self, node: NodeId) -> Result<bool> {
        self.run(move |db| {
            Ok(!db.conditions.is_connected(node) && db.state.lock().nodes.remove(&node).is_some())
        })
        .await
    }

    /// No statement here holds a lock.
    async fn end_statements_of(&self, _: NodeId) -> Result<()> {
        Ok(())
    }

    async fn resign(&self) -> Result<()> {
        let node = self.node;
        self.run(move |db| Ok(db.state.lock().nodes.remove(&node))).await.map(drop)
    }
}

pub(crate) struct SimulatedStore {
    link: Link,
    pub lease: Arc<Lease>,
    pub renewing: AbortOnDropHandle<()>,
}

impl SimulatedStore {
    pub(crate) async fn open(
        database: Arc<Database>,
        node: NodeId,
        is_clustered: bool,
    ) -> anyhow::Result<Self> {
        let link = Link { database, node, is_clustered };
        let lease = Lease::take(node, link.clone()).await?;
        let renewing = AbortOnDropHandle::new(tasks::spawn(lease.clone().keep_renewing()));
        Ok(Self { link, lease, renewing })
    }
}

impl Executor for SimulatedStore {
    async fn select<T: Send + 'static>(
        &self,
        sql: &'static str,
        values: impl Values,
        read: fn(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        let reading = self.link.run(move |db| at_once(db.rows.select(sql, values, read)));
        reading.await.map_err(StoreError::without_doubt)
    }

    async fn write(&self, write: Write) -> Result<bool> {
        let (node, is_commit) = (self.link.node, matches!(write, Write::Commit(_)));
        // SQLite sends the deliveries itself and PostgreSQL does not, so alternate commits go each way.
        let deliveries = match &write {
            Write::Commit(it) if it.steps.first().is_some_and(|(seq, _)| seq % 2 == 0) => {
                it.deliveries.clone()
            }
            _ => None,
        };
        let writing = self.link.run(move |db| db.write(node, write));
        if is_commit && self.link.database.conditions.planted_bug() == Some(PlantedBug::EarlyRelease) {
            return Ok(true);
        }
        writing.await.inspect(|_| deliveries.iter().for_each(|it| it.send()))
    }

    async fn journal(&self, table: TableCode) -> Result<Option<Journal>> {
        self.lease.require()?;
        let (node, trusts_expiry) = (self.link.node, self.lease.trusts_expiry());
        self.link.run(move |db| db.claim(table, node, trusts_expiry)).await.map_err(StoreError::without_doubt)
    }

    fn release_claim(
        &self,
        table: TableCode,
        epoch: u64,
        to: Option<NodeId>,
    ) -> impl Future<Output = Result<()>> {
        self.link.run(move |db| {
            db.check_epoch(table, epoch)?;
            let state = &mut *db.state.lock();
            state.owners.insert(table, (to.unwrap_or(NOBODY), epoch + 1));
            state.handed_over.insert(table);
            Ok(())
        })
    }

    fn erase(&self, table: TableCode, epoch: u64) -> impl Future<Output = Result<bool>> {
        self.link.run(move |db| {
            db.check_epoch(table, epoch)?;
            let is_gone = at_once(db.rows.write(Write::Erase(table)))?;
            Ok(is_gone && db.state.lock().owners.remove(&table).is_some())
        })
    }

    fn lease_term(&self) -> Option<u64> {
        self.lease.term()
    }
}

#[async_trait]
impl Health for SimulatedStore {
    async fn check(&self) -> Result<()> {
        self.lease.require()?;
        self.link.run(|_| Ok(())).await
    }

    async fn close(&self) {
        self.renewing.abort();
        self.lease.resign().await;
    }
}
