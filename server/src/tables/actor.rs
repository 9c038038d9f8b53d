//! A table's task: it loads the table and serves it, or relays to the node that has it, and starts over after a fault.

use std::collections::VecDeque;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use cardroom_games::{Moment, Table};
use cardroom_protocol::{Code, Refusal, TableCode};
use futures_util::FutureExt;
use tokio::sync::mpsc;
use tokio::time::{Instant, timeout_at};

use super::audience::{Audience, Recipient};
use super::batch::Batch;
use super::mail::{Mail, Note, Upset};
use super::neighbours::Neighbours;
use super::registry::{no_such_table, stopping};
use super::relay::Relaying;
use super::storage_meter::StorageMeter;
use super::{Answer, Ask, Letter};
use crate::clock::Clock;
use crate::connection::Delivery;
use crate::hall::Hall;
use crate::ids::NodeId;
use crate::store::{Journal, StoreError};

const RETRY_AFTER: Duration = Duration::from_millis(500);

/// What outlasts a reload of the table.
pub(super) struct Actor {
    pub hall: Arc<Hall>,
    pub code: TableCode,
    pub mailbox: mpsc::Receiver<Mail>,
    /// Mail that was put aside. It comes before the mailbox's.
    pub backlog: VecDeque<Mail>,
    pub clock: Clock,
    pub audience: Audience,
    pub neighbours: Neighbours,
    pub meter: StorageMeter,
    pub batch: Batch,
    /// The newest `seq` that everyone has been shown, if that is known.
    pub shown_seq: Option<u64>,
    /// Keeps a step that cannot be stored from being retried in a tight loop.
    pub ticks_held_until: Moment,
    /// Nothing has been stored since a storage fault, so players may still be unable to move.
    pub recovering: bool,
    pub stopping: bool,
    /// Present from when another node is found to own the table until this one does.
    pub relaying: Option<Box<Relaying>>,
    /// A node that says it has taken the table. It is believed if the store cannot be asked.
    pub claimant: Option<NodeId>,
}

pub(super) enum Fault {
    Store(StoreError),
    /// Another node may have taken the table.
    Doubt,
    /// It has expired.
    Erased,
    /// A panic, or stored data that cannot be read.
    Broken,
}

impl Actor {
    pub(super) fn new(hall: Arc<Hall>, code: TableCode, mailbox: mpsc::Receiver<Mail>) -> Self {
        Self {
            clock: hall.clock,
            hall,
            code,
            mailbox,
            backlog: VecDeque::new(),
            audience: Audience::default(),
            neighbours: Neighbours::default(),
            meter: StorageMeter::default(),
            batch: Batch::new(code),
            shown_seq: None,
            ticks_held_until: Moment(0),
            recovering: false,
            stopping: false,
            relaying: None,
            claimant: None,
        }
    }

    /// Boxed, like much of what it awaits, so that an idle table's task is small.
    pub(super) async fn run(mut self: Box<Self>) {
        loop {
            let loading = match (unless_panic(self.code, Box::pin(self.load())).await, self.claimant.take()) {
                (Err(Fault::Store(StoreError::Failed(_))), Some(owner)) => {
                    Err(Fault::Store(StoreError::Elsewhere(owner)))
                }
                (loading, _) => loading,
            };
            let outcome = match loading {
                Ok(mut loaded) => unless_panic(self.code, self.serve(&mut loaded))
                    .await
                    .map_err(|fault| (fault, Duration::ZERO)),
                Err(Fault::Store(StoreError::Elsewhere(owner))) if self.hall.peers.is_some() => {
                    if Box::pin(self.relay(owner)).await { Ok(()) } else { continue }
                }
                Err(fault) => Err((fault, RETRY_AFTER)),
            };
            let Err((fault, wait)) = outcome else { break };
            let refusal = self.abandon(fault);
            if !wait.is_zero() {
                Box::pin(self.refuse_mail(Some(&refusal), Instant::now() + wait)).await;
            }
            if self.stopping || self.is_unused() {
                break;
            }
        }
        self.mailbox.close();
        Box::pin(self.refuse_mail(None, Instant::now())).await;
    }

    pub(super) fn restore(&mut self, journal: &Journal) -> Result<Table, Fault> {
        let table = journal.restore(self.clock.now()).map_err(|why| {
            tracing::error!(table = %self.code, %why, "the table cannot be loaded");
            Fault::Broken
        })?;
        if table.latest_moment() <= self.clock.now() {
            return Ok(table);
        }
        // It was stored by a clock that was ahead of this one. Whoever was away would be waited for until then.
        self.clock.skip_to(table.latest_moment());
        self.restore(journal)
    }

    /// When the table next takes a step by itself.
    pub(super) fn tick_at(&self, table: &Table) -> Option<Moment> {
        Some(table.deadline()?.max(self.ticks_held_until).max(self.meter.waits_until))
    }

    /// Safe to cancel.
    pub(super) async fn next_mail(&mut self) -> Mail {
        match self.backlog.pop_front() {
            Some(mail) => mail,
            None => self.mailbox.recv().await.unwrap_or(Mail::Stop),
        }
    }

    pub(super) fn waiting_mail(&mut self) -> Option<Mail> {
        self.backlog.pop_front().or_else(|| self.mailbox.try_recv().ok())
    }

    /// If so, the registry has forgotten this task, which must end.
    pub(super) fn is_unused(&self) -> bool {
        self.backlog.is_empty()
            && self.audience.members().all(|(connection, _)| connection.node == self.hall.node)
            && self.hall.tables.unload(self.code, &self.mailbox)
    }

    pub(super) fn stop_relaying(&mut self) {
        if let Some(mut relaying) = self.relaying.take() {
            self.backlog.extend(relaying.take_held().map(Mail::from));
        }
    }

    /// Refuses everything in the batch, and returns the refusal for mail that comes before the table is back.
    fn abandon(&mut self, fault: Fault) -> Refusal {
        let (for_movers, for_others) = match fault {
            Fault::Store(error) => {
                tracing::debug!(table = %self.code, %error, "reloading after a storage fault");
                self.recovering = true;
                (error.clone().into(), error.without_doubt().into())
            }
            Fault::Doubt => (StoreError::Fenced.into(), StoreError::Fenced.into()),
            Fault::Erased => (no_such_table(self.code), no_such_table(self.code)),
            Fault::Broken => {
                let why = "This table hit a fault, so nothing was done. Try again shortly.";
                (Refusal::new(Code::Unavailable, why), Refusal::new(Code::Unavailable, why))
            }
        };
        self.audience.undo_changes();
        // The batch may have held an update in place of one that was lost between nodes.
        if self.audience.members().any(|(connection, _)| connection.node != self.hall.node) {
            self.shown_seq = None;
        }
        self.batch.abandon(&self.hall, &for_movers, &for_others);
        self.ticks_held_until = self.clock.now() + RETRY_AFTER;
        for_others
    }

    /// With no `refusal` the task is ending, and other nodes are sent to look for the next owner.
    async fn refuse_mail(&mut self, refusal: Option<&Refusal>, until: Instant) {
        if let Some(relaying) = &mut self.relaying {
            self.backlog.extend(relaying.take_held().map(Mail::from));
        }
        loop {
            let mail = match self.backlog.pop_front() {
                None => timeout_at(until, self.mailbox.recv()).await.ok().flatten(),
                put_aside => put_aside,
            };
            match (mail, refusal) {
                (None, _) => return,
                (Some(Mail::Stop), _) => self.stopping = true,
                (Some(Mail::Letter(letter)), _) if matches!(letter.ask, Ask::Detach) => {
                    drop(self.audience.forget(letter.from))
                }
                (Some(Mail::Letter(letter)), None) if letter.from.node != self.hall.node => {
                    self.turn_away(letter.from.node, Note::Letter(*letter));
                }
                (Some(Mail::Letter(letter)), _) => {
                    self.refuse(&letter, refusal.cloned().unwrap_or_else(stopping))
                }
                (Some(Mail::Note(from, note)), _) => match *note {
                    Note::Rollcall { visitors, .. } if refusal.is_some() => self.keep_visitors(visitors),
                    Note::Claimed => self.claimant = Some(from),
                    note => self.turn_away(from, note),
                },
                (Some(Mail::Upset(Upset::Gone(node))), _) => self.audience.forget_node(node),
                (Some(Mail::Upset(_)), _) => self.shown_seq = None,
            }
        }
    }

    /// For while nothing else is in the batch.
    pub(super) fn refuse(&mut self, letter: &Letter, refusal: Refusal) {
        if let Some(recipient) = Recipient::of(&self.hall, letter.from) {
            self.batch.hold(
                &recipient,
                Delivery::Answer { ticket: letter.ticket, answer: Answer::Refused(refusal) },
            );
            self.batch.release(&self.hall, []);
        }
    }
}

/// Whatever a panic left half done is in the table, which is dropped and loaded afresh.
async fn unless_panic<T>(table: TableCode, work: impl Future<Output = Result<T, Fault>>) -> Result<T, Fault> {
    AssertUnwindSafe(work).catch_unwind().await.unwrap_or_else(|_| {
        tracing::error!(%table, "the table panicked, and is reloaded from the store");
        Err(Fault::Broken)
    })
}
