//! Everything decided since the last commit, held back until it is stored.

use std::mem;

use cardroom_protocol::Refusal;

use super::Recipient;
use crate::ids::ActorId;
use crate::outbox::{Delivery, HeldDeliveries, Reply};
use crate::store::Commit;

const DELIVERIES_AT_A_FULL_TABLE: usize = 7;
/// With more to deliver than this, the connections' own tasks write, on every core, and the actor goes on.
const MOST_DIRECT_WRITES: usize = 16;

/// Someone who is owed a reply.
struct Caller {
    to: Recipient,
    ticket: u32,
    /// Whether their request is among the steps to be stored.
    took_step: bool,
}

pub(crate) struct Batch {
    pub commit: Commit,
    pub wants_snapshot: bool,
    callers: Vec<Caller>,
    held: Vec<(Recipient, Delivery)>,
}

impl Batch {
    pub(super) fn new(id: ActorId) -> Self {
        Self { commit: Commit::new(id), wants_snapshot: false, callers: Vec::new(), held: Vec::new() }
    }

    /// Comes before any work on a request, so that even a panic leaves nobody unanswered.
    pub(super) fn begin_request(&mut self, to: Recipient, ticket: u32) {
        self.held.reserve(DELIVERIES_AT_A_FULL_TABLE);
        self.callers.push(Caller { to, ticket, took_step: false });
    }

    pub(super) fn reply(&mut self, reply: Result<Reply, Refusal>, took_step: bool) {
        let caller = self.callers.last_mut().expect("a request is begun before it is answered");
        caller.took_step = took_step;
        self.held.push((caller.to.clone(), Delivery::Reply { ticket: caller.ticket, reply }));
    }

    pub(crate) fn hold(&mut self, to: &Recipient, delivery: Delivery) {
        self.held.push((to.clone(), delivery));
    }

    pub(super) fn take_commit(&mut self) -> Commit {
        self.wants_snapshot = false;
        let empty = Commit::new(self.commit.table);
        mem::replace(&mut self.commit, empty)
    }

    /// Takes the deliveries, if they are few and all for this node. The callers are kept, in case the commit fails.
    pub(super) fn lend_deliveries(&mut self) -> Option<HeldDeliveries> {
        let are_local = self.held.iter().all(|(to, _)| to.outbox.is_some());
        (self.has_few_deliveries() && are_local).then(|| {
            let held = mem::take(&mut self.held).into_iter();
            HeldDeliveries::new(held.filter_map(|(to, delivery)| Some((to.outbox?, delivery))).collect())
        })
    }

    pub(super) fn has_few_deliveries(&self) -> bool {
        self.held.len() <= MOST_DIRECT_WRITES
    }

    /// No buffer is kept for the next batch, since most actors are idle most of the time.
    pub(super) fn take_deliveries(&mut self) -> Vec<(Recipient, Delivery)> {
        self.callers = Vec::new();
        mem::take(&mut self.held)
    }

    /// Leaves only refusals to deliver: `for_steps` to those whose requests took a step, and `for_others` to the rest.
    pub(super) fn abandon(&mut self, for_steps: &Refusal, for_others: &Refusal) {
        self.take_commit();
        let refuse = |Caller { to, ticket, took_step }| {
            let refusal = if took_step { for_steps } else { for_others };
            (to, Delivery::Reply { ticket, reply: Err(refusal.clone()) })
        };
        self.held = self.callers.drain(..).map(refuse).collect();
    }
}
