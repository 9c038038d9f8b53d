//! Taking a player from a table at the operator's order, or for good.

use cardroom_games::{Input, Table, TestChange, anonymise};
use cardroom_protocol::{Departure, PlayerId, Refusal};

use super::{Context, TableActor, unreadable};

impl TableActor {
    pub(super) fn remove(&mut self, cx: &mut Context, player: PlayerId, why: Departure) {
        self.send_away(cx, Some(player), why);
        self.step(cx, Input::Leave { player });
        self.step(cx, Input::Disconnect { player });
    }

    /// A round or a match may still hold their seat, so the table goes on from a snapshot without their name.
    pub(super) fn forget(&mut self, cx: &mut Context, player: PlayerId) -> Result<(), Refusal> {
        self.remove(cx, player, Departure::Left);
        self.step(cx, Input::Test { player, change: TestChange::End });
        self.broadcaster.flush(&self.table, cx);
        self.chat_log.lines.retain(|line| line.player != player);
        // The steps so far have the name too.
        cx.batch.wants_snapshot = true;

        let restore = |snapshot: String| Table::restore(&snapshot, [], cx.now);
        let nameless = anonymise(&self.table.snapshot(), player).and_then(|it| it.map(restore).transpose());
        if let Some(table) = nameless.map_err(|why| unreadable(cx.id, &why))? {
            self.swap_table(table);
            let connected =
                cx.subscribers.values().map(|viewer| (viewer.player, viewer.name.clone())).collect();
            let change = self.decide(cx, None, Input::Attendance { connected, restore: None })?;
            self.broadcaster.send_to_all(&self.table, cx, change.unwrap_or_default().events, false);
        }
        Ok(())
    }
}
