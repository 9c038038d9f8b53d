//! Players, their tokens, and the codes that link another device.

use async_trait::async_trait;
use cardroom_games::Moment;
use cardroom_protocol::PlayerId;
use rusqlite::{Connection, Row, params};

use super::executor::{Executor, parsed, run};
use super::writer::Write;
use crate::store::{LinkRow, PlayerRow, Players, Result, TokenHash};

#[async_trait]
impl<E: Executor> Players for E {
    async fn save_player(&self, player: PlayerRow) -> Result<()> {
        let PlayerRow { id, name, token_hash, saved_at } = player;
        let save = Write::rows(move |db| {
            run(db, "REPLACE INTO players VALUES (?, ?, ?)", params![id.0, name.as_str(), saved_at.0])?;
            run(db, "REPLACE INTO tokens VALUES (?, ?)", params![token_hash, id.0]).map(|()| true)
        });
        self.write(save).await.map(drop)
    }

    async fn player(&self, token_hash: TokenHash) -> Result<Option<PlayerRow>> {
        let sql = "SELECT id, name, hash, saved_at FROM tokens JOIN players ON id = player WHERE hash = ?";
        Ok(self.select(sql, [token_hash], read_player).await?.pop())
    }

    async fn save_link(&self, link: LinkRow) -> Result<()> {
        let sql = "REPLACE INTO links VALUES (?, ?, ?)";
        self.update(sql, (link.player.0, link.code_hash, link.until.0)).await.map(drop)
    }

    async fn link_owner(&self, code_hash: TokenHash, now: Moment) -> Result<Option<PlayerRow>> {
        let sql = "SELECT id, name, code_hash, saved_at FROM links JOIN players ON id = player
            WHERE code_hash = ? AND until > ?";
        Ok(self.select(sql, (code_hash, now.0), read_player).await?.pop())
    }

    async fn redeem_link(&self, code_hash: TokenHash, now: Moment, token_hash: TokenHash) -> Result<bool> {
        let sql = "INSERT INTO tokens SELECT ?, player FROM links WHERE code_hash = ? AND until > ?";
        let redeem = move |db: &Connection| {
            let is_good = db.prepare_cached(sql)?.execute(params![token_hash, code_hash, now.0])? == 1;
            run(db, "DELETE FROM links WHERE code_hash = ?", [code_hash]).map(|()| is_good)
        };
        self.write(Write::rows(redeem)).await
    }
}

fn read_player(row: &Row) -> rusqlite::Result<PlayerRow> {
    let (id, saved_at) = (PlayerId(row.get(0)?), Moment(row.get(3)?));
    Ok(PlayerRow { id, name: parsed(row, 1)?, token_hash: row.get(2)?, saved_at })
}
