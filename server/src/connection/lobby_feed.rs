//! The page of the lobby that a connection follows.

use cardroom_protocol::{Refusal, TableCode, Tables};

use crate::outbox::ConnectionHandle;
use crate::services::Lobby;

/// Where the page starts, and the page as last sent.
#[derive(Default)]
pub(super) struct LobbyFeed(Option<Box<(Option<TableCode>, Tables)>>);

impl LobbyFeed {
    pub(super) async fn list(
        &mut self,
        lobby: &Lobby,
        handle: &ConnectionHandle,
        after: Option<TableCode>,
        follow: bool,
    ) -> Result<Tables, Refusal> {
        // Following starts before the read, so that no change falls between the two.
        handle.follow_lobby(follow || self.0.is_some());
        let page = lobby.page(after).await?;
        handle.follow_lobby(follow);
        self.0 = follow.then(|| Box::new((after, page.clone())));
        Ok(page)
    }

    /// None if it has not changed.
    pub(super) async fn next_page(&mut self, lobby: &Lobby) -> Option<Tables> {
        let (after, sent) = self.0.as_deref_mut()?;
        *sent = lobby.page(*after).await.ok().filter(|page| page != sent)?;
        Some(sent.clone())
    }

    pub(super) fn stop(&mut self, handle: &ConnectionHandle) {
        self.0 = None;
        handle.follow_lobby(false);
    }
}
