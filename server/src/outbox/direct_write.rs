//! Lets a table write an update straight to an idle connection's socket. Waking its task costs more than the write.
//!
//! This and the hand-written upgrade in `websocket/` save about 13% of a move's CPU and 23% of an idle connection's
//! memory. That is at 1,000 tables of five, beside a build in which each connection's task writes through tungstenite
//! and hyper's stream, as it would under axum's upgrade.

use cardroom_protocol::{Id, TableCode, You};

use super::{Delivery, Encoded, EncodedUpdate, Reply};
use crate::websocket::SharedStream;

/// Of the latest update that a connection was sent.
pub(crate) struct LastSent {
    pub table: TableCode,
    pub seq: u64,
    pub you: Encoded<You>,
}

/// Of a move that the connection has sent to its table.
pub(crate) struct AwaitedAnswer {
    pub ticket: u32,
    pub id: Option<Id>,
}

pub(crate) struct DirectWrite {
    pub stream: SharedStream,
    pub last: LastSent,
    pub awaited: Option<Box<AwaitedAnswer>>,
}

impl DirectWrite {
    /// Returns what the connection's own task must still see to.
    pub(super) fn write(&mut self, delivery: Delivery) -> Option<Delivery> {
        match delivery {
            Delivery::Update(update) if self.is_next(&update) => {
                (!self.send(update, None)).then_some(Delivery::Unflushed)
            }
            other => Some(other),
        }
    }

    /// The same, but it also writes the answer to a move.
    pub(super) fn answer(&mut self, delivery: Delivery) -> Option<Delivery> {
        match delivery {
            Delivery::Reply { ticket, reply: Ok(Reply::Update(update)) }
                if self.is_next(&update) && self.awaited.as_ref().is_some_and(|it| it.ticket == ticket) =>
            {
                let id = self.awaited.take().and_then(|awaited| awaited.id);
                let is_sent = self.send(update, id.as_ref());
                Some(Delivery::Reply { ticket, reply: Ok(Reply::Written { is_sent }) })
            }
            other => self.write(other),
        }
    }

    /// Whether it follows the last with no gap, and needs nothing that only the connection knows.
    fn is_next(&self, update: &EncodedUpdate) -> bool {
        update.shared.table == self.last.table
            && (update.shared.follows..update.shared.seq).contains(&self.last.seq)
            && update.observation.is_none()
            && update.about.is_none()
    }

    /// False if a flush must follow.
    fn send(&mut self, update: EncodedUpdate, id: Option<&Id>) -> bool {
        let is_sent = self.stream.send_text(|text| update.write_json(id, text));
        (self.last.seq, self.last.you) = (update.shared.seq, update.you);
        is_sent
    }
}
