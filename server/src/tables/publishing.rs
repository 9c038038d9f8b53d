//! Takes a table's steps, and turns each into updates for its audience.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use cardroom_games::{Change, Context, Input, Observation};
use cardroom_protocol::{Departure, Event, PlayerId, Refusal};
use serde::Serialize;

use super::audience::Member;
use super::gazette::{self, Gazette};
use super::letters::Desk;
use super::shown::Public;
use super::{Own, Shown};
use crate::clock::{entropy, wall_time};
use crate::connection::{ConnectionId, Delivery};

/// What `you`, the rules and a proof leave of a frame.
const VIEW_AND_EVENT_BYTES: usize = 56 * 1024;

impl Desk<'_> {
    pub(super) fn decide(&mut self, input: Input) -> Result<Option<Change>, Refusal> {
        self.decide_from(None, input)
    }

    /// `origin` is kept with the seat of a player who joins.
    pub(super) fn decide_from(
        &mut self,
        origin: Option<u16>,
        input: Input,
    ) -> Result<Option<Change>, Refusal> {
        self.table.decide_in(Context { now: self.now, wall_time: wall_time(), origin }, input, &mut entropy)
    }

    /// For the inputs that are never refused, and that nobody is waiting to hear about.
    pub(super) fn step(&mut self, input: Input) {
        if let Ok(Some(change)) = self.decide(input) {
            self.publish(change, None);
        }
    }

    /// Takes the first step after a load, and brings up to date anyone who was last shown `shown_seq`.
    pub(super) fn resume(&mut self, attendance: Input, shown_seq: Option<u64>) {
        let skipped = Some(self.table.seq()) != shown_seq;
        let mut change = self.decide(attendance).expect("attendance is never refused");
        if let Some(change) = &mut change {
            self.batch.add(change);
        }
        // A running clock has started afresh, which is news even if nothing else is.
        if skipped || change.is_some() || self.table.deadline().is_some() {
            let public = self.public(&change.unwrap_or_default().events, self.view());
            self.broadcast(&public, None, None, skipped);
        }
    }

    pub(super) fn show_clocks(&mut self) {
        if self.table.deadline().is_some() {
            self.broadcast_gazette();
            self.broadcast(&self.public(&[], self.view()), None, None, false);
        }
    }

    /// Watchers come and go without a step, and only the table's creator is shown them.
    pub(super) fn show_watchers(&mut self) {
        for (_, member) in self.connections_of(self.table.creator()) {
            self.batch.hold(&member.recipient, Delivery::Watchers(Box::new(self.table.watchers())));
        }
    }

    /// For connections that may have missed an update.
    pub(super) fn refresh(&mut self, connections: &[ConnectionId]) {
        self.broadcast_gazette();
        let public = self.public(&[], self.view());
        for member in connections.iter().filter_map(|&connection| self.audience.get(connection)) {
            let shown = Shown { skipped: true, ..self.show(&public, member, None) };
            self.batch.hold(&member.recipient, Delivery::Update(shown));
        }
    }

    /// The mover's update, which takes the place of their broadcast.
    pub(super) fn show_to_mover(
        &mut self,
        change: Option<Change>,
        from: ConnectionId,
        mover: &Member,
    ) -> Shown {
        let public = match change {
            Some(change) => self.publish(change, Some(from)).expect("a mover is shown their step"),
            None => self.catch_up(from),
        };
        self.show(&public, mover, None)
    }

    /// Returns what the mover is to be shown.
    pub(super) fn publish(&mut self, mut change: Change, mover: Option<ConnectionId>) -> Option<Arc<Public>> {
        self.batch.add(&mut change);
        if change.kicked.is_some() {
            self.send_away(change.kicked, Departure::Kicked);
        }
        if self.gazette.is_some() || gazette::is_crowd(self.table.size()) {
            return self.publish_to_crowd(change, mover);
        }
        let public = self.public(&change.events, self.view());
        self.broadcast(&public, mover, change.reason.as_ref(), false);
        Some(public)
    }

    /// Whoever moved is told at once, and the rest when the gazette is due.
    fn publish_to_crowd(&mut self, change: Change, mover: Option<ConnectionId>) -> Option<Arc<Public>> {
        let open = || Box::new(Gazette::open(change.seq - 1, self.audience.members().len(), self.now));
        let is_urgent = self.gazette.get_or_insert_with(open).add(&change.events, self.table.size());
        let for_mover = mover.map(|mover| self.catch_up(mover));
        let (flown, reason) = change.reason.unzip();
        for (connection, member) in self.connections_of(flown) {
            let public = self.catch_up(connection);
            let shown = self.show(&public, &member, reason.clone());
            self.batch.hold(&member.recipient, Delivery::Update(shown));
        }
        if is_urgent {
            self.broadcast_gazette();
        }
        for_mover
    }

    /// The table as it is now, with all that this connection has yet to hear.
    fn catch_up(&mut self, connection: ConnectionId) -> Arc<Public> {
        let (seq, mut events) = (self.table.seq(), Vec::new());
        if let Some(gazette) = self.gazette {
            let seat = self.audience.get(connection).and_then(|member| self.table.seat_of(member.player));
            events = gazette.take_own(seat.map(|seat| seat.seat));
            events.extend_from_slice(gazette.unheard(connection, seq).unwrap_or_default());
            gazette.note_shown(connection, seq);
        }
        self.public(&events, self.view())
    }

    pub(super) fn broadcast_gazette(&mut self) {
        let Some(mut gazette) = self.gazette.take() else { return };
        let (view, mut by_events_unheard) = (self.view(), BTreeMap::new());
        for (connection, member) in self.audience.members() {
            let own = gazette.take_own(self.table.seat_of(member.player).map(|seat| seat.seat));
            let Some(events) = gazette.unheard(connection, self.table.seq()) else { continue };
            let public = if own.is_empty() {
                by_events_unheard.entry(events.len()).or_insert_with(|| self.public(events, view.clone()))
            } else {
                &self.public(&[&own, events].concat(), view.clone())
            };
            self.batch.hold(&member.recipient, Delivery::Update(self.show(public, member, None)));
        }
    }

    fn connections_of(&self, player: Option<PlayerId>) -> Vec<(ConnectionId, Member)> {
        let own = |player| self.audience.members().filter(move |(_, member)| member.player == player);
        player.into_iter().flat_map(own).map(|(connection, member)| (connection, member.clone())).collect()
    }

    fn broadcast(
        &mut self,
        public: &Arc<Public>,
        except: Option<ConnectionId>,
        reason: Option<&(PlayerId, String)>,
        skipped: bool,
    ) {
        for (_, member) in self.audience.members().filter(|&(connection, _)| Some(connection) != except) {
            let own = reason.filter(|(player, _)| *player == member.player).map(|(_, reason)| reason.clone());
            let shown = Shown { skipped, ..self.show(public, member, own) };
            self.batch.hold(&member.recipient, Delivery::Update(shown));
        }
    }

    fn view(&self) -> Box<str> {
        to_json(&self.table.view())
    }

    fn public(&self, events: &[Event], view: Box<str>) -> Arc<Public> {
        let events = fitted(events, VIEW_AND_EVENT_BYTES.saturating_sub(view.len()));
        Arc::new(Public { table: self.table.code(), seq: self.table.seq(), events, view })
    }

    /// `reason` is that of the member's autopilot.
    fn show(&self, public: &Arc<Public>, member: &Member, reason: Option<String>) -> Shown {
        let mut you = self.table.you(member.player);
        you.reason = reason;
        Shown {
            public: public.clone(),
            you: Own(to_json(&you)),
            time_left_ms: self.table.time_left(you.seat, self.now).map(|left| left.as_millis() as u64),
            skipped: false,
            about: None,
            puzzle: self.puzzle_for(member).map(Arc::new),
            solved: None,
        }
    }

    pub(super) fn puzzle_for(&self, member: &Member) -> Option<Observation> {
        member.wants_puzzles.then(|| self.table.observation(member.player).ok())?
    }
}

/// When a crowd comes or goes in one step, only what concerns the whole table fits a frame.
fn fitted(events: &[Event], most_bytes: usize) -> Box<str> {
    let all = to_json(&events);
    if all.len() <= most_bytes {
        return all;
    }
    to_json(&events.iter().filter(|event| event.seat().is_none()).collect::<Vec<_>>())
}

/// With one allocation, where a growing string would take five.
fn to_json(value: &impl Serialize) -> Box<str> {
    thread_local!(static JSON: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) });
    JSON.with_borrow_mut(|json| {
        json.clear();
        serde_json::to_writer(&mut *json, value).expect("an update serialises");
        str::from_utf8(json).expect("JSON is UTF-8").into()
    })
}
