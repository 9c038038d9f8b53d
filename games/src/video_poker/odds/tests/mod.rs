//! The poker odds against the rules, known answers and plain enumeration.

mod hands;
mod known;
mod plain;

use cardroom_protocol::Card;

fn cards(text: &str) -> [Card; 5] {
    text.split(' ').map(|card| card.parse().unwrap()).collect::<Vec<_>>().try_into().unwrap()
}

/// Visits every way to fill the places of `hand` from `place` on with cards of `deck`.
fn fill(hand: &mut [Card; 5], place: usize, deck: &[Card], visit: &mut impl FnMut(&[Card; 5])) {
    if place == 5 {
        return visit(hand);
    }
    for (at, &card) in deck.iter().enumerate() {
        hand[place] = card;
        fill(hand, place + 1, &deck[at + 1..], visit);
    }
}
