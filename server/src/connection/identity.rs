//! Who is on a connection: a guest, a named player, or one who has come back with a token.

use std::time::Duration;

use cardroom_games::Moment;
use cardroom_protocol::{Code, Frame, LinkCode, Name, PlayerId, Refusal, VERSION, Welcome};
use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::commands::refuse_longer;
use super::{Connection, Failure};
use crate::clock::{entropy, wall_time};
use crate::config::Limited;
use crate::door::Penalty;
use crate::http::web_client_id;
use crate::store::{PlayerRow, TokenHash};
use crate::tables::{Answer, Ask};

const TOKEN_BYTES: usize = 16;
const TABLES_IN_WELCOME: usize = 100;
const RENEW_AFTER: Duration = Duration::from_secs(24 * 60 * 60);

/// It has no `Debug`, so that the token cannot reach a log.
#[derive(Clone)]
pub(super) struct Identity {
    pub player: PlayerId,
    pub name: Name,
    token: String,
    /// Made without a `hello`, just so that someone could sit down.
    is_guest: bool,
    /// Zero until it is stored.
    saved_at: Moment,
}

impl Identity {
    fn new(name: Name, is_guest: bool) -> Self {
        Self {
            player: PlayerId(Uuid::new_v4()),
            name,
            token: Self::new_token(),
            is_guest,
            saved_at: Moment(0),
        }
    }

    pub(super) fn stored(row: PlayerRow, token: String) -> Self {
        Self { player: row.id, name: row.name, token, is_guest: false, saved_at: row.saved_at }
    }

    pub(super) fn new_token() -> String {
        hex::encode(&entropy()[..TOKEN_BYTES])
    }

    fn row(&self) -> PlayerRow {
        PlayerRow {
            id: self.player,
            name: self.name.clone(),
            token_hash: hash(&self.token),
            saved_at: wall_time(),
        }
    }
}

/// Whether it is written as this server writes tokens.
pub(crate) fn is_token(text: &str) -> bool {
    text.len() == 2 * TOKEN_BYTES && text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
}

pub(super) fn hash(token: &str) -> TokenHash {
    Sha256::digest(token).into()
}

impl Connection {
    /// The player on this connection, who is stored as a guest if they have not said hello.
    pub(super) async fn player(&mut self) -> Result<Identity, Failure> {
        if let Some(mut identity) = self.identity.clone() {
            self.keep_from_expiring(&mut identity).await;
            return Ok(self.identity.insert(identity).clone());
        }
        self.allowance.take(Limited::NewPlayers)?;
        let mut guest = Identity::new(Name::guest(), true);
        self.save(&mut guest).await?;
        self.identity = Some(guest.clone());
        if self.socket.is_text() {
            self.socket.send(welcome(guest.clone(), Vec::new()), None).await?;
        }
        Ok(guest)
    }

    pub(super) async fn hello(
        &mut self,
        name: Option<String>,
        token: Option<String>,
        code: Option<LinkCode>,
    ) -> Result<Answer, Failure> {
        let name = name.map(|name| self.read_name(&name)).transpose()?;
        let known = match (token, &code) {
            (Some(_), Some(_)) => {
                return Err(Refusal::bad_message("hello takes either a token or a code.").into());
            }
            (Some(token), None) => Some(self.owner_of(token).await?),
            (None, Some(code)) => Some(self.owner_of_code(code).await?),
            (None, None) => {
                self.refresh_name().await;
                self.identity.clone()
            }
        };
        let new_name = name.clone().filter(|name| known.as_ref().is_none_or(|known| known.name != *name));
        self.check_hello(known.as_ref().map(|known| known.player), new_name.as_ref())?;
        let is_returning = known.is_some();
        let is_changed = known.is_none() || new_name.is_some();
        let mut identity = known.unwrap_or_else(|| Identity::new(Name::guest(), false));
        identity.is_guest = false;
        let tables =
            self.hall.store.tables_of(identity.player, TABLES_IN_WELCOME).await.map_err(Refusal::from)?;
        let is_same_player = self.identity.as_ref().is_some_and(|known| known.player == identity.player);
        if let Some(name) = name.filter(|_| is_same_player && self.table.is_some()) {
            match self.ask_table(Ask::Rename(name)).await {
                // A table that cannot answer takes the name when the player next enters it.
                Err(Failure::Refused(refusal)) if refusal.code != Code::NotAllowed => {}
                renamed => drop(renamed?),
            }
        }
        if let Some(code) = &code {
            self.redeem(code, hash(&identity.token)).await?;
        }
        if is_changed {
            let mut renamed =
                Identity { name: new_name.unwrap_or(identity.name.clone()), ..identity.clone() };
            match self.save(&mut renamed).await {
                Ok(()) => identity = renamed,
                // The code is spent, so the device must get its token. The welcome shows the name that stands.
                Err(_) if code.is_some() => {}
                Err(refusal) => return Err(refusal.into()),
            }
        }
        self.keep_from_expiring(&mut identity).await;

        let previous = self.identity.replace(identity.clone());
        let frame = welcome(identity.clone(), tables);
        if let (Some(previous), Some(address)) = (previous.filter(|_| !is_same_player), self.table.clone()) {
            // A guest's seat was a stand-in for the one that the token holds.
            if previous.is_guest && self.socket.is_text() {
                self.ask_or_let_be(Ask::Leave).await?;
            }
            self.detach().await;
            if self.socket.is_text() {
                self.socket.send(frame, None).await?;
                return self.sit_or_watch(address.table).await;
            }
        }
        // A person who comes back is shown their tables. A program asks for them.
        if self.socket.is_text()
            && is_returning
            && !is_same_player
            && let Ok(list) = self.your_tables(0, false).await
            && !list.tables.is_empty()
        {
            self.socket.send(frame, None).await?;
            return Ok(Frame::YourTables(list).into());
        }
        Ok(frame.into())
    }

    /// A name that no server would take for its length is told this server's limit.
    fn read_name(&self, typed: &str) -> Result<Name, Refusal> {
        let too_long = || refuse_longer("A name", typed.trim(), self.hall.settings.limits.name_length).err();
        typed.parse().map_err(|refusal| too_long().unwrap_or(refusal))
    }

    /// `player` is None for someone new.
    fn check_hello(&mut self, player: Option<PlayerId>, new_name: Option<&Name>) -> Result<(), Refusal> {
        let sanctions = &self.hall.door.sanctions;
        sanctions.check(Penalty::Ban, player, self.address)?;
        if let Some(name) = new_name {
            refuse_longer("A name", name.as_str(), self.hall.settings.limits.name_length)?;
        }
        match (player, new_name) {
            (None, _) => self.allowance.take(Limited::NewPlayers),
            (Some(_), None) => Ok(()),
            (Some(_), Some(_)) => {
                // A name could say what its owner may not.
                sanctions.check(Penalty::Mute, player, self.address)?;
                self.allowance.take_as(player, Limited::Renames)
            }
        }
    }

    /// Another connection may have renamed the player. If each kept its own name, taking turns would rename a seat
    /// without limit.
    pub(super) async fn refresh_name(&mut self) {
        if let Some(identity) = &mut self.identity
            && let Ok(Some(row)) = self.hall.store.player(hash(&identity.token)).await
        {
            identity.name = row.name;
        }
    }

    async fn owner_of(&mut self, token: String) -> Result<Identity, Refusal> {
        let token = token.trim().to_ascii_lowercase();
        let unknown = || {
            Refusal::new(
                Code::BadToken,
                "This server knows no such token. Check it, or take a name to start afresh.",
            )
        };
        let row = self.hall.store.player(hash(&token)).await?.ok_or_else(unknown)?;
        Ok(Identity::stored(row, token))
    }

    async fn save(&mut self, identity: &mut Identity) -> Result<(), Refusal> {
        let row = identity.row();
        let saved_at = row.saved_at;
        self.hall.store.save_player(row).await?;
        identity.saved_at = saved_at;
        Ok(())
    }

    /// A store that is failing must not keep a player from looking at their table, so an error is let be.
    async fn keep_from_expiring(&mut self, identity: &mut Identity) {
        let renew_after = self.hall.settings.retention.unplayed.map(|lifetime| RENEW_AFTER.min(lifetime / 2));
        if renew_after.is_some_and(|after| wall_time().since(identity.saved_at) >= after) {
            let _ = self.save(identity).await;
        }
    }
}

fn welcome(
    Identity { player, name, token, .. }: Identity,
    tables: Vec<cardroom_protocol::TableCode>,
) -> Frame {
    Frame::Welcome(Welcome {
        player,
        name,
        token,
        protocol: VERSION,
        web_client: web_client_id().into(),
        tables,
    })
}
