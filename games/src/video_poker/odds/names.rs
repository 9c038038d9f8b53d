//! What a strategy card calls the cards that are held.
//!
//! The names are stored as keys in players' accuracy records, so none may change. For that reason they are
//! spelled out here even where [`Category::name`] has the same words.

use cardroom_protocol::Card;
use cardroom_protocol::video_poker::{Category, Hold};

use super::ranking::{HIGH, Pattern, ROYAL, category};

/// In lower case, from a fixed set. The discards make no difference. A high card is a jack or better.
pub(super) fn hold_name(cards: &[Card; 5], hold: Hold) -> &'static str {
    let (held, count) = (Pattern::of(hold.cards(cards)), hold.bits().count_ones());
    match (count, category(cards)) {
        (0, _) => "nothing",
        (5, Category::RoyalFlush) => "royal flush",
        (5, Category::StraightFlush) => "straight flush",
        (5, Category::FullHouse) => "full house",
        (5, Category::Flush) => "flush",
        (5, Category::Straight) => "straight",
        _ if held.pairs != 0 => matched(&held, count),
        _ if count > 1 && held.is_suited() => suited(&held, count),
        _ => unsuited(&held, count),
    }
}

fn matched(held: &Pattern, count: u32) -> &'static str {
    match (held.threes != 0, held.pairs.count_ones(), count) {
        // The fifth card costs nothing to keep, and holds that tie should share a name.
        _ if held.fours != 0 => "four of a kind",
        (true, _, 3) => "three of a kind",
        (true, _, 4) => "three of a kind and a kicker",
        (true, _, _) => "three of a kind and kickers",
        (_, 2, 4) => "two pair",
        (_, 2, _) => "two pair and a kicker",
        (_, _, 2) if held.is_within(HIGH) => "high pair",
        (_, _, 2) => "low pair",
        (_, _, 3) => "pair and a kicker",
        _ => "pair and kickers",
    }
}

fn suited(held: &Pattern, count: u32) -> &'static str {
    match count {
        4 if held.is_within(ROYAL) => "four to a royal",
        4 if held.straights() > 0 => "four to a straight flush",
        4 => "four to a flush",
        3 if held.is_within(ROYAL) => "three to a royal",
        3 if held.straights() > 0 => "three to a straight flush",
        3 => "three to a flush",
        _ if held.is_within(HIGH) => "two suited high cards",
        _ if held.is_within(ROYAL) => "suited ten and high card",
        _ => "two to a flush",
    }
}

fn unsuited(held: &Pattern, count: u32) -> &'static str {
    match (count, held.is_within(HIGH), held.straights()) {
        // A run that ends in an ace fills one way only, so it counts as inside.
        (4, _, 2) => "open-ended straight",
        (4, _, 1) => "inside straight",
        (3, true, _) => "three high cards",
        (3, _, 1..) => "three to a straight",
        (2, true, _) => "two high cards",
        (1, true, _) => "one high card",
        (1, _, _) => "one low card",
        _ => "mixed cards",
    }
}
