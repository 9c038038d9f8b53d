//! Who still has a part in a match, and how one of fixed length waits for them.

use cardroom_protocol::SeatNumber;

use super::{PATIENCE, Question, Seat, TableState};
use crate::Moment;

impl TableState {
    pub(crate) fn is_contender(&self, seat: SeatNumber) -> bool {
        !self.seat(seat).is_leaving() && !self.is_out(seat)
    }

    /// The seats that are neither out nor leaving, round the table from `first`.
    pub(crate) fn contenders_from(&self, first: SeatNumber) -> impl Iterator<Item = SeatNumber> {
        let seats = self.seats.range(first..).chain(self.seats.range(..first));
        seats.map(|(&number, _)| number).filter(|&seat| self.is_contender(seat))
    }

    /// How a match of fixed length asks this seat for a bet or a move. With None the game is to move for it at once,
    /// which it does only to spare a wait for another person who is still in.
    pub(crate) fn question_in_match(&self, number: SeatNumber, now: Moment) -> Option<Question> {
        let seat = self.seat(number);
        // After an outage that they shared, the first one back must not make a rival's hand stand by arriving.
        let gone_from = seat.away_since.filter(|_| self.is_in_round() && seat.sitting_out_since.is_none());
        let plays_on = |other: &Seat| {
            let has_moved_since = gone_from.is_none_or(|since| other.active_at >= Some(since + PATIENCE));
            !other.is_bot() && other.is_present() && other.is_waited_for(now) && has_moved_since
        };
        match self.is_contender(number) {
            false => None,
            true if seat.is_waited_for(now) || self.is_paused() => Some(Question::Optional),
            true if self.contenders_from(0).any(|other| plays_on(self.seat(other))) => None,
            true => Some(if seat.is_present() { Question::Optional } else { Question::Required }),
        }
    }
}
