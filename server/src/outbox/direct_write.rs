//! Lets a table write an update straight to an idle connection's socket. Waking its task costs more than the write.
//!
//! This and the hand-written upgrade in `websocket/` save about 13% of a move's CPU and 23% of an idle connection's
//! memory. That is at 1,000 tables of five, beside a build in which each connection's task writes through tungstenite
//! and hyper's stream, as it would under axum's upgrade.

use cardroom_protocol::{TableCode, You};

use super::{Delivery, Encoded};
use crate::websocket::SharedStream;

/// Of the latest update that a connection was sent.
pub(crate) struct LastSent {
    pub table: TableCode,
    pub seq: u64,
    pub you: Encoded<You>,
}

pub(crate) struct DirectWrite {
    pub stream: SharedStream,
    pub last: LastSent,
}

impl DirectWrite {
    /// Returns what the connection's own task must still see to.
    pub(super) fn write(&mut self, delivery: Delivery) -> Option<Delivery> {
        match delivery {
            Delivery::Update(update)
                if update.shared.table == self.last.table
                    && (update.shared.follows..update.shared.seq).contains(&self.last.seq)
                    && update.observation.is_none()
                    && update.about.is_none() =>
            {
                let is_sent = self.stream.send_text(|text| update.write_json(None, text));
                (self.last.seq, self.last.you) = (update.shared.seq, update.you);
                (!is_sent).then_some(Delivery::Unflushed)
            }
            other => Some(other),
        }
    }
}
