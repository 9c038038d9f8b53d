//! Every draw to every hold, dealt out and ranked by code that shares nothing with the engine.

use cardroom_protocol::Card;
use cardroom_protocol::video_poker::{Category, Hold};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use super::{cards, fill};
use crate::holds::Analyser;

fn rank_by_sorting(hand: &[Card; 5]) -> Category {
    let mut ranks = [0; 5];
    for place in 0..5 {
        ranks[place] = hand[place].rank() as u8 + 2;
    }
    ranks.sort_unstable();
    let [a, b, c, d, e] = ranks;
    let flush = hand.iter().all(|card| card.suit() == hand[0].suit());
    let straight = b == a + 1 && c == b + 1 && d == c + 1 && (e == d + 1 || (d, e) == (5, 14));
    match [a == b, b == c, c == d, d == e] {
        _ if straight && flush && a == 10 => Category::RoyalFlush,
        _ if straight && flush => Category::StraightFlush,
        _ if flush => Category::Flush,
        _ if straight => Category::Straight,
        [true, true, true, _] | [_, true, true, true] => Category::FourOfAKind,
        [true, true, _, true] | [true, _, true, true] => Category::FullHouse,
        _ if a == c || b == d || c == e => Category::ThreeOfAKind,
        [true, _, true, _] | [true, _, _, true] | [_, true, _, true] => Category::TwoPair,
        _ if ranks.windows(2).any(|pair| pair[0] == pair[1] && pair[0] >= 11) => Category::JacksOrBetter,
        _ => Category::Nothing,
    }
}

#[test]
fn every_hold_has_the_outcomes_of_drawing_to_it() {
    let (mut deck, mut generator): (Vec<_>, _) = (Card::all().collect(), Pcg64::seed_from_u64(1));
    let seeded = std::iter::repeat_with(|| {
        deck.shuffle(&mut generator);
        *deck.first_chunk().unwrap()
    });
    for dealt in seeded.take(4).chain(["As Ts 2s Ks Js", "Ac Ad Kd Ah As"].map(cards)) {
        let outcomes = Analyser::shared().outcomes(&dealt).unwrap();
        let rest: Vec<_> = Card::all().filter(|card| !dealt.contains(card)).collect();
        for hold in (0..32).map(Hold::from_bits) {
            let (mut hand, mut counts) = (dealt, [0; 10]);
            hand.iter_mut().zip(hold.cards(&dealt)).for_each(|(place, card)| *place = card);
            fill(&mut hand, hold.positions().count(), &rest, &mut |hand| {
                counts[rank_by_sorting(hand) as usize] += 1;
            });
            assert_eq!(outcomes.counts(hold), &counts, "{hold:?} of {dealt:?}");
        }
    }
}
