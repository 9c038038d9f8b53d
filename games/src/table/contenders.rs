//! Who still has a part in a match, and how one of fixed length waits for them.

use cardroom_protocol::SeatNumber;

use super::{Question, TableState};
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
    /// which it never does while nobody is there to play on.
    pub(crate) fn question_in_match(&self, seat: SeatNumber, now: Moment) -> Option<Question> {
        match self.is_contender(seat) {
            false => None,
            true if self.awaits(seat, now) => Some(Question::Optional),
            true => (self.present() == 0).then_some(Question::Required),
        }
    }
}
