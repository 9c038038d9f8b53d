//! Lets a table write an update straight to an idle connection's socket. Waking its task costs more than the write.

use std::mem;

use cardroom_protocol::TableCode;

use super::{Connection, Delivery};
use crate::http::Wire;
use crate::tables::Own;

pub(super) struct Shortcut {
    wire: Wire,
    /// These three are of the latest update that the connection was sent.
    table: TableCode,
    seq: u64,
    you: Own,
}

impl Shortcut {
    /// Returns what the connection's own task must still see to.
    pub(super) fn take(&mut self, delivery: Delivery) -> Option<Delivery> {
        match delivery {
            Delivery::Update(shown)
                if shown.public.table == self.table
                    && shown.public.seq > self.seq
                    && shown.puzzle.is_none()
                    && shown.about.is_none() =>
            {
                let is_sent = self.wire.send_text(|text| shown.write_json(None, text));
                (self.seq, self.you) = (shown.public.seq, shown.you);
                (!is_sent).then_some(Delivery::Unflushed)
            }
            other => Some(other),
        }
    }
}

impl Connection {
    pub(super) fn open_shortcut(&mut self) {
        if let Some((table, seq)) = self.sent.filter(|&(table, _)| self.is_at(table))
            && let Some(wire) = self.socket.wire()
        {
            self.line.outbox.open_shortcut(Shortcut { wire, table, seq, you: mem::take(&mut self.you) });
        }
    }

    pub(super) fn close_shortcut(&mut self) {
        if let Some(Shortcut { table, seq, you, .. }) = self.line.outbox.close_shortcut() {
            (self.sent, self.you) = (Some((table, seq)), you);
        }
    }
}
