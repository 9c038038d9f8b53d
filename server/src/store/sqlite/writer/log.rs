//! The append-only log of steps. Its index is here in memory, where keeping it costs no writes.

use std::collections::HashMap;

use cardroom_protocol::TableCode;
use rusqlite::{Connection, Result, params};

use crate::store::sqlite::executor::{parsed, run};

/// Rows appended between trims.
pub(crate) const TRIM_EVERY: i64 = 1024;

pub(crate) struct Log {
    /// Each table's rows that no snapshot covers and that are not parked, oldest first.
    uncovered: HashMap<TableCode, Vec<i64>>,
    /// What the open transaction did to that: a new row, or None for a snapshot.
    pending: Vec<(TableCode, Option<i64>)>,
    oldest: i64,
    next: i64,
    trimmed_at: i64,
}

impl Log {
    pub(crate) fn scan(db: &Connection) -> Result<Self> {
        let mut uncovered = HashMap::<_, Vec<_>>::new();
        let mut query = db.prepare(
            "SELECT code, id FROM log CROSS JOIN tables USING (code) WHERE log.seq > tables.seq
                AND NOT EXISTS (SELECT 1 FROM parked WHERE parked.code = log.code AND parked.seq = log.seq)
                ORDER BY id",
        )?;
        for row in query.query_map([], |row| Ok((parsed(row, 0)?, row.get(1)?)))? {
            let (table, id) = row?;
            uncovered.entry(table).or_default().push(id);
        }
        let (oldest, next) = db.query_row(
            "SELECT ifnull((SELECT min(id) FROM log), 1), ifnull((SELECT max(id) FROM log), 0) + 1",
            [],
            |row| row.try_into(),
        )?;
        Ok(Self { uncovered, pending: Vec::new(), oldest, next, trimmed_at: oldest })
    }

    pub(crate) fn append(&mut self, db: &Connection, table: TableCode, seq: u64, facts: &str) -> Result<()> {
        run(db, "INSERT INTO log VALUES (?, ?, ?, ?)", params![self.next, table.as_str(), seq, facts])?;
        self.pending.push((table, Some(self.next)));
        self.next += 1;
        Ok(())
    }

    /// Notes that a snapshot now stands for all of this table's steps.
    pub(crate) fn cover(&mut self, db: &Connection, table: TableCode) -> Result<()> {
        run(db, "DELETE FROM parked WHERE code = ?", [table.as_str()])?;
        self.pending.push((table, None));
        Ok(())
    }

    pub(crate) fn end_transaction(&mut self, committed: bool) {
        for (table, row) in self.pending.drain(..).filter(|_| committed) {
            match row {
                Some(id) => self.uncovered.entry(table).or_default().push(id),
                None => drop(self.uncovered.remove(&table)),
            }
        }
    }

    /// The `seq` and facts of each step since the table's snapshot, in order.
    pub(crate) fn steps(&self, db: &Connection, table: TableCode) -> Result<Vec<(u64, String)>> {
        let mut parked = db.prepare_cached("SELECT seq, facts FROM parked WHERE code = ? ORDER BY seq")?;
        let mut logged = db.prepare_cached("SELECT seq, facts FROM log WHERE id = ?")?;
        let ids = self.uncovered.get(&table).into_iter().flatten();
        let parked = parked.query_map([table.as_str()], |row| row.try_into())?;
        parked.chain(ids.map(|id| logged.query_row([id], |row| row.try_into()))).collect()
    }

    pub(crate) fn is_due_a_trim(&self) -> bool {
        self.next - self.trimmed_at >= TRIM_EVERY
    }

    /// Deletes up to `most` rows that lie behind every snapshot, or more than `window` rows back.
    ///
    /// A table that still needs one of the second kind has its steps parked, so that it cannot make the log grow.
    /// They all go at once: parked singly, each would cost a page.
    pub(crate) fn trim(&mut self, db: &mut Connection, window: i64, most: i64) -> Result<()> {
        self.trimmed_at = self.next;
        let first_needed = self.uncovered.values().map(|ids| ids[0]).min().unwrap_or(self.next);
        let mut cut = first_needed.max(self.next - window).min(self.oldest.saturating_add(most));
        if cut <= self.oldest {
            return Ok(());
        }
        let mut in_the_way: Vec<_> = self.uncovered.iter().filter(|(_, ids)| ids[0] < cut).collect();
        in_the_way.sort_by_key(|(_, ids)| ids[0]);
        let (transaction, mut parked, mut room) = (db.transaction()?, Vec::new(), most / 2);
        for (&table, ids) in in_the_way {
            if room <= 0 {
                cut = ids[0];
                break;
            }
            let mut park = transaction
                .prepare_cached("INSERT INTO parked SELECT code, seq, facts FROM log WHERE id = ?")?;
            ids.iter().try_for_each(|id| park.execute([id]).map(drop))?;
            parked.push(table);
            room -= ids.len() as i64;
        }
        transaction.execute("DELETE FROM log WHERE id < ?", [cut])?;
        transaction.commit()?;
        self.oldest = cut;
        parked.iter().for_each(|table| drop(self.uncovered.remove(table)));
        Ok(())
    }
}
