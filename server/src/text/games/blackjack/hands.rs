//! A seat's hands and moves, in blackjack and the duel.

use cardroom_protocol::blackjack::{HandView, PastInsurance, PastMove};
use cardroom_protocol::{Action, Chips, PastSeat};
use itertools::Itertools;

use crate::text::phrases::{cards, total};
use crate::text::{Cells, plain_cards};

pub(super) fn hands(hands: &[HandView]) -> String {
    let hand = |hand: &HandView| {
        let outcome = hand.outcome.filter(|_| hand.total <= 21).map(|outcome| format!(", {outcome}"));
        format!("{} ({}{})", cards(&hand.cards), total(hand.total, hand.soft), outcome.unwrap_or_default())
    };
    hands.iter().map(hand).join(" / ")
}

pub(crate) fn past_seat(seat: &PastSeat, moves: &[PastMove]) -> [String; 5] {
    let held = hands(&seat.game.hands) + &seat.game.insurance.map(insurance).unwrap_or_default();
    let moves = moves.iter().filter(|made| made.seat == seat.seat).map(past_move).join(", ");
    [seat.name.to_string(), held, moves, seat.net.signed(), format!("bank {}", seat.bank)]
}

fn insurance(PastInsurance { net, .. }: PastInsurance) -> String {
    if net > Chips::ZERO { format!(", insurance wins {net}") } else { format!(", insurance loses {}", -net) }
}

fn past_move(made: &PastMove) -> String {
    match (made.action, made.amount) {
        (Action::Insure, Some(Chips::ZERO)) => "no insurance".into(),
        (action, Some(amount)) => format!("{action} {amount}"),
        (action, None) => action.to_string(),
    }
}

pub(crate) fn cells(seat: &PastSeat, moves: &[PastMove]) -> Cells {
    let mut moves = moves.iter().filter(|made| made.seat == seat.seat).map(|made| match made.amount {
        Some(amount) => format!("{} {amount:#}", made.action),
        None => made.action.to_string(),
    });
    let each_hand = |cell: fn(&HandView) -> String| seat.game.hands.iter().map(cell).join(" / ");
    Cells {
        moves: moves.join(" / "),
        cards: each_hand(|hand| plain_cards(&hand.cards)),
        outcomes: each_hand(|hand| hand.outcome.map(|outcome| outcome.to_string()).unwrap_or_default()),
        ..Cells::default()
    }
}
