//! An arena's state, and the facts that change it.

use std::collections::VecDeque;
use std::time::Duration;

use cardroom_protocol::cows_and_bulls::{ArenaRules, Digits};
use cardroom_protocol::{SeatNumber, Stage, TableRules};
use serde::{Deserialize, Serialize};

use super::{Finisher, Match, Searcher, Try};
use crate::Moment;
use crate::stored::StoredTableRules;
use crate::table::{Journalled, TableState};

#[derive(Serialize, Deserialize)]
pub(crate) struct Arena {
    #[serde(with = "StoredRules")]
    pub(super) rules: ArenaRules,
    /// Secrets to use first.
    pub(super) stack: VecDeque<Digits>,
    /// The match under way, or the last one.
    #[serde(rename = "hunt")]
    pub(super) current: Option<Match>,
    #[serde(skip)]
    pub(super) stopwatch: Stopwatch,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "ArenaRules")]
struct StoredRules {
    #[serde(flatten, with = "StoredTableRules")]
    table: TableRules,
    turn_limit: u32,
    leading_zero: bool,
    #[serde(default)]
    host_starts: bool,
}

/// Times the turn, but not while nobody is connected or the server is down.
#[derive(Clone, Copy, Default)]
pub(super) enum Stopwatch {
    /// After a restore, the turn takes up from its latest guess.
    #[default]
    Unset,
    RunningSince(Moment),
    StoppedAt(Duration),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Fact {
    Began(Digits, Vec<SeatNumber>),
    /// With the milliseconds that it took.
    Guessed(SeatNumber, Try, u64),
    Missed(SeatNumber),
    /// With the milliseconds that it lasted.
    TurnEnded(u64),
    TurnBegan,
    Over(Vec<Finisher>),
    /// The match is dropped with no result.
    Voided,
}

impl Arena {
    /// The match under way.
    pub(super) fn live(&self) -> Option<&Match> {
        self.current.as_ref().filter(|current| !current.is_over())
    }

    /// The match under way, or the last one until the table waits to fill again.
    pub(super) fn on_show(&self, table: &TableState) -> Option<&Match> {
        self.current.as_ref().filter(|_| table.stage != Some(Stage::Waiting))
    }

    /// What the player in this seat did in the match on show.
    pub(super) fn part_of(&self, table: &TableState, seat: SeatNumber) -> Option<&Searcher> {
        self.on_show(table)?.part_of(seat, table.seat(seat).account.player)
    }
}

impl Journalled for Arena {
    type Fact = Fact;

    fn apply(&mut self, fact: Fact) {
        match (fact, &mut self.current) {
            (Fact::Began(secret, seats), current) => {
                self.stack.pop_front();
                *current = Some(Match::new(secret, seats));
            }
            (Fact::Guessed(seat, tried, time_ms), Some(current)) => {
                current.play(seat, Some((tried, time_ms)))
            }
            (Fact::Missed(seat), Some(current)) => current.play(seat, None),
            (Fact::TurnEnded(length_ms), Some(current)) => current.close_turn(length_ms),
            (Fact::TurnBegan, Some(current)) => current.open_turn(),
            (Fact::Over(ranking), Some(current)) => current.finish(ranking),
            (Fact::Voided, current) => *current = None,
            (_, None) => unreachable!("a match begins before anything happens in it"),
        }
    }
}
