//! The tables that each player has been to.

use async_trait::async_trait;
use cardroom_games::Moment;
use cardroom_protocol::{PlayerId, TableCode};

use super::{PostgresStore, parsed, signed};
use crate::store::{Result, Visit, VisitQuery, Visits};

#[async_trait]
impl Visits for PostgresStore {
    async fn tables_of(&self, player: PlayerId, limit: usize) -> Result<Vec<TableCode>> {
        let sql = "SELECT code FROM accounts WHERE player = $1 ORDER BY id DESC LIMIT $2";
        self.pool.read_column(query!(sql, player.0, signed(limit))).await?.into_iter().map(parsed).collect()
    }

    async fn visits(&self, query: VisitQuery) -> Result<Vec<Visit>> {
        let sql = "SELECT code, preset, changed_rules, stacked, visited_at FROM visits
            WHERE player = $1 AND ($2::text IS NULL OR preset = $2) AND ($3::boolean IS NULL OR hidden = $3)
            ORDER BY id DESC LIMIT $4 OFFSET $5";
        let VisitQuery { player, preset, hidden, skip, limit } = query;
        let rows = self.pool.read(query!(sql, player.0, preset, hidden, signed(limit), signed(skip))).await?;
        let visit = |(code, preset, rules, is_stacked, at): (_, _, Option<String>, _, Option<i64>)| {
            let changed_rules = rules.and_then(|json| serde_json::from_str(&json).ok());
            let at = at.map(|at| Moment(at as u64));
            Ok(Visit { table: parsed(code)?, preset, changed_rules, is_stacked, at })
        };
        rows.into_iter().map(visit).collect()
    }

    async fn hide_visit(&self, player: PlayerId, table: TableCode, hidden: bool) -> Result<bool> {
        let sql = "UPDATE visits SET hidden = $3 WHERE player = $1 AND code = $2";
        self.pool.write(query!(sql, player.0, table.as_str(), hidden)).await
    }
}
