//! This node's lease, which every table that it owns rests on. The database's clock alone decides when it ends.
//!
//! Each renewal also stores which nodes this one hears on the bus, and reads what the others hear. So the database is
//! where nodes agree on who is cut off.

mod partition;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use anyhow::bail;
use async_trait::async_trait;
use parking_lot::Mutex;
use partition::{Side, side_of};
use tokio::sync::{Notify, watch};
use tokio::time::{Instant, sleep, timeout};

use super::{Result, StoreError, TIMEOUT};
use crate::ids::NodeId;

pub(crate) const LEASE: Duration = Duration::from_secs(5);
/// Of the messages between nodes. Raise it only for a change that a node from before cannot safely skip.
pub(crate) const PEER_PROTOCOL: i32 = 1;
/// This node stops trusting its lease this much before the database would.
const MARGIN: Duration = Duration::from_millis(500);
const RENEW_EVERY: Duration = Duration::from_secs(1);
/// While anything is amiss.
const RETRY_EVERY: Duration = Duration::from_millis(200);
/// After losing touch with the database: how long the others, who may have too, get to renew.
const GRACE_PERIOD: Duration = Duration::from_secs(2);
/// A shorter partition is not acted on. Nodes come back to a restarted bus at different moments.
const PARTITION_LASTS: Duration = Duration::from_secs(2);

/// Where the nodes' leases are kept, as one node uses it.
#[async_trait]
pub(crate) trait Leases: Send + Sync {
    /// Makes this node's lease last for `LEASE` from now, unless a live node is one that it cannot run beside.
    async fn renew(&self, status: &NodeStatus) -> Result<Renewal>;
    /// Deletes a node's lease if the database has no connection from it, and returns whether it did.
    async fn revoke_if_disconnected(&self, node: NodeId) -> Result<bool>;
    /// A node that stalled between sending a statement and ending it would still hold that statement's locks.
    async fn end_statements_of(&self, node: NodeId) -> Result<()>;
    async fn resign(&self) -> Result<()>;
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct NodeStatus {
    /// On the bus. It hears itself if the bus works.
    pub hears: BTreeSet<NodeId>,
    /// If not, any node may claim its tables.
    pub is_serving: bool,
}

pub(crate) struct NodeRow {
    pub id: NodeId,
    /// Zero once it has run out.
    pub lease_left: Duration,
    pub status: NodeStatus,
}

pub(crate) enum Renewal {
    /// With every row as it was just before, this node's too.
    Granted(Vec<NodeRow>),
    /// With what to tell the operator.
    Refused(String),
}

/// The cluster, as this node last learnt of it from the leases.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Membership {
    /// As `Journals::term`.
    pub term: u64,
    /// Those that can own tables.
    pub others: BTreeSet<NodeId>,
    /// Those that are alive, but own nothing until they and the rest hear each other.
    pub waiting: BTreeSet<NodeId>,
    /// False while this node is one of those.
    pub is_serving: bool,
    /// The bus is partitioned, and this node is not on a side with most of the nodes.
    pub lacks_majority: bool,
}

/// What this node knows from the bus.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Hearing {
    pub hears: BTreeSet<NodeId>,
    /// Nodes whose heartbeats are late, though the bus works.
    pub suspects: BTreeSet<NodeId>,
}

pub(crate) struct Lease {
    pub node: NodeId,
    pub membership: watch::Sender<Membership>,
    leases: Box<dyn Leases>,
    state: Mutex<State>,
    has_news: Notify,
}

struct State {
    term: u64,
    trusted_until: Instant,
    grace_until: Instant,
    hearing: Hearing,
    /// What the next renewal will store.
    is_serving: bool,
    side: (Side, Instant),
}

impl Lease {
    /// It waits out the lease of a node that has just died, if the two could not run together. The node serves once
    /// it hears the others, or at once if none is on the bus.
    pub(crate) async fn take(node: NodeId, leases: impl Leases + 'static) -> anyhow::Result<Arc<Self>> {
        let (now, (term, hearing, is_serving)) = (Instant::now(), Default::default());
        let side = (Side::NoBus, now);
        let state =
            Mutex::new(State { term, trusted_until: now, grace_until: now, hearing, is_serving, side });
        let (membership, has_news) = Default::default();
        let lease = Self { node, membership, leases: Box::new(leases), state, has_news };
        loop {
            match lease.renew(false).await? {
                Err(why) if now.elapsed() > LEASE + RENEW_EVERY => bail!(why),
                Err(_) => sleep(RETRY_EVERY).await,
                Ok(()) if lease.state.lock().is_serving != lease.membership.borrow().is_serving => {}
                Ok(()) => return Ok(Arc::new(lease)),
            }
        }
    }

    /// As `Journals::term`.
    pub(crate) fn term(&self) -> Option<u64> {
        let state = self.state.lock();
        (Instant::now() < state.trusted_until).then_some(state.term)
    }

    pub(crate) fn require(&self) -> Result<()> {
        self.term().map(drop).ok_or_else(|| StoreError::Failed("this node has no lease".into()))
    }

    /// Whether a lease that has run out can be taken to mean that its node is gone.
    pub(crate) fn trusts_expiry(&self) -> bool {
        Instant::now() >= self.state.lock().grace_until
    }

    pub(crate) fn report(&self, hearing: Hearing) {
        if std::mem::replace(&mut self.state.lock().hearing, hearing.clone()) != hearing {
            self.has_news.notify_one();
        }
    }

    pub(crate) async fn keep_renewing(self: Arc<Self>) {
        let mut last_failed = false;
        loop {
            let wait = if last_failed || !self.is_settled() { RETRY_EVERY } else { RENEW_EVERY };
            let _ = timeout(wait, self.has_news.notified()).await;
            self.revoke_the_dead().await;
            let renewed = self.renew(last_failed).await;
            if let (Ok(Err(why)), false) = (&renewed, last_failed) {
                tracing::error!("this node waits, because {why}");
            }
            last_failed = !matches!(renewed, Ok(Ok(())));
            if last_failed {
                self.state.lock().grace_until = Instant::now() + TIMEOUT + GRACE_PERIOD;
            }
        }
    }

    fn is_settled(&self) -> bool {
        let State { hearing, is_serving, side: (side, _), .. } = &*self.state.lock();
        let has_served = self.membership.borrow().is_serving;
        hearing.suspects.is_empty() && *is_serving && has_served && *side != Side::Outside
    }

    /// Silence alone may be a pause, and lost connections alone a restart of the database. Together they are a death.
    async fn revoke_the_dead(&self) {
        let suspects = self.state.lock().hearing.suspects.clone();
        for node in suspects.into_iter().filter(|_| self.trusts_expiry()) {
            if self.leases.revoke_if_disconnected(node).await == Ok(true) {
                tracing::warn!(%node, "a node is silent and has no connection to the database, so its lease is ended");
            }
        }
    }

    /// The inner error is why the lease is refused.
    pub(super) async fn renew(&self, last_failed: bool) -> Result<std::result::Result<(), String>> {
        let (sent_at, status) = {
            let (state, now) = (&mut *self.state.lock(), Instant::now());
            if !state.is_serving {
                state.trusted_until = now;
            }
            (now, NodeStatus { hears: state.hearing.hears.clone(), is_serving: state.is_serving })
        };
        let rows = match self.leases.renew(&status).await? {
            Renewal::Granted(rows) => rows,
            Renewal::Refused(why) => return Ok(Err(why)),
        };
        let before = self.membership.borrow().others.clone();
        let membership = self.follow(rows, status, sent_at, last_failed);
        let gone = &(&before - &membership.others) - &membership.waiting;
        self.membership.send_if_modified(|known| std::mem::replace(known, membership.clone()) != membership);
        for node in gone {
            if let Err(error) = self.leases.end_statements_of(node).await {
                tracing::warn!(%node, %error, "could not end the statements of a node that is gone");
            }
        }
        Ok(Ok(()))
    }

    /// `status` is what was stored by the renewal that read `rows`.
    fn follow(
        &self,
        mut rows: Vec<NodeRow>,
        status: NodeStatus,
        sent_at: Instant,
        last_failed: bool,
    ) -> Membership {
        let (state, now, is_serving) = (&mut *self.state.lock(), Instant::now(), status.is_serving);
        let own = rows.extract_if(.., |row| row.id == self.node).next();
        let was_held = own.is_some_and(|row| row.status.is_serving && !row.lease_left.is_zero());
        let has_lapsed = is_serving && (now >= state.trusted_until || !was_held);
        if last_failed || (has_lapsed && state.term > 0) {
            state.grace_until = now + GRACE_PERIOD;
        }
        state.term += u64::from(has_lapsed);
        if is_serving {
            state.trusted_until = sent_at + LEASE - MARGIN;
        }

        let before = &self.membership.borrow().others;
        rows.retain(|row| !row.lease_left.is_zero() || (now < state.grace_until && before.contains(&row.id)));
        let ids =
            |is_serving| rows.iter().filter(move |row| row.status.is_serving == is_serving).map(|row| row.id);
        let (others, waiting) = (ids(true).collect(), ids(false).collect());

        rows.push(NodeRow { id: self.node, lease_left: LEASE, status });
        let side = side_of(self.node, &rows);
        if side != state.side.0 {
            state.side = (side, now);
        }
        let has_lasted = now >= state.side.1 + PARTITION_LASTS;
        state.is_serving = side != Side::Outside || (state.is_serving && !has_lasted);
        if state.is_serving != is_serving {
            self.has_news.notify_one();
        }
        let lacks_majority = !is_serving || (side == Side::ServingMinority && has_lasted);
        Membership { term: state.term, others, waiting, is_serving, lacks_majority }
    }

    /// Frees all of this node's tables at once. Stop `keep_renewing` first.
    pub(crate) async fn resign(&self) {
        self.state.lock().trusted_until = Instant::now();
        if !matches!(timeout(TIMEOUT / 2, self.leases.resign()).await, Ok(Ok(()))) {
            tracing::warn!("could not give up this node's tables; they are free once its lease runs out");
        }
    }
}
