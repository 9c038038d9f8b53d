//! Shoes that no table would deal from: nearly empty, or of one value.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use super::{ask, assert_near, rules};
use crate::odds::{ShoeQuestion, Unseen, best_move, hand_odds, shoe_odds};

fn shoes(rng: &mut ChaCha8Rng) -> Vec<[u8; 10]> {
    let of_one_value = |kind: usize, count: u8| std::array::from_fn(|other| count * u8::from(other == kind));
    let few = |cards| {
        let mut shoe = [0; 10];
        (0..cards).for_each(|_| shoe[rng.random_range(0..13).min(9)] += 1);
        shoe
    };
    let lopsided =
        [0, 1, 7, 9].into_iter().flat_map(|kind| [1, 3, 70].map(|count| of_one_value(kind, count)));
    (0..16).map(few).chain(lopsided).collect()
}

#[test]
fn every_answer_is_finite_and_its_chances_add_up() {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    let dealers = ["s17", "h17", "chase", "optimal"].map(|dealer| json!({"dealer": dealer, "decks": 1}));
    let european = json!({"decks": 1, "hole_card": false, "surrender": "early", "resplit_aces": true, "hit_split_aces": true});
    for dealer in dealers.into_iter().chain([european]) {
        let rules = rules("vegas", dealer.clone());
        for shoe in shoes(&mut rng) {
            let odds = shoe_odds(&ShoeQuestion { rules: (&rules).into(), unseen: Unseen::from_counts(shoe) });
            assert!(
                (-1.0..=8.0).contains(&odds.edge) && odds.true_count.is_finite(),
                "{dealer} {shoe:?}: {odds:?}"
            );
            assert_near(odds.totals.iter().map(|total| total.chance).sum(), 1.0, 1e-12, shoe);
            for (hand, up) in [("AA", "T"), ("22", "A"), ("88", "6"), ("AT", "A"), ("T6", "T"), ("777", "2")]
            {
                let question = ask(&rules, shoe, hand, up);
                let Ok(odds) = hand_odds(&question) else {
                    assert_eq!(shoe, [0; 10]);
                    continue;
                };
                assert!(odds.ev.iter().all(|(_, value)| value.abs() <= 8.0 + 1e-9), "{question:?}: {odds:?}");
                let dealer =
                    odds.dealer.totals.iter().map(|total| total.chance).sum::<f64>() + odds.dealer.bust;
                assert_near(dealer, 1.0, 1e-12, &question);
                assert_near(odds.chances.win + odds.chances.tie + odds.chances.lose, 1.0, 1e-12, &question);
                assert_eq!(best_move(&question), Ok(odds.best), "{question:?}");
            }
        }
    }
}

#[test]
fn a_shoe_of_tens_ties_every_round() {
    let unseen = Unseen::from_counts([0, 0, 0, 0, 0, 0, 0, 0, 0, 40]);
    assert_near(
        shoe_odds(&ShoeQuestion { rules: (&rules("vegas", json!({}))).into(), unseen }).edge,
        0.0,
        1e-12,
        (),
    );
}

#[test]
fn a_shoe_of_eights_is_split_to_the_limit() {
    // The dealer always busts with 24, and so would a player who drew to 16.
    let unseen = [0, 0, 0, 0, 0, 0, 0, 30, 0, 0];
    for max_hands in 2..=4 {
        let question = ask(&rules("vegas", json!({"max_hands": max_hands})), unseen, "88", "8");
        assert_near(hand_odds(&question).unwrap().ev.split.unwrap(), max_hands.into(), 1e-12, max_hands);
    }
}
