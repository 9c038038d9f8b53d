//! The rules of every table, tried on blackjack.

mod autopilot;
mod banks;
mod bots;
mod clocks;
mod figures;
mod hosts;
mod idleness;
mod names;
mod pacing;
mod rules;
mod seats;
mod stored;

/// For two seats: 19 and 19 against a dealer's 17, four rounds running.
const TWO_WINS: &str = "Ts Th 9c 9s 9h 8d Ts Th 9c 9s 9h 8d Ts Th 9c 9s 9h 8d Ts Th 9c 9s 9h 8d";
