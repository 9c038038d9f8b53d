//! Holds a paced autopilot back until its player's screen has caught up.

use std::collections::BTreeMap;
use std::time::Duration;

use cardroom_protocol::SeatNumber;

use crate::Moment;
use crate::table::{Game, TableState};

/// The longest that other people wait for one screen, at each move.
const LONGEST_HOLD: Duration = Duration::from_secs(10);

/// A step that has to be on show before the table goes on.
#[derive(Clone, Copy)]
pub(crate) struct Checkpoint {
    pub seq: u64,
    pub at: Moment,
}

pub(crate) struct Pacing {
    /// What a screen said before the table was loaded is lost, so this much counts as shown.
    loaded_seq: u64,
    shown_seqs: BTreeMap<SeatNumber, u64>,
    /// Between rounds: the step that ended the last.
    round_end: Option<Checkpoint>,
}

impl Pacing {
    pub(crate) fn loaded_at(seq: u64) -> Self {
        Self { loaded_seq: seq, shown_seqs: BTreeMap::new(), round_end: None }
    }

    pub(crate) fn note_shown(&mut self, table: &TableState, seat: SeatNumber, seq: u64) {
        let shown = self.shown_seqs.entry(seat).or_default();
        *shown = seq.min(table.seq).max(*shown);
    }

    /// Call it after each step.
    pub(crate) fn note_step(&mut self, table: &TableState, has_ended_round: bool, now: Moment) {
        if table.is_in_round() {
            self.round_end = None;
        } else if has_ended_round {
            self.round_end = Some(Checkpoint { seq: table.seq, at: now });
        }
    }

    /// The earliest that this seat may move by itself. None while that is up to its screen alone.
    pub(crate) fn move_from(
        &self,
        table: &TableState,
        game: &dyn Game,
        number: SeatNumber,
        asked: Checkpoint,
    ) -> Option<Moment> {
        let seat = table.seat(number);
        let shown_seq = self.shown_seqs.get(&number).copied().unwrap_or(0).max(self.loaded_seq);
        if !seat.is_paced || shown_seq >= asked.seq {
            return Some(asked.at);
        }
        let turn = game.table_rules().turn();
        // Where the clock runs for a lone player too, it does not wait for their screen.
        let runs_alone = game.format().is_simultaneous || table.is_in_fixed_match();
        let is_awaited = table.has_company_for(seat) || (runs_alone && turn.is_some());
        is_awaited.then(|| asked.at + turn.map_or(LONGEST_HOLD, |turn| LONGEST_HOLD.min(turn / 2)))
    }

    /// The earliest that a bot or the game itself may go on to the next round. None as for `move_from`.
    pub(crate) fn next_round_from(&self, table: &TableState, game: &dyn Game) -> Option<Moment> {
        let Some(round_end) = self.round_end else { return Some(Moment(0)) };
        table.index.automatic().try_fold(Moment(0), |latest, seat| {
            Some(latest.max(self.move_from(table, game, seat, round_end)?))
        })
    }
}
