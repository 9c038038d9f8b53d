//! The rules of every table, tried on blackjack.

mod autopilot;
mod banks;
mod bots;
mod clocks;
mod figures;
mod fixed_length;
mod hosts;
mod idleness;
mod names;
mod pacing;
mod rules;
mod seats;
mod stored;

/// For two seats: 19 and 19 against a dealer's 17, four rounds running.
const TWO_WINS: &str = "Ts Th 9c 9s 9h 8d Ts Th 9c 9s 9h 8d Ts Th 9c 9s 9h 8d Ts Th 9c 9s 9h 8d";

impl crate::Table {
    pub(crate) fn has_index_of(&self, other: &Self) -> bool {
        self.state.index == other.state.index
    }

    /// Whether play waits for a seat while another person is seated and connected.
    pub(crate) fn keeps_someone_waiting(&self, now: crate::Moment) -> bool {
        self.state.seats().any(|(number, seat)| {
            self.game.question(&self.state, number, now).is_some()
                && self.state.index.present().any(|other| other != number)
                && (self.game.table_rules().turn_seconds.is_some()
                    || !seat.is_present()
                    || seat.style().is_some())
        })
    }
}
