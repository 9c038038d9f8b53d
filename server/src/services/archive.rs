//! Searches all that is stored, page after page, so that no one read is long.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use cardroom_games::RecordKind;
use cardroom_protocol::{PlayerId, Refusal, ascii_form, quoted, same_name};
use itertools::Itertools;
use uuid::Uuid;

use super::Result;
use crate::store::{ActorRow, KnownPlayer, RecordRow, Search, Series};

const NUMBERS_A_READ: u64 = 256;
const RECORDS_A_READ: usize = 16;
const NAMESAKES_LISTED: usize = 20;

#[derive(Clone)]
pub(crate) struct Archive(pub Arc<dyn Search>);

/// How far a reading of one player's records has got.
pub(super) struct Cursor {
    pub player: PlayerId,
    pub series: Series,
    pub unread: Range<u64>,
}

impl Archive {
    pub(super) async fn players(&self, is_wanted: impl Fn(&KnownPlayer) -> bool) -> Result<Vec<PlayerId>> {
        let (mut found, mut after) = (Vec::new(), PlayerId(Uuid::nil()));
        loop {
            let page = self.0.players_after(after).await?;
            let Some(last) = page.last() else { return Ok(found) };
            after = last.id;
            found.extend(page.iter().filter(|it| is_wanted(it)).map(|it| it.id));
        }
    }

    /// By id, or by a name that no other stored player has.
    pub(super) async fn identify(&self, typed: &str) -> Result<PlayerId> {
        if let Ok(id) = ascii_form(typed.trim()).parse() {
            return Ok(PlayerId(id));
        }
        let why = match &self.players(|it| same_name(typed, it.name.as_str())).await?[..] {
            &[player] => return Ok(player),
            [] => "is no player's id, or present name".into(),
            all => format!(
                "is the name of {} players. Give the id: {}",
                all.len(),
                all.iter().take(NAMESAKES_LISTED).join(", ")
            ),
        };
        Err(Refusal::bad_value(format!("{} {why}.", quoted(typed))))
    }

    /// The tables and clubs whose snapshots have this text.
    pub(super) async fn snapshots_with(&self, text: &str) -> Result<BTreeSet<ActorRow>> {
        let (mut found, mut after) = (BTreeSet::new(), None);
        loop {
            let page = self.0.search_snapshots(text.into(), after).await?;
            let Some((last, _)) = page.last() else { return Ok(found) };
            after = Some(last.code);
            found.extend(page.into_iter().filter_map(|(place, is_found)| is_found.then_some(place)));
        }
    }

    /// Every table and club that knows of this player.
    pub(super) async fn places_of(&self, player: PlayerId) -> Result<BTreeSet<ActorRow>> {
        // Steps are searched first: one may be folded into a snapshot meanwhile, but never the other way.
        let mut places = BTreeSet::from_iter(self.0.places_of(player).await?);
        places.append(&mut self.snapshots_with(&player.to_string()).await?);
        Ok(places)
    }

    /// One for each series that this place has.
    pub(super) async fn cursors(
        &self,
        player: PlayerId,
        ActorRow { code, is_club }: ActorRow,
    ) -> Result<Vec<Cursor>> {
        let results = [RecordKind::Tournament, RecordKind::Season].map(|kind| Series::Results(code, kind));
        let mut cursors = Vec::new();
        for series in if is_club { results.to_vec() } else { vec![Series::Rounds(code)] } {
            cursors.push(Cursor { player, series, unread: self.0.record_numbers(series).await? });
        }
        Ok(cursors)
    }

    /// The next few records with the player in them. Empty at the end.
    pub(super) async fn read_on(
        &self,
        Cursor { player, series, unread }: &mut Cursor,
    ) -> Result<Vec<RecordRow>> {
        while !unread.is_empty() {
            let end = unread.end.min(unread.start + NUMBERS_A_READ);
            let page = self.0.records_with(*player, *series, unread.start..end, RECORDS_A_READ).await?;
            unread.start = page.last().map_or(end, |last| last.number + 1);
            if !page.is_empty() {
                return Ok(page);
            }
        }
        Ok(Vec::new())
    }
}
