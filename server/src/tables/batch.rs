//! Everything decided since the last commit, held back until it is stored.

use std::mem;
use std::sync::Arc;

use cardroom_protocol::{Refusal, TableCode};

use super::Answer;
use crate::connection::{Delivery, Outbox};
use crate::store::Commit;

/// Someone who is owed an answer.
struct Asker {
    outbox: Arc<Outbox>,
    ticket: u32,
    /// Whether their letter is among the steps to be stored.
    changed_table: bool,
}

pub(super) struct Batch {
    pub commit: Commit,
    askers: Vec<Asker>,
    held: Vec<(Arc<Outbox>, Delivery)>,
}

impl Batch {
    pub(super) fn new(table: TableCode) -> Self {
        Self { commit: Commit::new(table), askers: Vec::new(), held: Vec::new() }
    }

    /// Comes before any work on a letter, so that even a panic leaves nobody unanswered.
    pub(super) fn begin_letter(&mut self, outbox: Arc<Outbox>, ticket: u32) {
        self.askers.push(Asker { outbox, ticket, changed_table: false });
    }

    pub(super) fn answer_letter(&mut self, answer: Answer, changed_table: bool) {
        let asker = self.askers.last_mut().expect("a letter is begun before it is answered");
        asker.changed_table = changed_table;
        self.held.push((asker.outbox.clone(), Delivery::Answer { ticket: asker.ticket, answer }));
    }

    pub(super) fn hold(&mut self, outbox: &Arc<Outbox>, delivery: Delivery) {
        self.held.push((outbox.clone(), delivery));
    }

    pub(super) fn take_commit(&mut self) -> Commit {
        let empty = Commit::new(self.commit.table);
        mem::replace(&mut self.commit, empty)
    }

    pub(super) fn release(&mut self) {
        self.askers.clear();
        for (outbox, delivery) in self.held.drain(..) {
            outbox.push(delivery);
        }
    }

    /// Shows nothing. Those whose letters changed the table get `for_movers`, and the rest `for_others`.
    pub(super) fn abandon(&mut self, for_movers: &Refusal, for_others: &Refusal) {
        self.take_commit();
        self.held.clear();
        for Asker { outbox, ticket, changed_table } in self.askers.drain(..) {
            let refusal = if changed_table { for_movers } else { for_others };
            outbox.push(Delivery::Answer { ticket, answer: Answer::Refused(refusal.clone()) });
        }
    }
}
