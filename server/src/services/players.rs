//! Players, their tokens, and the codes that carry a player to another device.

use std::sync::Arc;
use std::time::Duration;

use cardroom_games::Moment;
use cardroom_protocol::{Code, LinkCode, Name, PlayerId, Refusal};
use rand::RngExt;
use sha2::{Digest, Sha256};
use tokio::time::sleep;

use super::Password;
use crate::clock::Clock;
use crate::random::Random;
use crate::store::{LinkRow, PlayerRow, Players, TokenHash};
use crate::tasks;

const TOKEN_BYTES: usize = 16;
const RENEW_AFTER: Duration = Duration::from_secs(24 * 60 * 60);

/// It has no `Debug`, so that the token cannot reach a log.
#[derive(Clone)]
pub(crate) struct Identity {
    pub player: PlayerId,
    pub name: Name,
    pub token: String,
    /// Made without a `hello`, just so that someone could sit down.
    pub is_guest: bool,
    /// Zero until it is stored.
    pub saved_at: Moment,
}

/// Whether it is written as this server writes tokens.
pub(crate) fn is_token(text: &str) -> bool {
    text.len() == 2 * TOKEN_BYTES && text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
}

fn hash(token: &str) -> TokenHash {
    Sha256::digest(token).into()
}

fn stored(row: PlayerRow, token: String) -> Identity {
    Identity { player: row.id, name: row.name, token, is_guest: false, saved_at: row.saved_at }
}

#[derive(Clone)]
pub(crate) struct PlayerDirectory {
    pub store: Arc<dyn Players>,
    pub clock: Clock,
    pub random: Random,
    /// Of a player who has never played, since they were last saved.
    pub lifetime: Option<Duration>,
    pub password: Option<Password>,
}

impl PlayerDirectory {
    pub(crate) const LINK_LASTS: Duration = Duration::from_secs(5 * 60);

    fn new_token(&self) -> String {
        hex::encode(&self.random.bytes()[..TOKEN_BYTES])
    }

    /// It is not stored until it is saved.
    pub(crate) fn new_guest(&self) -> Identity {
        let player = PlayerId::from_random(self.random.generator().random());
        Identity { player, name: Name::guest(), token: self.new_token(), is_guest: true, saved_at: Moment(0) }
    }

    pub(crate) async fn by_token(&self, token: &str) -> Result<Identity, Refusal> {
        let token = token.trim().to_ascii_lowercase();
        let why = "This server knows no such token. Check it, or take a name to start afresh.";
        let row = self.store.player(hash(&token)).await?.ok_or_else(|| Refusal::new(Code::BadToken, why))?;
        Ok(stored(row, token))
    }

    /// Whether this token gets in without the password.
    pub(crate) async fn admits(&self, token: &str) -> Result<bool, Refusal> {
        let Some(password) = &self.password else { return Ok(true) };
        Ok(self.store.player(password.pass_for(&token.trim().to_ascii_lowercase())).await?.is_some())
    }

    /// If that cannot be stored, the player is only asked for the password again.
    pub(crate) async fn admit(&self, identity: &Identity) {
        if let Some(password) = &self.password
            && self.admits(&identity.token).await == Ok(false)
        {
            let Identity { player: id, name, token, saved_at, .. } = identity.clone();
            let _ = self
                .store
                .save_player(PlayerRow { id, name, token_hash: password.pass_for(&token), saved_at })
                .await;
        }
    }

    pub(crate) async fn save(&self, identity: &mut Identity) -> Result<(), Refusal> {
        let (id, name, saved_at) = (identity.player, identity.name.clone(), self.clock.wall_time());
        self.store.save_player(PlayerRow { id, name, token_hash: hash(&identity.token), saved_at }).await?;
        identity.saved_at = saved_at;
        Ok(())
    }

    /// A store that is failing must not keep a player from looking at their table, so an error is ignored.
    pub(crate) async fn keep_from_expiring(&self, identity: &mut Identity) {
        let age = self.clock.wall_time().since(identity.saved_at);
        if self.lifetime.is_some_and(|lifetime| age >= RENEW_AFTER.min(lifetime / 2)) {
            let _ = self.save(identity).await;
        }
    }

    pub(crate) async fn new_link(&self, player: PlayerId) -> Result<LinkCode, Refusal> {
        let code: LinkCode =
            self.random.letters(LinkCode::LENGTH).parse().expect("a code is letters and digits");
        let until = self.clock.wall_time() + Self::LINK_LASTS;
        let link = LinkRow { player, code_hash: hash(code.as_str()), until };
        self.store.save_link(link).await?;
        tasks::spawn(self.clone().revoke_if_overdue(link));
        Ok(code)
    }

    /// The code's player, with a token of this device's own that is good once the code is redeemed.
    pub(crate) async fn by_link(&self, code: &LinkCode) -> Result<Identity, Refusal> {
        let row = self.store.link_owner(hash(code.as_str()), self.clock.wall_time()).await?;
        Ok(stored(row.ok_or_else(bad_link)?, self.new_token()))
    }

    pub(crate) async fn redeem_link(&self, code: &LinkCode, token: &str) -> Result<(), Refusal> {
        let is_good =
            self.store.redeem_link(hash(code.as_str()), self.clock.wall_time(), hash(token)).await?;
        is_good.then_some(()).ok_or_else(bad_link)
    }

    /// The store ends a code by the wall clock, so setting that back would prolong it. Redeeming it for a token that
    /// nobody is told ends it on time.
    async fn revoke_if_overdue(self, link: LinkRow) {
        sleep(Self::LINK_LASTS + Duration::from_secs(1)).await;
        let now = self.clock.wall_time();
        if now < link.until
            && let Err(error) = self.store.redeem_link(link.code_hash, now, hash(&self.new_token())).await
        {
            tracing::warn!(%error, "could not end a code for another device");
        }
    }
}

fn bad_link() -> Refusal {
    Refusal::new(Code::BadToken, "That code is wrong, used or too old. Ask the other device for a new one.")
}
