//! A whole blackjack table at a glance: as it is now, or as a past round ended.

use cardroom_protocol::blackjack::{BlackjackPast, BlackjackSeat, BlackjackView, DealerView, Phase};
use cardroom_protocol::{Chips, PastSeat};

use super::hands::{hands, past_seat};
use super::{cards, total};
use crate::text::columns::columns;
use crate::text::names::Names;
use crate::text::phrases;

/// For someone who has just arrived, a finished round is left out, and so is a table with only them at it.
pub(super) fn picture(view: &BlackjackView, names: &Names, arrives: bool) -> Vec<String> {
    let in_play = view.phase != Phase::Betting;
    let shows_cards = !view.dealer.cards.is_empty() && (in_play || !arrives);
    if arrives && !in_play && view.seats.iter().all(|seat| names.is_reader(seat.sitter.seat)) {
        return Vec::new();
    }
    let mut rows = Vec::new();
    if shows_cards {
        rows.push(["Dealer".into(), dealer(&view.dealer), String::new(), String::new()]);
    }
    for seat in &view.seats {
        let held = if shows_cards { hands(&seat.hands) } else { String::new() };
        rows.push([
            names.name(seat.sitter.seat).into(),
            held,
            format!("bank {}", seat.sitter.bank),
            notes(seat, view),
        ]);
    }
    let heading = match (shows_cards, in_play) {
        (true, true) => {
            format!("Round {} is in play, with {} cards in the shoe:", view.table.round, view.cards_left)
        }
        (true, false) => {
            format!("Round {} is over, with {} cards in the shoe:", view.table.round, view.cards_left)
        }
        (false, _) => "At the table:".into(),
    };
    std::iter::once(heading).chain(columns(rows)).collect()
}

fn notes(seat: &BlackjackSeat, view: &BlackjackView) -> String {
    let staked: Chips = seat.hands.iter().filter(|hand| hand.outcome.is_none()).map(|hand| hand.bet).sum();
    let bet = seat.bet.or((staked > Chips::ZERO).then_some(staked));
    phrases::notes(bet.map(|bet| format!("bet {bet}")), &seat.sitter, &view.table)
}

fn dealer(dealer: &DealerView) -> String {
    let held = cards(&dealer.cards);
    if dealer.cards.contains(&None) { held } else { format!("{held} ({})", total(dealer.total, dealer.soft)) }
}

pub(in crate::text) fn past_round(past: &BlackjackPast, seats: &[PastSeat]) -> Vec<String> {
    let dealer = ["Dealer".into(), dealer(&past.dealer), String::new(), String::new(), String::new()];
    columns(std::iter::once(dealer).chain(seats.iter().map(|seat| past_seat(seat, &past.moves))))
}
