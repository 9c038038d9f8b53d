//! The engine against the plain recursion, on small and lopsided shoes under random rules.

use cardroom_protocol::blackjack::BlackjackRules;
use cardroom_protocol::{Action, Chips};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use super::plain::{NATURAL, Plain, Shoe, Value, and, chances, less, size, total};
use super::{ask, assert_near, rules};
use crate::blackjack::hand::LiveHand;
use crate::odds::{HandQuestion, ShoeQuestion, Unseen, hand_odds, shoe_odds};

const DEALERS: [&str; 4] = ["s17", "h17", "chase", "optimal"];

fn any_rules(rng: &mut ChaCha8Rng, dealer: &str) -> BlackjackRules {
    let hole_card = !dealer.ends_with("17") || rng.random_bool(0.5);
    let mut one_of = |choices: &[&'static str]| *choices.choose(rng).unwrap();
    let chosen = json!({
        "dealer": dealer, "decks": 8, "split_by": "value",
        "blackjack_pays": one_of(&["3:2", "6:5", "1:1"]),
        "ties": one_of(&["push", "redeal"]),
        "double": one_of(&["none", "any_two", "any_two", "9-11", "10-11"]),
        "surrender": one_of(if hole_card { &["none", "late"] } else { &["none", "early", "early_ten"] }),
    "hole_card": hole_card,
    "hit_split_aces": rng.random_bool(0.5),
        "double_after_split": rng.random_bool(0.5),
        "insurance": rng.random_bool(0.5),
        "max_hands": rng.random_range(1..=2),
    });
    rules("casino", chosen)
}

/// Drawn from a few values, so that some are missing and some plentiful.
fn any_shoe(rng: &mut ChaCha8Rng, cards: usize) -> Shoe {
    let values: Vec<usize> = (0..rng.random_range(2..9)).map(|_| rng.random_range(1..=12).min(10)).collect();
    let mut shoe = Shoe::default();
    (0..cards).for_each(|_| shoe[*values.choose(rng).unwrap()] += 1);
    shoe
}

fn counts(shoe: Shoe) -> [u8; 10] {
    shoe[1..].try_into().unwrap()
}

fn discards(shoe: Shoe, on_table: &[u8]) -> Shoe {
    let whole: Shoe = [0, 32, 32, 32, 32, 32, 32, 32, 32, 32, 128];
    on_table.iter().fold(std::array::from_fn(|card| whole[card] - shoe[card]), |rest, &card| less(rest, card))
}

fn question(rules: &BlackjackRules, unseen: Shoe, hand: &[u8], up: u8) -> HandQuestion {
    let ranks = |cards: &[u8]| {
        cards.iter().map(|&card| char::from(b" A23456789T"[usize::from(card)])).collect::<String>()
    };
    ask(rules, counts(unseen), &ranks(hand), &ranks(&[up]))
}

fn check_hands(seed: u64, cases: usize, shoe_sizes: std::ops::Range<usize>, most_others: usize) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut checked = 0;
    while checked < cases {
        let rules = any_rules(&mut rng, DEALERS[checked % 4]);
        let shoe_size = rng.random_range(shoe_sizes.clone());
        let unseen = any_shoe(&mut rng, shoe_size);
        let mut hand: Vec<u8> =
            (0..rng.random_range(0..4).max(2)).map(|_| rng.random_range(1..=10)).collect();
        if rng.random_bool(0.3) {
            hand[0] = if rng.random_bool(0.3) { 1 } else { hand[0] };
            hand[1] = hand[0];
        }
        let up = rng.random_range(1..=11).min(10);
        let others: Vec<_> = (0..rng.random_range(0..=most_others))
            .map(|_| (rng.random_range(8..=21), rng.random_range(1..=12)))
            .collect();
        let shares = others.iter().map(|&(total, stake)| (total, f64::from(stake) / 4.0)).collect();
        let mut plain = Plain::new(rules, up, shares, discards(unseen, &and(&hand, up)));
        let (held, _) = total(&hand);
        if held > 21 || (held == 21 && hand.len() == 2) || plain.holes(unseen).is_empty() {
            continue;
        }
        checked += 1;

        let others =
            others.iter().map(|&(total, stake)| LiveHand { total, stake: Chips::whole(stake.into()) });
        let case = HandQuestion {
            others: others.collect(),
            bet: Chips::whole(4),
            ..question(&rules, unseen, &hand, up)
        };
        let odds = hand_odds(&case).unwrap();
        for (action, value) in odds.ev.iter() {
            let expected = match action {
                Action::Stand => plain.stand(unseen, &hand, 1),
                Action::Hit => plain.hit(unseen, &hand),
                Action::Double => plain.double(unseen, &hand),
                Action::Split => plain.split(unseen, hand[0]),
                _ => Value { gain: -0.5, win: 0.0, tie: 0.0 },
            };
            assert_near(value, expected.gain, 1e-11, (action, &case));
            if action == odds.best {
                assert_near(odds.chances.win, expected.win, 1e-11, (action, &case));
                assert_near(odds.chances.tie, expected.tie, 1e-11, (action, &case));
            }
        }
        let mut finals = plain.finals(unseen, held, 1);
        let natural = finals.remove(&NATURAL).unwrap_or(0.0);
        assert_near(odds.dealer.natural.unwrap_or(0.0), natural, 1e-11, &case);
        *finals.entry(21).or_default() += natural;
        for end in 4..=22 {
            let listed = odds.dealer.totals.iter().find(|listed| listed.total == end);
            let found = if end == 22 { odds.dealer.bust } else { listed.map_or(0.0, |listed| listed.chance) };
            assert_near(found, finals.get(&end).copied().unwrap_or(0.0), 1e-11, (end, &case));
        }
        let busts =
            plain.next_cards(unseen).into_iter().filter(|&(card, ..)| total(&and(&hand, card)).0 > 21);
        assert_near(odds.bust, busts.map(|(_, chance, _)| chance).sum(), 1e-11, &case);
    }
}

#[test]
fn a_hand_alone_matches_under_every_dealer() {
    check_hands(1, 600, 8..26, 0);
}

#[test]
fn other_hands_are_taken_as_they_stand() {
    check_hands(2, 400, 8..22, 3);
}

#[test]
fn a_shoe_that_runs_out_is_followed_into_the_refill() {
    check_hands(3, 800, 0..9, 1);
}

#[test]
fn the_edge_is_the_mean_of_every_deal() {
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    for case in 0..120 {
        let rules = any_rules(&mut rng, DEALERS[case % 4]);
        let shoe = any_shoe(&mut rng, 4 + case / 8);
        let (won, staked) = rules.blackjack_pays.odds();
        let (mut edge, mut natural) = (0.0, 0.0);
        for (up, shown) in chances(shoe) {
            let (mut plain, shoe) = (Plain::new(rules, up, Vec::new(), discards(shoe, &[])), less(shoe, up));
            for (first, then) in chances(shoe) {
                for (second, last) in chances(less(shoe, first)) {
                    let (unseen, chance) = (less(less(shoe, first), second), shown * then * last);
                    let beaten: f64 = chances(unseen)
                        .filter(|&(hole, _)| total(&[up, hole]).0 == 21)
                        .map(|(_, chance)| chance)
                        .sum();
                    if rules.insurance && up == 1 {
                        edge += chance * (beaten - (1.0 - beaten) / 2.0).max(0.0);
                    }
                    if total(&[first, second]).0 == 21 {
                        natural += chance;
                        edge += chance * (1.0 - beaten) * won as f64 / staked as f64;
                    } else if !rules.hole_card {
                        edge += chance * plain.opening(unseen, [first, second]);
                    } else {
                        let played = if beaten < 1.0 { plain.opening(unseen, [first, second]) } else { 0.0 };
                        edge += chance * ((1.0 - beaten) * played - beaten);
                    }
                }
            }
        }
        let question = ShoeQuestion { rules: (&rules).into(), unseen: Unseen::from_counts(counts(shoe)) };
        let odds = shoe_odds(&question);
        assert_near(odds.edge, edge, 1e-11, question);
        assert_near(odds.natural, natural, 1e-11, question);
    }
}

/// Deals out every hand of a split in turn, from one shoe, and resplits at every chance.
struct Resplit {
    plain: Plain,
    /// What each hand's player knows to be unseen before its second card.
    known: Shoe,
    pair: u8,
}

impl Resplit {
    /// `done` holds the stakes and cards of finished hands. `waiting` hands have only their first card.
    fn gain(&mut self, unseen: Shoe, done: &[(u8, Vec<u8>)], hand: &[u8], waiting: u8) -> f64 {
        let hands = done.len() as u8 + 1 + waiting;
        if hand == [self.pair; 2]
            && (self.pair > 1 || self.plain.rules.resplit_aces)
            && hands < self.plain.rules.max_hands
        {
            return self.gain(unseen, done, &[self.pair], waiting + 1);
        }
        let known = hand[1..].iter().fold(self.known, |known, &card| less(known, card));
        let choice = if hand.len() == 1 { 'H' } else { self.plain.best_after_split(known, hand).0 };
        if choice == 'S' {
            return self.finish(unseen, done, (1, hand.to_vec()), waiting);
        }
        let cards = self.plain.next_cards(unseen);
        let after = |(card, chance, rest)| match choice {
            'H' => chance * self.gain(rest, done, &and(hand, card), waiting),
            _ => chance * self.finish(rest, done, (2, and(hand, card)), waiting),
        };
        cards.into_iter().map(after).sum()
    }

    fn finish(&mut self, unseen: Shoe, done: &[(u8, Vec<u8>)], hand: (u8, Vec<u8>), waiting: u8) -> f64 {
        let done = [done, &[hand]].concat();
        if waiting > 0 {
            return self.gain(unseen, &done, &[self.pair], waiting - 1);
        }
        assert!(size(&unseen) > 4.0, "the shoe must not run out");
        done.iter().map(|(stake, cards)| self.plain.stand(unseen, cards, *stake).gain).sum()
    }
}

#[test]
fn resplits_match_dealing_out_every_hand() {
    let (eights, aces) = ([0, 2, 0, 0, 3, 0, 0, 5, 6, 0, 9], [0, 4, 0, 0, 0, 0, 0, 3, 0, 6, 14]);
    for (pair, up, changes) in [
        (8, 7, json!({})),
        (8, 10, json!({})),
        (8, 8, json!({"max_hands": 3})),
        (7, 4, json!({})),
        (7, 6, json!({"max_hands": 3})),
        (8, 1, json!({})),
        (7, 4, json!({"double": "10-11"})),
        (8, 10, json!({"hole_card": false, "surrender": "none"})),
        (1, 6, json!({"resplit_aces": true})),
        (1, 10, json!({"resplit_aces": true, "hole_card": false, "surrender": "early"})),
        (1, 7, json!({"resplit_aces": true, "hit_split_aces": true, "max_hands": 3})),
        (1, 7, json!({"hit_split_aces": true})),
    ] {
        let (rules, unseen) = (rules("vegas", changes.clone()), if pair == 1 { aces } else { eights });
        let mut plain = Plain::new(rules, up, Vec::new(), Shoe::default());
        let once = plain.split(unseen, pair).gain;
        let again = Resplit { plain, known: unseen, pair }.gain(unseen, &[], &[pair], 1);
        let found = hand_odds(&question(&rules, unseen, &[pair; 2], up)).unwrap().ev.split.unwrap();
        assert_near(found, once.max(again), 1e-11, (pair, up, changes, once, again));
    }
}
