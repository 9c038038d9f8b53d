//! Finding and deleting what has expired.

use async_trait::async_trait;
use cardroom_games::Moment;
use cardroom_protocol::PlayerId;

use super::{PostgresStore, parsed, signed};
use crate::store::{EXPIRY_BATCH, Expiry, Result, UnusedTable, Usage};

#[async_trait]
impl Expiry for PostgresStore {
    async fn unused_tables(
        &self,
        usage: Usage,
        before: Moment,
        after: Option<UnusedTable>,
    ) -> Result<Vec<UnusedTable>> {
        let sql = "SELECT saved_at, code, seq FROM tables WHERE usage = $1 AND saved_at < $2 AND (saved_at, code) > ($3, $4)
            ORDER BY saved_at, code LIMIT $5";
        let (saved_at, code) =
            after.as_ref().map_or((0, ""), |after| (after.saved_at.0, after.table.as_str()));
        let query = query!(sql, usage as i16, signed(before.0), signed(saved_at), code, signed(EXPIRY_BATCH));
        let unused = |(saved_at, code, seq): (i64, String, i64)| {
            Ok(UnusedTable { saved_at: Moment(saved_at as u64), table: parsed(code)?, seq: seq as u64 })
        };
        self.pool.read(query).await?.into_iter().map(unused).collect()
    }

    async fn expire_players(&self, after: PlayerId, before: Moment) -> Result<Option<PlayerId>> {
        let sql = "WITH page AS (
                SELECT id FROM players WHERE id > $1 ORDER BY id LIMIT $3
            ), gone AS (
                DELETE FROM players WHERE id = ANY (ARRAY(SELECT id FROM page)) AND saved_at < $2
                    AND NOT EXISTS (SELECT FROM accounts WHERE player = players.id AND NOT blank)
                    AND NOT EXISTS (SELECT FROM tallies WHERE player = players.id)
                AND NOT EXISTS (SELECT FROM plans WHERE player = players.id)
                    AND NOT EXISTS (SELECT FROM memberships WHERE player = players.id)
                    AND NOT EXISTS (SELECT FROM tables WHERE creator = players.id)
                RETURNING id
            ), their_accounts AS (DELETE FROM accounts WHERE player = ANY (ARRAY(SELECT id FROM gone)) AND blank),
            their_visits AS (DELETE FROM visits WHERE player = ANY (ARRAY(SELECT id FROM gone))),
            their_tokens AS (DELETE FROM tokens WHERE player = ANY (ARRAY(SELECT id FROM gone))),
            their_links AS (DELETE FROM links WHERE player = ANY (ARRAY(SELECT id FROM gone)))
            SELECT id FROM page ORDER BY id DESC LIMIT 1";
        let last = self.pool.fetch(query!(sql, after.0, signed(before.0), signed(EXPIRY_BATCH))).await?.pop();
        Ok(last.map(|(id,)| PlayerId(id)))
    }

    async fn expire_rounds(&self, before: Moment) -> Result<bool> {
        let sql = "DELETE FROM rounds
            WHERE ctid = ANY (ARRAY(SELECT ctid FROM rounds WHERE ended_at < $1 ORDER BY ended_at LIMIT $2))";
        self.pool.write(query!(sql, signed(before.0), signed(EXPIRY_BATCH))).await
    }
}
