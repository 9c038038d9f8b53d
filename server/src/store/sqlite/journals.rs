//! Each table's snapshot, steps and accounts, as the node that runs it writes and reads them.

use async_trait::async_trait;
use cardroom_protocol::{PlayerId, TableCode};
use rusqlite::{Connection, params};

use super::clubs::write_club_rows;
use super::executor::{Executor, all, first_column, run};
use super::failed;
use super::listings::write_listing;
use super::visits::write_visit;
use super::writer::{Log, Write};
use crate::ids::NodeId;
use crate::store::{Commit, EXPIRY_BATCH, Journal, Journals, Result, Snapshot, check_steps};

const SNAPSHOT: &str = "SELECT snapshot, seq FROM tables WHERE code = ?";
pub(super) const ACCOUNT: &str = "SELECT account FROM accounts WHERE player = ? AND code = ?";

#[async_trait]
impl<E: Executor> Journals for E {
    async fn create_table(&self, first: Commit) -> Result<bool> {
        self.write(Write::NewTable(first)).await
    }

    async fn has_table(&self, table: TableCode) -> Result<bool> {
        let sql = "SELECT 1 FROM tables WHERE code = ?1 AND NOT EXISTS (SELECT 1 FROM clubs WHERE code = ?1)";
        Ok(!self.select(sql, [table.to_string()], |_| Ok(())).await?.is_empty())
    }

    async fn commit(&self, commit: Commit) -> Result<()> {
        self.write(Write::Commit(commit)).await.map(drop)
    }

    async fn load(&self, table: TableCode) -> Result<Option<Journal>> {
        self.journal(table).await
    }

    async fn snapshot(&self, table: TableCode) -> Result<Option<String>> {
        Ok(self.select(SNAPSHOT, [table.to_string()], first_column).await?.pop())
    }

    async fn erase_table(&self, table: TableCode, epoch: u64) -> Result<bool> {
        self.erase(table, epoch).await
    }

    async fn release(&self, table: TableCode, epoch: u64, to: Option<NodeId>) -> Result<()> {
        self.release_claim(table, epoch, to).await
    }

    fn term(&self) -> Option<u64> {
        self.lease_term()
    }

    async fn account(&self, table: TableCode, player: PlayerId) -> Result<Option<String>> {
        Ok(self.select(ACCOUNT, (player.0, table.to_string()), first_column).await?.pop())
    }
}

pub(super) fn is_taken(db: &Connection, table: TableCode) -> rusqlite::Result<bool> {
    db.prepare_cached("SELECT 1 FROM tables WHERE code = ?")?.exists([table.as_str()])
}

pub(super) fn read_journal(
    db: &Connection,
    log: &Log,
    table: TableCode,
    restore: Option<u64>,
) -> Result<Option<Journal>> {
    let mut found = all(db, SNAPSHOT, [table.as_str()], |row| row.try_into()).map_err(failed)?;
    let Some((snapshot, seq)) = found.pop() else { return Ok(None) };
    let (seqs, steps): (Vec<_>, _) = log.steps(db, table).map_err(failed)?.into_iter().unzip();
    check_steps(table, seq, seqs)?;
    Ok(Some(Journal { snapshot, steps, epoch: 0, is_inherited: false, restore }))
}

pub(super) fn write_commit(db: &Connection, log: &mut Log, commit: &Commit) -> rusqlite::Result<()> {
    let code = commit.table.as_str();
    if let Some(Snapshot { seq, state, usage, creator, saved_at }) = &commit.snapshot {
        let sql = "INSERT INTO tables VALUES (?1, ?2, ?3, ?4, ?6, ?5)
            ON CONFLICT DO UPDATE SET seq = ?2, usage = ?3, saved_at = ?4, snapshot = ?5";
        run(db, sql, params![code, seq, *usage as u8, saved_at.0, state, creator.map(|it| it.0)])?;
        log.cover(db, commit.table)?;
    } else {
        commit.steps.iter().try_for_each(|(seq, facts)| log.append(db, commit.table, *seq, facts))?;
    }
    for row in &commit.accounts {
        if row.account.is_none() {
            run(db, "DELETE FROM accounts WHERE player = ? AND code = ?", params![row.player.0, code])?;
            continue;
        }
        let sql = "REPLACE INTO accounts (player, code, merit, blank, account) VALUES (?, ?, ?, ?, ?)";
        run(db, sql, params![row.player.0, code, row.merit, row.is_blank, row.account])?;
    }
    for round in &commit.rounds {
        let sql = "INSERT INTO rounds (code, round, ended_at, brief, record) VALUES (?, ?, ?, ?, ?)";
        run(db, sql, params![code, round.round, round.ended_at.0, round.brief, round.record])?;
    }
    for (&player, visit) in &commit.visits {
        write_visit(db, player, visit)?;
    }
    if let Some(rows) = &commit.club {
        write_club_rows(db, code, rows)?;
    }
    commit.listed.as_ref().map_or(Ok(()), |listed| write_listing(db, listed))
}

pub(super) fn erase_table(db: &Connection, log: &mut Log, table: TableCode) -> rusqlite::Result<bool> {
    for records in ["visits", "rounds", "accounts"] {
        let sql =
            format!("DELETE FROM {records} WHERE id IN (SELECT id FROM {records} WHERE code = ? LIMIT ?)");
        if db.execute(&sql, params![table.as_str(), EXPIRY_BATCH])? == EXPIRY_BATCH as usize {
            return Ok(false);
        }
    }
    for rest in ["listings", "memberships", "club_records", "clubs", "tables"] {
        run(db, &format!("DELETE FROM {rest} WHERE code = ?"), [table.as_str()])?;
    }
    log.cover(db, table).map(|()| true)
}
