//! What is different in a match: everyone bets in every round, the first seat moves round, and the last bets are hidden.

use cardroom_protocol::{Chips, SeatNumber};

use super::{Blackjack, Fact, Stage};
use crate::table::{Journalled, Seat, Step, TableState};

impl Blackjack {
    pub(super) fn hides_bets(&self, table: &TableState) -> bool {
        table.rounds_left() == Some(1) && table.is_in_fixed_match() && self.betting().is_some()
    }

    pub(super) fn hidden_bet(&self, seat: SeatNumber) -> Option<Chips> {
        self.betting()?.hidden.get(&seat).copied()
    }

    /// The seat that plays first in this round of a match, or between rounds in the next.
    pub(super) fn first_seat(&self, table: &TableState) -> Option<SeatNumber> {
        let latest = self.round().hands.first().map(|hand| hand.seat);
        match self.betting() {
            _ if !table.is_in_fixed_match() => None,
            Some(betting) => table
                .contenders_from(betting.voided_first.or(latest.map(|seat| seat + 1)).unwrap_or(0))
                .next(),
            None => latest,
        }
    }

    /// Shows the hidden bets, and stakes the minimum for whoever has none. Returns them all in playing order.
    pub(super) fn close_bets(&mut self, step: &mut Step) -> Vec<(SeatNumber, Chips)> {
        for seat in step.table().seats_where(Seat::is_leaving) {
            self.return_bet(step, seat);
        }
        let first = self.first_seat(step.table()).expect("a match under way has a player");
        let seats: Vec<_> = step.table().contenders_from(first).collect();
        let close = |seat| match self.bet_of(seat) {
            Some(bet) => (seat, bet.amount),
            None => {
                let amount = self.hidden_bet(seat).unwrap_or(self.rules.min_bet);
                self.stake_openly(step, seat, amount);
                (seat, amount)
            }
        };
        seats.into_iter().map(close).collect()
    }

    /// Plays out the round as a kick does, so that ending a match makes nobody stand on 11, and returns all bets.
    pub(super) fn clear_table(&mut self, step: &mut Step) {
        let seats = step.table().seats_where(|_| true);
        while let Some(&seat) = seats.iter().find(|&&seat| self.round().awaits(seat)) {
            if step.table().seat(seat).is_leaving() || self.round().stage == Stage::Insurance {
                self.answer_for(step, seat);
            } else {
                self.play_safely_for(step, seat);
            }
        }
        self.play_on(step);
        for seat in seats {
            self.return_bet(step, seat);
        }
    }

    /// A hidden bet took no chips, and is dropped untold.
    pub(super) fn drop_hidden_bet(&mut self, step: &mut Step, seat: SeatNumber) {
        if self.hidden_bet(seat).is_some() {
            self.record(step, Fact::BetReturned(seat));
        }
    }
}
