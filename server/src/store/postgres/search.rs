//! Reading through what has no index, a page at a time.

use std::ops::Range;

use async_trait::async_trait;
use cardroom_protocol::{Name, PlayerId, TableCode};
use uuid::Uuid;

use super::{PostgresStore, parsed, signed};
use crate::store::{ActorRow, EXPIRY_BATCH, KnownPlayer, RecordRow, Result, Search, Series};

#[async_trait]
impl Search for PostgresStore {
    async fn players_after(&self, after: PlayerId) -> Result<Vec<KnownPlayer>> {
        let sql = "SELECT id, name, EXISTS (SELECT FROM tokens WHERE player = id) FROM players
            WHERE id > $1 ORDER BY id LIMIT $2";
        let read = |(id, name, has_token): (Uuid, String, bool)| {
            Ok(KnownPlayer { id: PlayerId(id), name: parsed(name)?, has_token })
        };
        self.pool.read(query!(sql, after.0, signed(EXPIRY_BATCH))).await?.into_iter().map(read).collect()
    }

    async fn name_of(&self, player: PlayerId) -> Result<Option<Name>> {
        self.pool
            .read_value(query!("SELECT name FROM players WHERE id = $1", player.0))
            .await?
            .map(parsed)
            .transpose()
    }

    async fn search_snapshots(
        &self,
        text: String,
        after: Option<TableCode>,
    ) -> Result<Vec<(ActorRow, bool)>> {
        let sql = "SELECT code, EXISTS (SELECT FROM clubs WHERE code = tables.code), strpos(snapshot, $1) > 0 FROM tables
            WHERE code > $2 ORDER BY code LIMIT $3";
        let after = after.as_ref().map_or("", TableCode::as_str);
        let read = |(code, is_club, is_found)| Ok((read_actor((code, is_club))?, is_found));
        self.pool.read(query!(sql, text, after, signed(EXPIRY_BATCH))).await?.into_iter().map(read).collect()
    }

    async fn places_of(&self, player: PlayerId) -> Result<Vec<ActorRow>> {
        let sql = "SELECT code, EXISTS (SELECT FROM clubs WHERE code = tables.code) FROM tables WHERE code IN (
            SELECT code FROM accounts WHERE player = $1 UNION SELECT code FROM visits WHERE player = $1
            UNION SELECT code FROM memberships WHERE player = $1 UNION SELECT code FROM steps WHERE strpos(facts, $2) > 0)";
        self.pool.read(query!(sql, player.0, player.to_string())).await?.into_iter().map(read_actor).collect()
    }

    async fn records_with(
        &self,
        player: PlayerId,
        series: Series,
        numbers: Range<u64>,
        limit: usize,
    ) -> Result<Vec<RecordRow>> {
        let (id, start, end, limit) =
            (player.to_string(), signed(numbers.start), signed(numbers.end), signed(limit));
        let query = match series {
            Series::Rounds(table) => {
                let sql = "SELECT round, record, brief FROM rounds
                    WHERE code = $1 AND round >= $2 AND round < $3 AND strpos(record, $4) > 0 ORDER BY round LIMIT $5";
                query!(sql, table.to_string(), start, end, id, limit)
            }
            Series::Results(club, kind) => {
                let sql = "SELECT number::bigint, record, NULL::text FROM club_records
                    WHERE code = $1 AND kind = $6 AND number >= $2 AND number < $3 AND strpos(record, $4) > 0
                    ORDER BY number LIMIT $5";
                query!(sql, club.to_string(), start, end, id, limit, kind.to_string())
            }
        };
        let read = |(number, record, brief): (i64, _, _)| RecordRow { number: number as u64, record, brief };
        Ok(self.pool.read(query).await?.into_iter().map(read).collect())
    }

    async fn record_numbers(&self, series: Series) -> Result<Range<u64>> {
        let query = match series {
            Series::Rounds(table) => {
                query!("SELECT min(round), max(round) FROM rounds WHERE code = $1", table.to_string())
            }
            Series::Results(club, kind) => {
                let sql = "SELECT min(number)::bigint, max(number)::bigint FROM club_records WHERE code = $1 AND kind = $2";
                query!(sql, club.to_string(), kind.to_string())
            }
        };
        Ok(match self.pool.read::<(Option<i64>, Option<i64>)>(query).await?.pop() {
            Some((Some(first), Some(last))) => first as u64..last as u64 + 1,
            _ => 0..0,
        })
    }
}

fn read_actor((code, is_club): (String, bool)) -> Result<ActorRow> {
    Ok(ActorRow { code: parsed(code)?, is_club })
}
