//! One connection's queue of things to send: ordered, bounded, and never a cause for a table to wait.

use std::collections::VecDeque;
use std::mem::discriminant;
use std::sync::Arc;

use cardroom_protocol::{Chat, Departure, Frame, TableCode};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tokio::sync::Notify;

use crate::tables::{Answer, Shown};

/// Long enough that only a reader who is really behind loses events.
const UPDATES_KEPT: usize = 32;
/// Of chat, and again of coaching.
const ASIDES_KEPT: usize = 64;

#[derive(Serialize, Deserialize)]
pub(crate) enum Delivery {
    /// Never dropped. A connection has one command in flight, which bounds these.
    Answer {
        ticket: u32,
        answer: Answer,
    },
    Update(Box<Shown>),
    Chat(Arc<Chat>),
    /// Live odds, or a grade.
    Coaching(Box<Frame>),
    /// The connection is no longer at this table.
    Removed(TableCode, Departure),
    LobbyChanged,
    SanctionsChanged,
    Closing,
}

#[derive(Default)]
pub(crate) struct Outbox {
    queue: Mutex<VecDeque<Delivery>>,
    filled: Notify,
}

impl Outbox {
    pub(crate) fn push(&self, mut delivery: Delivery) {
        let mut queue = self.queue.lock();
        let kind = discriminant(&delivery);
        let is_alike = |queued: &Delivery| discriminant(queued) == kind;
        match &mut delivery {
            Delivery::Update(newest)
                if queue.iter().filter(|queued| is_alike(queued)).count() >= UPDATES_KEPT =>
            {
                queue.retain(|queued| !is_alike(queued));
                newest.skipped = true;
            }
            Delivery::Chat(_) | Delivery::Coaching(_)
                if queue.iter().filter(|queued| is_alike(queued)).count() >= ASIDES_KEPT =>
            {
                let oldest = queue.iter().position(is_alike).expect("there are some to count");
                queue.remove(oldest);
            }
            Delivery::LobbyChanged | Delivery::SanctionsChanged if queue.iter().any(is_alike) => {
                return;
            }
            _ => {}
        }
        queue.push_back(delivery);
        drop(queue);
        self.filled.notify_one();
    }

    /// Safe to cancel.
    pub(crate) async fn pop(&self) -> Delivery {
        loop {
            if let Some(delivery) = self.queue.lock().pop_front() {
                return delivery;
            }
            self.filled.notified().await;
        }
    }
}
