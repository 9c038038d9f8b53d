//! The tables that each player has been to.

use async_trait::async_trait;
use cardroom_games::Moment;
use cardroom_protocol::{PlayerId, TableCode};
use rusqlite::{Connection, Row, params};

use super::executor::{Executor, parsed, run};
use crate::store::{Result, Visit, VisitQuery, Visits, signed};

#[async_trait]
impl<E: Executor> Visits for E {
    async fn tables_of(&self, player: PlayerId, limit: usize) -> Result<Vec<TableCode>> {
        let sql = "SELECT code FROM accounts WHERE player = ? ORDER BY id DESC LIMIT ?";
        self.select(sql, (player.0, signed(limit)), |row| parsed(row, 0)).await
    }

    async fn visits(&self, query: VisitQuery) -> Result<Vec<Visit>> {
        let sql = "SELECT code, preset, changed_rules, stacked, visited_at FROM visits
            WHERE player = ?1 AND (?2 IS NULL OR preset = ?2) AND (?3 IS NULL OR hidden = ?3)
            ORDER BY id DESC LIMIT ?4 OFFSET ?5";
        let VisitQuery { player, preset, hidden, skip, limit } = query;
        self.select(sql, (player.0, preset, hidden, signed(limit), skip), read_visit).await
    }

    async fn hide_visit(&self, player: PlayerId, table: TableCode, hidden: bool) -> Result<bool> {
        let sql = "UPDATE visits SET hidden = ? WHERE player = ? AND code = ?";
        self.update(sql, (hidden, player.0, table.to_string())).await
    }
}

fn read_visit(row: &Row) -> rusqlite::Result<Visit> {
    Ok(Visit {
        table: parsed(row, 0)?,
        preset: row.get(1)?,
        changed_rules: row.get::<_, Option<String>>(2)?.and_then(|json| serde_json::from_str(&json).ok()),
        is_stacked: row.get(3)?,
        at: row.get::<_, Option<u64>>(4)?.map(Moment),
    })
}

pub(super) fn write_visit(db: &Connection, player: PlayerId, visit: &Visit) -> rusqlite::Result<()> {
    let sql = "REPLACE INTO visits (player, code, preset, changed_rules, stacked, visited_at, hidden)
        VALUES (?, ?, ?, ?, ?, ?, 0)";
    let (rules, at) = (visit.rules_as_json(), visit.at.map(|at| at.0));
    run(db, sql, params![player.0, visit.table.as_str(), visit.preset, rules, visit.is_stacked, at])
}
