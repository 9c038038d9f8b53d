//! Players, their tokens, and the codes that link another device.

use async_trait::async_trait;
use cardroom_games::Moment;
use cardroom_protocol::PlayerId;
use uuid::Uuid;

use super::{PostgresStore, parsed, signed};
use crate::store::{LinkRow, PlayerRow, Players, Result, TokenHash};

#[async_trait]
impl Players for PostgresStore {
    async fn save_player(&self, player: PlayerRow) -> Result<()> {
        let sql = "WITH token AS (INSERT INTO tokens VALUES ($4, $1) ON CONFLICT DO NOTHING)
            INSERT INTO players VALUES ($1, $2, $3) ON CONFLICT (id) DO UPDATE SET name = $2, saved_at = $3";
        let PlayerRow { id, name, token_hash, saved_at } = player;
        self.pool.write(query!(sql, id.0, name.as_str(), signed(saved_at.0), token_hash)).await.map(drop)
    }

    async fn player(&self, token_hash: TokenHash) -> Result<Option<PlayerRow>> {
        let sql = "SELECT id, name, hash, saved_at FROM tokens JOIN players ON id = player WHERE hash = $1";
        self.pool.read(query!(sql, token_hash)).await?.pop().map(read_player).transpose()
    }

    async fn save_link(&self, link: LinkRow) -> Result<()> {
        let sql = "INSERT INTO links VALUES ($1, $2, $3) ON CONFLICT (player) DO UPDATE SET code_hash = $2, until = $3";
        self.pool.write(query!(sql, link.player.0, link.code_hash, signed(link.until.0))).await.map(drop)
    }

    async fn link_owner(&self, code_hash: TokenHash, now: Moment) -> Result<Option<PlayerRow>> {
        let sql = "SELECT id, name, code_hash, saved_at FROM links JOIN players ON id = player
            WHERE code_hash = $1 AND until > $2";
        self.pool.read(query!(sql, code_hash, signed(now.0))).await?.pop().map(read_player).transpose()
    }

    async fn redeem_link(&self, code_hash: TokenHash, now: Moment, token_hash: TokenHash) -> Result<bool> {
        let sql = "WITH used AS (DELETE FROM links WHERE code_hash = $1 RETURNING player, until)
            INSERT INTO tokens SELECT $3, player FROM used WHERE until > $2";
        self.pool.write(query!(sql, code_hash, signed(now.0), token_hash)).await
    }
}

fn read_player((id, name, token_hash, saved_at): (Uuid, String, TokenHash, i64)) -> Result<PlayerRow> {
    Ok(PlayerRow { id: PlayerId(id), name: parsed(name)?, token_hash, saved_at: Moment(saved_at as u64) })
}
