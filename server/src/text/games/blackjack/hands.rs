//! A seat's hands and moves, in blackjack and the duel.

use cardroom_protocol::blackjack::{HandView, PastInsurance, PastMove};
use cardroom_protocol::{Action, Chips, PastSeat};

use crate::text::game_text::{Cells, plain_cards};
use crate::text::phrases::{cards, total};

pub(super) fn hands(hands: &[HandView]) -> String {
    let hand = |hand: &HandView| {
        let outcome =
            hand.outcome.filter(|_| hand.total <= 21).map(|outcome| format!(", {}", outcome.as_str()));
        format!("{} ({}{})", cards(&hand.cards), total(hand.total, hand.soft), outcome.unwrap_or_default())
    };
    hands.iter().map(hand).collect::<Vec<_>>().join(" / ")
}

pub(crate) fn past_seat(seat: &PastSeat, moves: &[PastMove]) -> [String; 5] {
    let moves: Vec<_> = moves.iter().filter(|made| made.seat == seat.seat).map(past_move).collect();
    [
        seat.name.to_string(),
        hands(&seat.game.hands) + &seat.game.insurance.map(insurance).unwrap_or_default(),
        moves.join(", "),
        seat.net.signed(),
        format!("bank {}", seat.bank),
    ]
}

fn insurance(PastInsurance { net, .. }: PastInsurance) -> String {
    if net > Chips::ZERO { format!(", insurance wins {net}") } else { format!(", insurance loses {}", -net) }
}

fn past_move(made: &PastMove) -> String {
    match (made.action, made.amount) {
        (Action::Insure, Some(Chips::ZERO)) => "no insurance".into(),
        (action, Some(amount)) => format!("{} {amount}", action.as_str()),
        (action, None) => action.as_str().into(),
    }
}

pub(crate) fn cells(seat: &PastSeat, moves: &[PastMove]) -> Cells {
    let moves = moves.iter().filter(|made| made.seat == seat.seat).map(|made| match made.amount {
        Some(amount) => format!("{} {amount:#}", made.action.as_str()),
        None => made.action.as_str().into(),
    });
    let each_hand =
        |cell: fn(&HandView) -> String| seat.game.hands.iter().map(cell).collect::<Vec<_>>().join(" / ");
    Cells {
        moves: moves.collect::<Vec<_>>().join(" / "),
        cards: each_hand(|hand| plain_cards(&hand.cards)),
        outcomes: each_hand(|hand| hand.outcome.map_or("", |outcome| outcome.as_str()).into()),
        ..Cells::default()
    }
}
