//! Players, their tokens, and the codes that link another device.

use async_trait::async_trait;
use cardroom_games::Moment;

use super::MemoryStore;
use crate::store::{LinkRow, PlayerRow, Players, Result, TokenHash};

#[async_trait]
impl Players for MemoryStore {
    async fn save_player(&self, player: PlayerRow) -> Result<()> {
        self.tokens.lock().insert(player.token_hash, player.id);
        self.players.lock().insert(player.id, player);
        Ok(())
    }

    async fn player(&self, token_hash: TokenHash) -> Result<Option<PlayerRow>> {
        let row = |id| PlayerRow { token_hash, ..self.players.lock()[id].clone() };
        Ok(self.tokens.lock().get(&token_hash).map(row))
    }

    async fn save_link(&self, link: LinkRow) -> Result<()> {
        self.links.lock().insert(link.player, link);
        Ok(())
    }

    async fn link_owner(&self, code_hash: TokenHash, now: Moment) -> Result<Option<PlayerRow>> {
        let links = self.links.lock();
        let link = links.values().find(|link| link.code_hash == code_hash && link.until > now);
        Ok(link.map(|link| PlayerRow { token_hash: code_hash, ..self.players.lock()[&link.player].clone() }))
    }

    async fn redeem_link(&self, code_hash: TokenHash, now: Moment, token_hash: TokenHash) -> Result<bool> {
        let used =
            self.links.lock().extract_if(|_, link| link.code_hash == code_hash && link.until > now).next();
        self.tokens.lock().extend(used.map(|(player, _)| (token_hash, player)));
        Ok(used.is_some())
    }
}
