//! Shows a club to its members: a page of bounded size, at a rate that falls as the club grows.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use cardroom_games::{Club, ClubChange, Moment, Urgency};
use cardroom_protocol::{ClubView, PlayerId, Refusal};

use super::Context;
use crate::ids::ConnectionId;
use crate::outbox::{ClubUpdate, Delivery, Encoded};

pub(crate) const PAGE: usize = 50;
/// What `you` leaves of a frame's 64 KiB.
const PAGE_BYTES: usize = 54 * 1024;
const SHORTEST_WAIT: Duration = Duration::from_millis(250);
/// For news such as an arrival or a score. So a club sends at most 100 frames a second, however large it is.
const WAIT_A_MEMBER: Duration = Duration::from_millis(10);
/// For news such as a new stage, so that even an organiser cannot flood the club.
const URGENT_WAIT_A_MEMBER: Duration = Duration::from_micros(200);

/// Makes a page of 50 rows, or of fewer if their names are so long that those would not fit a frame.
pub(crate) fn largest_page<T>(page: impl Fn(usize) -> T, bytes: impl Fn(&T) -> usize) -> T {
    let sizes = std::iter::successors(Some(PAGE), |&rows| (rows > 1).then_some(rows * 3 / 4));
    sizes.map(&page).find(|it| bytes(it) <= PAGE_BYTES).unwrap_or_else(|| page(1))
}

#[derive(Default)]
pub(super) struct Broadcaster {
    /// Of the club as it is now.
    first_page: Option<Arc<Encoded<ClubView>>>,
    urgency: Urgency,
    last_sent_at: Moment,
    /// Those who are to be shown the club in this batch, whether or not the rest are.
    concerned: BTreeSet<PlayerId>,
    /// Those who have been shown it as it is now.
    up_to_date: BTreeSet<ConnectionId>,
}

impl Broadcaster {
    pub(super) fn note(&mut self, change: &ClubChange) {
        if change.urgency > Urgency::Never {
            self.note_news(change.urgency);
        }
        self.concerned.extend(&change.concerns);
    }

    pub(super) fn note_news(&mut self, urgency: Urgency) {
        (self.first_page, self.urgency) = (None, self.urgency.max(urgency));
        self.up_to_date.clear();
    }

    /// When everyone is next to be shown the club.
    pub(super) fn due(&self, club: &Club, cx: &Context) -> Option<Moment> {
        let members = cx.subscribers.iter().len() as u32;
        match self.urgency {
            Urgency::Never => None,
            // A stage's first frame has its tables, which take only a moment.
            _ if club.is_opening() => None,
            Urgency::Soon => Some(self.last_sent_at + SHORTEST_WAIT.max(WAIT_A_MEMBER * members)),
            Urgency::Now => Some(self.last_sent_at + URGENT_WAIT_A_MEMBER * members),
        }
    }

    pub(super) fn update(
        &mut self,
        club: &Club,
        cx: &Context,
        player: PlayerId,
        after: usize,
    ) -> Result<ClubUpdate, Refusal> {
        let you = club.you(player, cx.clock.wall_time())?;
        let page = || {
            Arc::new(largest_page(|rows| Encoded::json(&club.view(after..after + rows)), Encoded::json_bytes))
        };
        Ok(ClubUpdate {
            view: if after == 0 { self.first_page.get_or_insert_with(page).clone() } else { page() },
            you: Encoded::json(&you),
            club: cx.id,
            seq: club.seq(),
            destination: you.table.zip(you.table_since),
            is_first_page: after == 0,
            is_opening: club.is_opening(),
            time_left_ms: club.deadline().map(|ends| ends.since(cx.now).as_millis() as u64),
            recovery: None,
        })
    }

    /// The answer to a request, which takes the place of that connection's broadcast.
    pub(super) fn reply(
        &mut self,
        club: &Club,
        cx: &Context,
        to: ConnectionId,
        player: PlayerId,
    ) -> Result<ClubUpdate, Refusal> {
        self.up_to_date.insert(to);
        self.update(club, cx, player, 0)
    }

    /// Sends what is due.
    pub(super) fn flush(&mut self, club: &Club, cx: &mut Context) {
        let is_due = self.due(club, cx).is_some_and(|due| due <= cx.now);
        let concerned = std::mem::take(&mut self.concerned);
        if is_due {
            (self.urgency, self.last_sent_at) = (Urgency::Never, cx.now);
        } else if concerned.is_empty() {
            return;
        }
        let wanted = cx.subscribers.iter().filter(|(_, it)| is_due || concerned.contains(&it.player));
        let connections =
            Vec::from_iter(wanted.map(|(to, _)| to.id).filter(|id| !self.up_to_date.contains(id)));
        self.send_to(club, cx, &connections);
    }

    pub(super) fn send_to(&mut self, club: &Club, cx: &mut Context, connections: &[ConnectionId]) {
        for (to, attendee) in connections.iter().filter_map(|&id| cx.subscribers.get(id)) {
            if let Ok(update) = self.reply(club, cx, to.id, attendee.player) {
                cx.batch.hold(to, Delivery::Club(Box::new(update)));
            }
        }
    }
}
