//! Keeps a public table's line in the lobby up to date.

use std::mem;
use std::time::Duration;

use cardroom_games::{Moment, Table};
use cardroom_protocol::Listing;
use serde::{Deserialize, Serialize};

use super::Context;
use crate::actor::UNLOAD_AFTER;
use crate::cluster::PeerMessage;
use crate::store::Listed;

/// A table with people at it renews its listing at half this interval, so a crash cannot leave it listed for long.
const LISTED_WHILE_ATTENDED: Duration = Duration::from_secs(60 * 60);
const LISTED_ONCE_DESERTED: Duration = Duration::from_secs(10 * 60);

#[derive(Serialize, Deserialize)]
pub(crate) struct LobbyChanged;

impl PeerMessage for LobbyChanged {
    const TOPIC: &str = "lobby";
}

/// The table's line in the lobby, and how long it stays there.
pub(crate) fn listed(listing: Listing, attended: bool, now: Moment) -> Listed {
    let stay = match (attended, listing.players) {
        (true, _) => LISTED_WHILE_ATTENDED,
        (false, 0) => Duration::ZERO,
        (false, _) => LISTED_ONCE_DESERTED,
    };
    Listed { listing, until: now + stay }
}

pub(super) struct LobbyListing {
    /// What the lobby was last told, but for the rules.
    last: Option<Listing>,
    /// Set while anyone is at the table.
    pub renew_at: Option<Moment>,
    is_in_commit: bool,
}

impl LobbyListing {
    /// When it was last renewed is not known, so that is done again soon.
    pub(super) fn new(cx: &Context) -> Self {
        let renew_at = (!cx.subscribers.is_empty()).then_some(cx.now + UNLOAD_AFTER);
        Self { last: None, renew_at, is_in_commit: false }
    }

    /// For when the rules may have changed.
    pub(super) fn forget_last(&mut self) {
        self.last = None;
    }

    pub(super) fn renew(&mut self, now: Moment) {
        self.renew_at = self.renew_at.and(Some(now));
    }

    pub(super) fn before_commit(&mut self, table: &Table, cx: &mut Context) {
        let attended = !cx.subscribers.is_empty();
        let is_due = self.renew_at.map_or(attended, |at| !attended || at <= cx.now);
        if is_due {
            self.renew_at = attended.then_some(cx.now + LISTED_WHILE_ATTENDED / 2);
        }
        // A look after a reload must write nothing, so that it works while the disk is full.
        if table.is_private() || (cx.batch.commit.is_empty() && !is_due) {
            return;
        }
        let listing = table.listing_without_rules();
        if is_due || self.last.as_ref() != Some(&listing) {
            cx.batch.commit.listed = Some(listed(table.listing(), attended, cx.clock.wall_time()).into());
            (self.last, self.is_in_commit) = (Some(listing), true);
        }
    }

    pub(super) fn after_commit(&mut self, cx: &Context) {
        if mem::take(&mut self.is_in_commit) {
            cx.runtime.connections.lobby_changed();
            cx.runtime.cluster.send_to_all(&LobbyChanged);
        }
    }
}
