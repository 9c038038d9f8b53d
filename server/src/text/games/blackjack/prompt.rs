//! What the reader can type now, or whom they are waiting for.

use cardroom_protocol::blackjack::{BlackjackSeat, BlackjackView, BlackjackYou, Phase};
use cardroom_protocol::{Action, You};

use super::{cards, total};
use crate::text::names::Names;
use crate::text::{listed, phrases};

pub(super) fn prompt(view: &BlackjackView, you: &You, names: &Names) -> String {
    let Some(own) = view.seats.iter().find(|seat| names.is_reader(seat.sitter.seat)) else {
        return waiting(view, names, false);
    };
    let BlackjackYou { hand, insurance } = BlackjackYou::of(you);
    if let Some(hand) = hand {
        return turn(view, own, hand, &you.actions);
    }
    if let Some(price) = insurance {
        return format!("Insurance for {price}? It pays 2:1 if the dealer has blackjack. Type yes or no.");
    }
    if you.out.is_some() {
        return phrases::short_of_chips(you);
    }
    match (view.phase, own.bet, you.min_bet.zip(you.max_bet)) {
        (Phase::Betting, Some(bet), _) if own.redeal => {
            format!("Your {bet} stays on the table. Waiting for the redeal.")
        }
        (Phase::Betting, Some(_), _) => "Waiting for the other bets. To change yours, bet again.".into(),
        (Phase::Betting, None, Some(_)) if own.sitter.sitting_out => {
            "You are sitting out. Type bet AMOUNT to be dealt in.".into()
        }
        (Phase::Betting, None, Some((min, max))) => {
            format!("Your bet? {}", phrases::ways_to_bet(min, max, you.last_bet))
        }
        (Phase::Betting, None, None) => phrases::short_of_chips(you),
        _ => waiting(view, names, own.hands.is_empty()),
    }
}

fn turn(view: &BlackjackView, own: &BlackjackSeat, index: usize, actions: &[Action]) -> String {
    let hand = &own.hands[index];
    let holder = if own.hands.len() > 1 { format!("Your hand {} has", index + 1) } else { "You have".into() };
    let word = |action: &Action| {
        let key = match action {
            Action::Split => "p",
            Action::Surrender => "r",
            _ => &action.as_str()[..1],
        };
        format!("{} ({key})", action.as_str())
    };
    let (held, up) = (cards(&hand.cards), cards(&view.dealer.cards[..1]));
    let moves: Vec<_> = actions.iter().map(word).collect();
    format!("{holder} {held} ({}) against {up}. Type {}.", total(hand.total, hand.soft), listed(&moves, "or"))
}

fn waiting(view: &BlackjackView, names: &Names, next_round: bool) -> String {
    let waiting = match (view.phase, view.turn) {
        (_, Some(seat)) => names.waiting_for(seat),
        (Phase::Insurance, _) => "Waiting for answers on insurance.".into(),
        _ => "Waiting for bets.".into(),
    };
    if next_round { format!("{waiting} You can bet when this round ends.") } else { waiting }
}
