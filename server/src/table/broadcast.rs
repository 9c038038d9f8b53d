//! Turns a table's steps into updates for its viewers.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use cardroom_games::{Change, Moment, Table};
use cardroom_protocol::{Event, PlayerId, SeatNumber, View};

use super::broadcast_throttle::{BroadcastThrottle, is_crowd};
use super::{Context, Viewer};
use crate::ids::ConnectionId;
use crate::outbox::{Delivery, Encoded, EncodedUpdate, Encoding, SharedPart};

/// What `you`, the rules and a proof leave of a frame.
const VIEW_AND_EVENT_BYTES: usize = 56 * 1024;

/// The table as it is now and some events, encoded at most once for each kind of socket.
pub(super) struct Broadcast {
    json: Arc<SharedPart>,
    events: Vec<Event>,
    values: OnceCell<Arc<SharedPart>>,
}

impl Broadcast {
    fn new(table: &Table, follows: u64, events: Vec<Event>) -> Self {
        Self::with_view(table, follows, events, Encoded::json(&table.view()))
    }

    fn with_view(table: &Table, follows: u64, mut events: Vec<Event>, view: Encoded<View>) -> Self {
        let mut json = Encoded::json(&events);
        // When a crowd comes or goes in one step, only what concerns the whole table fits a frame.
        if json.json_bytes() + view.json_bytes() > VIEW_AND_EVENT_BYTES {
            events.retain(|event| event.seat().is_none());
            json = Encoded::json(&events);
        }
        let json =
            Arc::new(SharedPart { table: table.code(), seq: table.seq(), follows, events: json, view });
        Self { json, events, values: OnceCell::new() }
    }

    /// `reason` is that of some player's autopilot, and is shown only to them.
    fn update(
        &self,
        table: &Table,
        now: Moment,
        viewer: &Viewer,
        reason: Option<&(PlayerId, String)>,
    ) -> EncodedUpdate {
        let shared = match viewer.encoding {
            Encoding::Json => &self.json,
            Encoding::Text => self.values.get_or_init(|| {
                let (events, view) =
                    (Encoded::Value(self.events.clone().into()), Encoded::Value(table.view().into()));
                Arc::new(SharedPart { events, view, ..*self.json })
            }),
        };
        let mut you = table.you(viewer.player);
        you.reason = reason.filter(|(player, _)| *player == viewer.player).map(|(_, reason)| reason.clone());
        EncodedUpdate {
            shared: shared.clone(),
            time_left_ms: table.time_left(you.seat, now).map(|left| left.as_millis() as u64),
            you: Encoded::new(viewer.encoding, you),
            skipped: false,
            about: None,
            observation: viewer
                .observes
                .then(|| table.observation(viewer.player).ok())
                .flatten()
                .map(Arc::new),
            decision: None,
        }
    }
}

#[derive(Default)]
pub(super) struct Broadcaster {
    /// Present while a crowded table holds steps back.
    throttle: Option<Box<BroadcastThrottle>>,
}

impl Broadcaster {
    /// When to `flush`.
    pub(super) fn due(&self) -> Option<Moment> {
        self.throttle.as_ref().map(|throttle| throttle.due)
    }

    pub(super) fn sent_seq(&self, table: &Table) -> u64 {
        self.throttle.as_ref().map_or(table.seq(), |throttle| throttle.since_seq)
    }

    /// What happened before a connection came is no news to it.
    pub(super) fn skip_held_events(&mut self, connection: ConnectionId) {
        self.throttle.iter_mut().for_each(|throttle| throttle.note_sent(connection, throttle.since_seq));
    }

    /// Publishes any change, and returns the update that takes the place of the mover's broadcast.
    pub(super) fn reply(
        &mut self,
        table: &Table,
        cx: &mut Context,
        change: Option<Change>,
        from: ConnectionId,
        mover: &Viewer,
    ) -> EncodedUpdate {
        let published = change.and_then(|change| self.publish(table, cx, change, Some((from, mover))));
        published.unwrap_or_else(|| self.catch_up(table, from, mover)).update(table, cx.now, mover, None)
    }

    /// Returns what the mover is to be shown.
    pub(super) fn publish(
        &mut self,
        table: &Table,
        cx: &mut Context,
        Change { seq, events, reason, .. }: Change,
        mover: Option<(ConnectionId, &Viewer)>,
    ) -> Option<Broadcast> {
        if self.throttle.is_none() && !is_crowd(table.size()) {
            let broadcast = Broadcast::new(table, seq - 1, events);
            for (to, viewer) in
                cx.subscribers.iter().filter(|(to, _)| mover.is_none_or(|(id, _)| id != to.id))
            {
                cx.batch.hold(to, Delivery::Update(broadcast.update(table, cx.now, viewer, reason.as_ref())));
            }
            return Some(broadcast);
        }
        // Whoever moved is told at once, and the rest when the throttle is due.
        let open = || Box::new(BroadcastThrottle::open(seq - 1, cx.subscribers.iter().len(), cx.now));
        let is_urgent = self.throttle.get_or_insert_with(open).add(events, table.size());
        let for_mover = mover.map(|(id, viewer)| self.catch_up(table, id, viewer));
        if let Some((on_autopilot, _)) = reason {
            for (to, viewer) in cx.subscribers.iter().filter(|(_, viewer)| viewer.player == on_autopilot) {
                let update =
                    self.catch_up(table, to.id, viewer).update(table, cx.now, viewer, reason.as_ref());
                cx.batch.hold(to, Delivery::Update(update));
            }
        }
        if is_urgent {
            self.flush(table, cx);
        }
        for_mover
    }

    /// The table as it is now, with all that this connection has yet to be sent.
    fn catch_up(&mut self, table: &Table, connection: ConnectionId, viewer: &Viewer) -> Broadcast {
        let mut events = Vec::new();
        if let Some(throttle) = &mut self.throttle {
            events = throttle.take_own(seat_of(table, viewer));
            events.extend_from_slice(throttle.unsent(connection, table.seq()).unwrap_or_default());
            throttle.note_sent(connection, table.seq());
        }
        Broadcast::new(table, self.sent_seq(table), events)
    }

    /// Sends whatever the throttle holds.
    pub(super) fn flush(&mut self, table: &Table, cx: &mut Context) {
        let Some(mut throttle) = self.throttle.take() else { return };
        let (view, mut by_events_unsent) = (Encoded::json(&table.view()), BTreeMap::new());
        let follows = throttle.since_seq;
        let broadcast_of = |events| Broadcast::with_view(table, follows, events, view.clone());
        for (to, viewer) in cx.subscribers.iter() {
            let own = throttle.take_own(seat_of(table, viewer));
            let Some(events) = throttle.unsent(to.id, table.seq()) else { continue };
            let broadcast = if own.is_empty() {
                by_events_unsent.entry(events.len()).or_insert_with(|| broadcast_of(events.to_vec()))
            } else {
                &broadcast_of([&own, events].concat())
            };
            cx.batch.hold(to, Delivery::Update(broadcast.update(table, cx.now, viewer, None)));
        }
    }

    pub(super) fn send_to_all(&mut self, table: &Table, cx: &mut Context, events: Vec<Event>, skipped: bool) {
        let everyone: Vec<_> = cx.subscribers.iter().map(|(to, _)| to.id).collect();
        self.send_to(table, cx, &everyone, events, skipped);
    }

    /// For connections that may have missed an update.
    pub(super) fn refresh(&mut self, table: &Table, cx: &mut Context, connections: &[ConnectionId]) {
        self.send_to(table, cx, connections, Vec::new(), true);
    }

    fn send_to(
        &mut self,
        table: &Table,
        cx: &mut Context,
        connections: &[ConnectionId],
        events: Vec<Event>,
        skipped: bool,
    ) {
        self.flush(table, cx);
        let broadcast = Broadcast::new(table, table.seq() - u64::from(!events.is_empty()), events);
        for (to, viewer) in connections.iter().filter_map(|&connection| cx.subscribers.get(connection)) {
            cx.batch.hold(
                to,
                Delivery::Update(EncodedUpdate { skipped, ..broadcast.update(table, cx.now, viewer, None) }),
            );
        }
    }
}

fn seat_of(table: &Table, viewer: &Viewer) -> Option<SeatNumber> {
    table.seat_of(viewer.player).map(|seat| seat.seat)
}
