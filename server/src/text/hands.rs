//! A seat's hands and moves, in blackjack and the duel.

use cardroom_protocol::blackjack::{HandView, PastMove};
use cardroom_protocol::{Action, Chips, PastInsurance, PastSeat};

use super::phrases::{cards, total};

pub(super) fn hands(hands: &[HandView]) -> String {
    let hand = |hand: &HandView| {
        let outcome =
            hand.outcome.filter(|_| hand.total <= 21).map(|outcome| format!(", {}", outcome.as_str()));
        format!("{} ({}{})", cards(&hand.cards), total(hand.total, hand.soft), outcome.unwrap_or_default())
    };
    hands.iter().map(hand).collect::<Vec<_>>().join(" / ")
}

pub(super) fn past_seat(seat: &PastSeat, moves: &[PastMove]) -> [String; 5] {
    let moves: Vec<_> = moves.iter().filter(|made| made.seat == seat.seat).map(past_move).collect();
    [
        seat.name.to_string(),
        hands(&seat.hands) + &seat.insurance.map(insurance).unwrap_or_default(),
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
