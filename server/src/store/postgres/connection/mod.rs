//! Connecting to the PostgreSQL that a URL names. Nothing here ever quotes the URL.

mod certificate_check;
mod channel_binding;
mod host;
mod probe;
mod settings;
mod tls;
mod tls_proxy;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use futures_util::future::join_all;
use host::Host;
use parking_lot::Mutex;
use settings::Settings;
use sqlx::PgConnection;
use tokio::time::timeout;

use super::restore_detection::detect_restore_after;
use crate::ids::NodeId;

/// Whatever the database's default: a statement that has waited for a lock must see what its holder wrote. The first
/// is for the rest of its own message, and the second for every later one.
const ISOLATION: &str =
    "SET transaction_isolation = 'read committed'; SET default_transaction_isolation = 'read committed'";
/// Each statement is planned once, and always to use its index: a plan made while the tables were empty would
/// otherwise outlive that.
const SESSION_SETTINGS: &str = "SET statement_timeout = 3000; SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; SET jit = off";
/// As many as a node's pools keep open.
const SPARES: usize = 5;

type Failure<'a> = (&'a Host, anyhow::Error);

#[derive(Clone)]
pub(super) struct Connector {
    hosts: Arc<[Host]>,
    /// The host that worked last is tried first, so that a dead one does not delay every connection.
    latest_host: Arc<AtomicUsize>,
    connect_timeout: Duration,
    application_name: Option<String>,
    node: Option<NodeId>,
    /// Logged in at start, since that can take longer than a pool's first call may wait.
    spares: Arc<Mutex<Vec<PgConnection>>>,
}

impl Connector {
    pub(super) fn from_url(url: &str) -> Result<Self> {
        let settings = Settings::for_each_host(url)?;
        settings[0].require_writable_target()?;
        Ok(Self {
            hosts: settings.iter().map(Host::new).collect::<Result<_>>()?,
            latest_host: Arc::default(),
            connect_timeout: settings[0].connect_timeout()?,
            application_name: settings[0].get("application_name"),
            node: None,
            spares: Arc::default(),
        })
    }

    /// Each of its sessions shares the advisory lock whose key is the node's id, by which other nodes know them.
    pub(super) fn for_node(self, node: NodeId) -> Self {
        Self { node: Some(node), ..self }
    }

    pub(super) fn place(&self) -> String {
        self.host().to_string()
    }

    /// The first connection, to a server that takes writes and gives whole sessions. It has no limit on a statement's
    /// time, and needs no tables.
    pub(super) async fn start(&self) -> Result<PgConnection> {
        let log_in = |host| async move {
            let mut db = self.log_in(host).await?;
            probe::require_writable(&mut db).await.map(|()| db)
        };
        let explain = |(host, why)| format!("cannot use {host}: {why}");
        let mut db = self.on_any_host(log_in).await.map_err(|failures| joined(failures, explain))?;
        let unfit = || format!("cannot use {}", self.place());
        let mut spares = self.log_in_spares().await.with_context(unfit)?;
        let probed = timeout(self.connect_timeout, probe::require_sessions(&mut db, &mut spares[0])).await;
        let silence = "it does not answer on two connections. If it is a pooler, raise its pool's size";
        probed.context(silence).flatten().with_context(unfit)?;
        sqlx::raw_sql(ISOLATION).execute(&mut db).await.map_err(without_sources).with_context(unfit)?;
        if self.node.is_some() {
            *self.spares.lock() = spares;
        }
        Ok(db)
    }

    /// For `open_session`, while any are left.
    pub(super) fn take_spare(&self) -> Option<PgConnection> {
        self.spares.lock().pop()
    }

    /// A connection that is ready for a pool. An error names no host, since `/healthz` may show it to anyone.
    pub(super) async fn open_session(&self, spare: Option<PgConnection>) -> Result<PgConnection> {
        if let Some(spare) = spare
            && let Ok(db) = self.in_time(self.set_up(spare)).await
        {
            return Ok(db);
        }
        let open = |host| async move { self.set_up(self.log_in(host).await?).await };
        self.on_any_host(open).await.map_err(|failures| joined(failures, |(_, why)| why.to_string()))
    }

    /// It takes one round trip, and fails on a server that is read-only.
    async fn set_up(&self, mut db: PgConnection) -> Result<PgConnection> {
        let lock = self.node.map(|node| format!("SELECT pg_advisory_lock_shared({});", node.0));
        let script = format!("{ISOLATION}; {SESSION_SETTINGS}; {}", lock.unwrap_or_default());
        // The server may not be the one that the last connection reached.
        detect_restore_after(&script, &mut db).await.map_err(without_sources)?;
        Ok(db)
    }

    /// At least one. A server that is short of connections may refuse the rest.
    async fn log_in_spares(&self) -> Result<Vec<PgConnection>> {
        let count = if self.node.is_some() { SPARES } else { 1 };
        let mut tried = join_all((0..count).map(|_| self.in_time(self.log_in(self.host())))).await;
        if tried.iter().any(Result::is_ok) {
            tried.retain(Result::is_ok);
        }
        tried.into_iter().collect()
    }

    async fn log_in(&self, host: &Host) -> Result<PgConnection> {
        let usual_name = self.node.map_or("cardroom".into(), |node| format!("cardroom {}", node.0));
        host.log_in(self.application_name.as_ref().unwrap_or(&usual_name)).await
    }

    async fn on_any_host<'a, F>(
        &'a self,
        attempt: impl Fn(&'a Host) -> F,
    ) -> Result<PgConnection, Vec<Failure<'a>>>
    where
        F: Future<Output = Result<PgConnection>>,
    {
        let (first, mut failures) = (self.latest_host.load(Ordering::Relaxed), Vec::new());
        for at in (first..self.hosts.len()).chain(0..first) {
            match self.in_time(attempt(&self.hosts[at])).await {
                Ok(db) => {
                    self.latest_host.store(at, Ordering::Relaxed);
                    return Ok(db);
                }
                Err(why) => failures.push((&self.hosts[at], why)),
            }
        }
        Err(failures)
    }

    async fn in_time(&self, connecting: impl Future<Output = Result<PgConnection>>) -> Result<PgConnection> {
        let outcome = timeout(self.connect_timeout, connecting).await;
        outcome
            .map_err(|_| anyhow!("it does not answer within {:?} (connect_timeout)", self.connect_timeout))?
    }

    fn host(&self) -> &Host {
        &self.hosts[self.latest_host.load(Ordering::Relaxed)]
    }
}

fn joined<'a>(failures: Vec<Failure<'a>>, explain: impl Fn(Failure<'a>) -> String) -> anyhow::Error {
    anyhow!(failures.into_iter().map(explain).collect::<Vec<_>>().join("; "))
}

/// sqlx's message already includes them.
fn without_sources(error: sqlx::Error) -> anyhow::Error {
    anyhow!("{error}")
}
