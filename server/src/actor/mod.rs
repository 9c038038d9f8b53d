//! The runtime for durable actors: one tokio task for each in use, which alone holds its state.
//!
//! The task loads its actor, drains the mailbox, commits once, and only then releases replies and updates. After a
//! fault it loads the actor again. In a cluster, each node with a subscriber has such a task: one is the `Owner`, and
//! the rest are `Relay`s.

mod balancer;
mod batch;
mod context;
mod mailbox;
mod messages;
mod owner;
mod recent_lines;
mod registry;
mod relay;
mod remote_batch;
mod subscribers;
mod supervisor;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

pub(crate) use balancer::{Balancer, LoadReport};
use cardroom_games::{Moment, UnreadableData};
use cardroom_protocol::{Code, Refusal};
pub(crate) use context::Context;
pub(crate) use recent_lines::RecentLines;
pub(crate) use registry::{ActorRef, Registry};
use serde::Serialize;
use serde::de::DeserializeOwned;
pub(crate) use subscribers::{Recipient, Subscribers};

use crate::clock::Clock;
use crate::cluster::Cluster;
use crate::ids::{ActorId, ConnectionId};
use crate::metrics::Metrics;
use crate::outbox::{ConnectionRegistry, Reply};
use crate::store::{Health, Journal, Journals, Snapshot};

/// How long an actor stays loaded with no subscriber, unless it says otherwise.
pub(crate) const UNLOAD_AFTER: Duration = Duration::from_secs(60);

/// What actors of every kind run on.
pub(crate) struct Runtime {
    pub clock: Clock,
    pub cluster: Arc<Cluster>,
    pub connections: Arc<ConnectionRegistry>,
    pub journals: Arc<dyn Journals>,
    pub health: Arc<dyn Health>,
    pub metrics: Arc<Metrics>,
}

/// State that is loaded from a journal. Its methods put steps and deliveries in the context's batch, and after a fault
/// the state is dropped with that batch.
pub(crate) trait Actor: Sized + Send + 'static {
    /// For refusals, logs and messages between nodes.
    const NAME: &str;
    /// Whether it acts on who is subscribed before it sends them anything, which is what brings a lost departure to light.
    const TRUSTS_PRESENCE: bool = false;
    /// Each variant holds a `Returns`, which names the type of its reply.
    type Request: Serialize + DeserializeOwned + Send;
    /// What it knows of a connection that it sends updates to.
    type Subscriber: Serialize + DeserializeOwned + Clone + Send + Sync;
    /// What it has for as long as its task lasts, through any reload.
    type Resources: Send;
    /// What it keeps in memory only, and takes along when it moves to another node.
    type Transient: Serialize + DeserializeOwned + Send + Sync;

    fn not_found(id: ActorId) -> Refusal;
    /// None if anyone may ask this.
    fn refusal_for_outsider(request: &Self::Request) -> Option<Refusal>;

    /// Rebuilds the state, and brings up to date any subscribers from before.
    fn load(journal: &Journal, cx: &mut Context<Self>) -> Result<Self, UnreadableData>;
    fn handle(
        &mut self,
        cx: &mut Context<Self>,
        from: Recipient,
        request: Self::Request,
    ) -> impl Future<Output = Result<Reply, Refusal>> + Send;
    /// For a subscriber that another node has named, and that this actor did not know of.
    fn attached(
        &mut self,
        cx: &mut Context<Self>,
        to: Recipient,
        subscriber: Self::Subscriber,
    ) -> impl Future<Output = ()> + Send;
    fn detached(&mut self, cx: &mut Context<Self>, subscriber: Self::Subscriber);
    fn recover(&mut self, cx: &mut Context<Self>, from: Disruption);

    fn into_transient(self) -> Self::Transient;
    fn inherit(&mut self, cx: &mut Context<Self>, transient: Self::Transient);

    /// When `advance` next has something to do.
    fn deadline(&self, cx: &Context<Self>) -> Option<Moment>;
    /// Returns when work in the background has a result for `advance`. It must be safe to cancel.
    fn job_finished(&mut self) -> impl Future<Output = ()> + Send;
    /// Takes the steps that nobody asked for. It comes after the mail, so that a request in time beats its time-out.
    fn advance(&mut self, cx: &mut Context<Self>);

    /// Adds whatever is stored beside the steps. `is_unloading` if this commit may be the last.
    fn before_commit(&mut self, cx: &mut Context<Self>, is_unloading: bool);
    fn after_commit(&mut self, cx: &mut Context<Self>);

    fn seq(&self) -> u64;
    fn snapshot(&self, now: Moment) -> Snapshot;
    fn steps_a_snapshot(&self) -> usize;
    fn unload_after(&self, cx: &Context<Self>) -> Duration;
}

/// Something that went wrong outside an actor, and that its subscribers should not suffer for.
pub(crate) enum Disruption<'a> {
    /// These may have missed an update.
    Gap(&'a [ConnectionId]),
    /// Some subscribers could not be heard. With `announce`, no step will follow to show them any new deadline.
    Outage {
        announce: bool,
    },
    ClockJumped,
}

pub(crate) fn no_reply<A: Actor>() -> Refusal {
    let why = "did not answer in time, so that may or may not have happened. Look before you try again.";
    Refusal::new(Code::OutcomeUnknown, format!("The {} {why}", A::NAME))
}

pub(crate) fn too_busy<A: Actor>() -> Refusal {
    Refusal::new(Code::Unavailable, format!("The {} is too busy, so nothing was done. Try again.", A::NAME))
}

pub(crate) fn stopping() -> Refusal {
    Refusal::new(Code::Unavailable, "The server is stopping, so nothing was done. Try again when it is back.")
}

fn out_of_reach<A: Actor>() -> Refusal {
    let why = "server cannot be reached just now, so nothing was done. Try again shortly.";
    Refusal::new(Code::Unavailable, format!("The {}'s {why}", A::NAME))
}
