//! Deletes a player. Their tokens go first and their row last, so one with no token is a deletion to be finished.

use std::collections::BTreeSet;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use cardroom_games::anonymise;
use cardroom_protocol::{Code, PlayerId, Refusal};
use futures_util::future::try_join_all;
use tokio::sync::Mutex;
use tokio::task::JoinHandle;
use tokio::time::sleep;

use super::sanctions::PlayerForgotten;
use super::{Archive, Result, SanctionService};
use crate::club::{ClubRegistry, ClubRequest};
use crate::store::{ActorRow, Erasure, Health, RecordRow, Series};
use crate::table::{TableRegistry, TableRequest};
use crate::tasks;

const ANSWER_WITHIN: Duration = Duration::from_secs(10);
const FIRST_RESUME_AFTER: Duration = Duration::from_secs(30);
const RESUME_EVERY: Duration = Duration::from_secs(60 * 60);

pub(crate) struct Eraser {
    pub archive: Archive,
    pub store: Arc<dyn Erasure>,
    pub health: Arc<dyn Health>,
    pub tables: TableRegistry,
    pub clubs: ClubRegistry,
    pub sanctions: Arc<SanctionService>,
    /// Each deletion reads much of the store, so they take turns.
    pub turn: Mutex<()>,
    /// Players whose deletion is waiting for its turn to be repeated.
    pub to_repeat: parking_lot::Mutex<BTreeSet<PlayerId>>,
}

impl Eraser {
    /// Once this returns, the player cannot come back, and the rest goes on whether or not it is awaited. The task
    /// returns whether the store's free space has been overwritten too.
    pub(crate) async fn begin(self: &Arc<Self>, player: PlayerId) -> Result<JoinHandle<Result<bool>>> {
        self.store.revoke_tokens(player).await?;
        self.sanctions.disconnect_everywhere(PlayerForgotten(player));
        let this = self.clone();
        Ok(tasks::spawn(async move { this.finish(player).await }))
    }

    /// For when another of their connections has stopped: its last command may have stored them again.
    pub(crate) async fn repeat(self: &Arc<Self>, player: PlayerId) {
        // The store logs its own faults, and the deletion takes the tokens too.
        let _ = self.store.revoke_tokens(player).await;
        if self.to_repeat.lock().insert(player) {
            let this = self.clone();
            tasks::spawn(async move { this.finish(player).await });
        }
    }

    /// Finishes those that a fault or a restart cut short.
    pub(crate) async fn resume(&self) -> Infallible {
        sleep(FIRST_RESUME_AFTER).await;
        loop {
            // The store logs its own faults.
            for player in self.archive.players(|it| !it.has_token).await.unwrap_or_default() {
                let _ = self.finish(player).await;
            }
            sleep(RESUME_EVERY).await;
        }
    }

    async fn finish(&self, player: PlayerId) -> Result<bool> {
        let _turn = self.turn.lock().await;
        self.to_repeat.lock().remove(&player);
        let erased = self.erase(player).await;
        erased.inspect_err(|why| tracing::warn!(%player, %why, "a player is not wholly deleted yet"))?;
        tracing::info!(%player, "a player was deleted");
        let compacted = self.health.compact().await;
        if compacted == Ok(false) {
            tracing::warn!(
                "the store is too large to compact now, so its free space holds deleted data until the next start"
            );
        }
        Ok(compacted.inspect_err(|why| tracing::warn!(%why, "could not compact the store")) == Ok(true))
    }

    async fn erase(&self, player: PlayerId) -> Result<()> {
        // A club can open a table under the old name until it has been told, so the search is made again.
        let mut told = BTreeSet::new();
        loop {
            let places = &self.archive.places_of(player).await? - &told;
            if places.is_empty() {
                break;
            }
            // Clubs come first, or one could give a table the name again.
            for &place in places.iter().rev() {
                self.tell(place, player).await?;
            }
            told.extend(places);
        }
        for &place in &told {
            self.rewrite_records(place, player).await?;
        }
        self.store.delete_player(player, told.iter().map(|place| place.code).collect()).await?;
        Ok(self.sanctions.reload_everywhere().await?)
    }

    async fn tell(&self, ActorRow { code, is_club }: ActorRow, player: PlayerId) -> Result<()> {
        let told = match is_club {
            true => self.clubs.call(code, |done| ClubRequest::Forget(player, done), ANSWER_WITHIN).await,
            false => self.tables.call(code, |done| TableRequest::Forget(player, done), ANSWER_WITHIN).await,
        };
        // It may have expired meanwhile.
        told.or_else(|refusal| if refusal.code == Code::NoTable { Ok(()) } else { Err(refusal) })
    }

    async fn rewrite_records(&self, place: ActorRow, player: PlayerId) -> Result<()> {
        for mut cursor in self.archive.cursors(player, place).await? {
            while let page = self.archive.read_on(&mut cursor).await?
                && let Some(first) = page.first().map(|row| row.number)
            {
                let rewritten =
                    try_join_all(page.into_iter().map(|row| self.rewrite(cursor.series, row, player)));
                // Another node has changed one since it was read.
                if rewritten.await?.contains(&false) {
                    cursor.unread.start = first;
                }
            }
        }
        Ok(())
    }

    async fn rewrite(&self, series: Series, old: RecordRow, player: PlayerId) -> Result<bool> {
        let nameless = tasks::spawn_blocking(move || {
            let Some(record) = anonymise(&old.record, player)? else { return Ok(None) };
            let brief = old
                .brief
                .map(|brief| anonymise(&brief, player).map(|new| new.unwrap_or(brief)))
                .transpose()?;
            Ok(Some((old.record, RecordRow { number: old.number, record, brief })))
        });
        match nameless.await.expect("reading a record does not panic").map_err(unreadable)? {
            Some((old, new)) => Ok(self.store.rewrite_record(series, old, new).await?),
            None => Ok(true),
        }
    }
}

pub(super) fn unreadable(why: cardroom_games::UnreadableData) -> Refusal {
    Refusal::new(Code::Unavailable, format!("A stored record cannot be read: {why}."))
}
