//! What the server knows about an input, and the table cannot: the time, and where a player connects from.

use super::{Account, Table};
use crate::Moment;

#[derive(Clone, Copy)]
pub struct Context {
    /// By a clock that never jumps. Deadlines are set by it.
    pub now: Moment,
    /// By the system's clock, which may. History is stamped with it.
    pub wall_time: Moment,
    /// A tag for the network of a player who joins. It is stored with their seat, and goes when they do.
    pub origin: Option<u16>,
}

impl Context {
    pub fn at(now: Moment) -> Self {
        Self { now, wall_time: now, origin: None }
    }
}

impl Account {
    /// The [`Context::origin`] with which its player took their seat.
    pub fn origin(&self) -> Option<u16> {
        self.origin
    }
}

impl Table {
    /// The latest `now` that is part of the stored state. No later input's should be before it.
    pub fn latest_moment(&self) -> Moment {
        let moments = self
            .state
            .seats
            .values()
            .flat_map(|seat| [seat.away_since, seat.sitting_out_since, seat.active_at]);
        moments.chain([self.state.match_began_at]).flatten().max().unwrap_or_default()
    }

    pub fn is_in_round(&self) -> bool {
        self.state.is_in_round()
    }

    pub fn is_in_match(&self) -> bool {
        self.state.is_in_match()
    }
}
