//! The events that a crowded table holds back, so that a thousand moves do not cost a million updates.

use std::collections::HashMap;
use std::time::Duration;

use cardroom_games::Moment;
use cardroom_protocol::{Event, SeatNumber};

use crate::ids::ConnectionId;

/// With more seats taken than this, steps are broadcast together.
const MOST_SEATS_TOLD_AT_ONCE: usize = 8;
/// With more than this, an event about one seat goes to that seat alone.
const MOST_SEATS_TOLD_OF: usize = 100;
const MOST_EVENTS_HELD: usize = 64;
const SHORTEST_WAIT: Duration = Duration::from_millis(500);
/// Keeps broadcasts to a small share of the time, however many the viewers.
const WAIT_A_VIEWER: Duration = Duration::from_micros(400);

pub(super) fn is_crowd(seats: usize) -> bool {
    seats > MOST_SEATS_TOLD_AT_ONCE
}

/// The steps since the last broadcast.
pub(super) struct BroadcastThrottle {
    /// The `seq` of that broadcast.
    pub since_seq: u64,
    pub due: Moment,
    events: Vec<Event>,
    for_one_seat: HashMap<SeatNumber, Vec<Event>>,
    /// For those who have had an update meanwhile: its `seq`, and how many of the events it brought them to.
    ahead: HashMap<ConnectionId, (u64, usize)>,
}

impl BroadcastThrottle {
    pub(super) fn open(since_seq: u64, viewers: usize, now: Moment) -> Self {
        let due = now + SHORTEST_WAIT.max(WAIT_A_VIEWER * viewers as u32);
        Self { since_seq, due, events: Vec::new(), for_one_seat: HashMap::new(), ahead: HashMap::new() }
    }

    /// Returns whether the events cannot wait: a new turn or a result is the same moment for everyone.
    pub(super) fn add(&mut self, events: Vec<Event>, seats: usize) -> bool {
        let is_for_all = events.iter().any(|event| event.seat().is_none());
        for event in events {
            match event.seat().filter(|_| seats > MOST_SEATS_TOLD_OF) {
                Some(seat) => self.for_one_seat.entry(seat).or_default().push(event),
                None => self.events.push(event),
            }
        }
        !is_crowd(seats) || self.events.len() > MOST_EVENTS_HELD || is_for_all
    }

    /// The events that this connection has not had. None if it has been sent `seq` itself.
    pub(super) fn unsent(&self, connection: ConnectionId, seq: u64) -> Option<&[Event]> {
        let (sent_seq, sent) = self.ahead.get(&connection).copied().unwrap_or((self.since_seq, 0));
        (sent_seq < seq).then(|| &self.events[sent..])
    }

    pub(super) fn take_own(&mut self, seat: Option<SeatNumber>) -> Vec<Event> {
        seat.and_then(|seat| self.for_one_seat.remove(&seat)).unwrap_or_default()
    }

    pub(super) fn note_sent(&mut self, connection: ConnectionId, seq: u64) {
        self.ahead.insert(connection, (seq, self.events.len()));
    }
}
