//! Finds a table's actor, starting it if the table is stored but not loaded.

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::Arc;

use cardroom_protocol::{Code, Refusal, TableCode};
use parking_lot::Mutex;
use tokio::sync::mpsc;
use tokio_util::task::TaskTracker;

use super::actor::Actor;
use super::mail::{Mail, Note, Upset};
use super::{Ask, Letter};
use crate::clock;
use crate::cluster::Message;
use crate::hall::Hall;
use crate::ids::NodeId;

/// A connection has one command in flight, so only a crowd fills this, and then waits its turn.
const MAILBOX_LETTERS: usize = 256;

/// While anyone holds a table's address, the table stays loaded.
#[derive(Clone)]
pub(crate) struct Address {
    pub table: TableCode,
    mailbox: mpsc::Sender<Mail>,
}

impl Address {
    pub(crate) async fn post(&self, letter: Letter) -> Result<(), Refusal> {
        self.mailbox.send(letter.into()).await.map_err(|_| stopping())
    }
}

#[derive(Default)]
pub(crate) struct Registry {
    loaded: Mutex<HashMap<TableCode, Address>>,
    actors: TaskTracker,
}

impl Registry {
    pub(crate) fn is_loaded(&self, table: TableCode) -> bool {
        self.loaded.lock().contains_key(&table)
    }

    pub(crate) fn loaded(&self) -> Vec<TableCode> {
        self.loaded.lock().keys().copied().collect()
    }

    fn find(&self, table: TableCode) -> Option<Address> {
        self.loaded.lock().get(&table).cloned()
    }

    /// For a table that is known to be stored.
    pub(crate) fn start(&self, hall: &Arc<Hall>, table: TableCode) -> Result<Address, Refusal> {
        let mut loaded = self.loaded.lock();
        if self.actors.is_closed() {
            return Err(stopping());
        }
        let start = || {
            let (mailbox, letters) = mpsc::channel(MAILBOX_LETTERS);
            self.actors.spawn(Box::new(Actor::new(hall.clone(), table, letters)).run());
            Address { table, mailbox }
        };
        Ok(loaded.entry(table).or_insert_with(start).clone())
    }

    /// Hands another node's note to this table's task, or answers for a task that there is no reason to start.
    pub(crate) async fn deliver(&self, hall: &Arc<Hall>, from: NodeId, table: TableCode, note: Note) {
        let wants_owner = match &note {
            Note::Letter(letter) => !matches!(letter.ask, Ask::Detach),
            Note::Rollcall { visitors, .. } => !visitors.is_empty(),
            _ => false,
        };
        let address = if wants_owner { self.start(hall, table).ok() } else { self.find(table) };
        if let Some(address) = address
            && let Ok(place) = address.mailbox.reserve().await
        {
            return place.send(match note {
                Note::Letter(letter) => letter.into(),
                note => Mail::Note(from, Box::new(note)),
            });
        }
        let reply = |note| hall.peers().send(from, &Message::Table(table, note));
        match note {
            Note::Letter(letter) if wants_owner => reply(Note::NotMine(Some(letter))),
            Note::Rollcall { .. } if wants_owner => reply(Note::NotMine(None)),
            Note::Claimed => reply(Note::Rollcall { visitors: Vec::new(), is_last: true }),
            Note::Parcel(parcel) => {
                parcel.addressees().for_each(|from| reply(Note::Letter(Letter::detach(from))))
            }
            _ => {}
        }
    }

    pub(crate) async fn upset(&self, upset: Upset) {
        let addresses: Vec<_> = self.loaded.lock().values().cloned().collect();
        for address in addresses {
            let _ = address.mailbox.send(Mail::Upset(upset)).await;
        }
    }

    pub(crate) async fn follow_wall_clock(&self) -> Infallible {
        loop {
            clock::next_jump().await;
            tracing::info!("the system's clock has jumped");
            self.upset(Upset::ClockJumped).await;
        }
    }

    /// Forgets a table, unless someone holds its address or has written to it.
    pub(super) fn unload(&self, table: TableCode, mailbox: &mpsc::Receiver<Mail>) -> bool {
        // Addresses are handed out under this lock, so none can appear between the check and the removal.
        let mut loaded = self.loaded.lock();
        let is_unused = mailbox.sender_strong_count() == 1 && mailbox.is_empty();
        is_unused && loaded.remove(&table).is_some()
    }

    pub(crate) fn count_loaded(&self) -> usize {
        self.loaded.lock().len()
    }

    /// Returns when every actor has answered its mail and stored a snapshot.
    pub(crate) async fn stop(&self) {
        let addresses: Vec<_> = {
            let loaded = self.loaded.lock();
            self.actors.close();
            loaded.values().cloned().collect()
        };
        for address in addresses {
            let _ = address.mailbox.send(Mail::Stop).await;
        }
        self.actors.wait().await;
    }
}

pub(crate) fn no_such_table(table: TableCode) -> Refusal {
    Refusal::new(Code::NoTable, format!("There is no table {table}. Check the code, or list the tables."))
}

pub(super) fn stopping() -> Refusal {
    Refusal::new(Code::Unavailable, "The server is stopping, so nothing was done. Try again when it is back.")
}
