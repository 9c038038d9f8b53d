//! An actor's task: it becomes the owner, or relays to the node that is, and starts over after a fault.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use cardroom_protocol::{Code, Refusal};
use futures_util::FutureExt;
use tokio::time::{Instant, timeout_at};

use super::messages::{Mail, Remote};
use super::owner::{Fault, Owner, OwnerEnd};
use super::relay::{Relay, RelayEnd};
use super::{Actor, Context, Registry, UNLOAD_AFTER, stopping};
use crate::cluster::ClusterEvent;
use crate::ids::{ActorId, NodeId};
use crate::store::StoreError;

const RETRY_AFTER: Duration = Duration::from_millis(500);

/// Boxed, like much of what it awaits, so that an idle actor's task is small.
pub(super) async fn supervise<A: Actor>(registry: Arc<Registry<A>>, mut cx: Box<Context<A>>) {
    let (id, cx, registry) = (cx.id, &mut *cx, &*registry);
    // It lasts from when another node is found to be the owner until this one is.
    let mut relay: Option<Box<Relay<A>>> = None;
    let mut failing_since = None;
    loop {
        let loading = unless_panic(id, Box::pin(Owner::load(cx, relay.is_some()))).await;
        let (next, wait) = match (loading, cx.claimant.take()) {
            (Ok(owner), _) => {
                (relay, failing_since) = (None, None);
                (own(cx, registry, owner).await, Duration::ZERO)
            }
            (Err(Fault::Store(StoreError::Elsewhere(owner))), _)
            | (Err(Fault::Store(StoreError::Failed(_))), Some(owner))
                if !cx.runtime.cluster.is_alone() =>
            {
                abandon(cx, Fault::Doubt);
                (Ok(Some(owner)), Duration::ZERO)
            }
            (Err(fault), _) => (Err(fault), RETRY_AFTER),
        };
        let fault = match next {
            Ok(None) => break,
            Ok(Some(owner)) => match Box::pin(relay.get_or_insert_default().run(cx, registry, owner)).await {
                RelayEnd::Finished => break,
                RelayEnd::OwnerInDoubt => continue,
            },
            Err(fault) => fault,
        };
        // What is stored may still have someone as present who has gone, and only a load mends that.
        let is_worth_loading = matches!(fault, Fault::Store(_))
            && failing_since.get_or_insert_with(Instant::now).elapsed() < UNLOAD_AFTER;
        let may_own = !matches!(fault, Fault::Unreadable) && !cx.runtime.cluster.is_cut_off();
        let refusal = abandon(cx, fault);
        if !may_own {
            cx.dismiss_other_nodes();
        }
        cx.timers_held_until = cx.clock.now() + RETRY_AFTER;
        if !wait.is_zero() {
            Box::pin(refuse_mail(cx, &refusal, may_own, Instant::now() + wait)).await;
        }
        if cx.is_stopping || (!is_worth_loading && registry.unload(cx)) {
            break;
        }
    }
    cx.mailbox.close();
    Box::pin(refuse_mail(cx, &stopping(), false, Instant::now())).await;
}

/// Returns the node that the actor was handed to, or None if the task is to end.
async fn own<A: Actor>(
    cx: &mut Context<A>,
    registry: &Registry<A>,
    mut owner: Box<Owner<A>>,
) -> Result<Option<NodeId>, Fault> {
    registry.owned.lock().insert(cx.id);
    let end = unless_panic(cx.id, owner.serve(cx, registry)).await;
    registry.owned.lock().remove(&cx.id);
    let OwnerEnd::HandOver(to) = end? else { return Ok(None) };
    Box::pin(owner.hand_over(cx, to)).await.map(|()| Some(to))
}

/// Refuses everything in the batch, and returns the refusal for mail that comes before the actor is back.
fn abandon<A: Actor>(cx: &mut Context<A>, fault: Fault) -> Refusal {
    let for_all = |refusal: Refusal| (refusal.clone(), refusal);
    let (for_steps, for_others) = match fault {
        Fault::Store(error) => {
            tracing::debug!(id = %cx.id, %error, "reloading a {} after a storage fault", A::NAME);
            cx.is_recovering = true;
            (error.clone().into(), error.without_doubt().into())
        }
        Fault::Doubt => for_all(StoreError::Fenced.into()),
        Fault::Erased => for_all(A::not_found(cx.id)),
        Fault::Panicked | Fault::Unreadable => {
            let why = format!("This {} hit a fault, so nothing was done. Try again shortly.", A::NAME);
            for_all(Refusal::new(Code::Unavailable, why))
        }
    };
    cx.subscribers.undo_changes();
    // The batch may have held an update in place of one that was lost between nodes.
    if cx.subscribers.any_remote() {
        cx.sent_seq = None;
    }
    cx.batch.abandon(&for_steps, &for_others);
    cx.release();
    for_others
}

/// Unless this node `may_own` the actor, other nodes are sent to look for the next owner.
async fn refuse_mail<A: Actor>(cx: &mut Context<A>, refusal: &Refusal, may_own: bool, until: Instant) {
    loop {
        let mail = match cx.mailbox.backlog.pop_front() {
            None => timeout_at(until, cx.mailbox.next_new()).await.ok().flatten(),
            put_aside => put_aside,
        };
        let Some(mail) = mail else { return };
        match mail {
            Mail::Request(envelope) if !may_own && !cx.is_local(&envelope) => {
                cx.send(envelope.from.node, Remote::NotOwner(Some(*envelope)));
            }
            Mail::Request(envelope) => cx.refuse(&envelope, refusal.clone()),
            Mail::Detach(connection) => {
                cx.subscribers.forget(connection);
                // The store cannot say which node is the owner, and no gap would show that one what it had missed.
                if A::TRUSTS_PRESENCE && connection.node == cx.runtime.cluster.node {
                    cx.runtime.cluster.send_to_all(&(cx.id, Remote::<A>::Detach(connection)));
                }
            }
            Mail::Remote(from, message) => match *message {
                Remote::Subscribers { list, .. } if may_own => cx.keep_subscribers(list),
                Remote::Claimed => cx.claimant = Some(from),
                message => cx.misdirected(from, message),
            },
            Mail::Cluster(ClusterEvent::Gone(node)) => {
                cx.give_up_on(node);
                cx.subscribers.forget_node(node);
            }
            Mail::HandOver(_) => {}
            // A node that has its lease again need not wait out the pause.
            Mail::Cluster(ClusterEvent::Lapsed) if until > Instant::now() => {
                cx.sent_seq = None;
                return;
            }
            Mail::Cluster(_) | Mail::ClockJumped => cx.sent_seq = None,
            Mail::Stop => cx.is_stopping = true,
        }
    }
}

/// Whatever a panic left half done is in the actor, which is dropped and loaded afresh.
fn unless_panic<T>(
    id: ActorId,
    work: impl Future<Output = Result<T, Fault>>,
) -> impl Future<Output = Result<T, Fault>> {
    // An async function would keep room for `work` twice.
    AssertUnwindSafe(work).catch_unwind().map(move |outcome| {
        outcome.unwrap_or_else(|_| {
            tracing::error!(%id, "an actor panicked, and is reloaded from the store");
            Err(Fault::Panicked)
        })
    })
}
