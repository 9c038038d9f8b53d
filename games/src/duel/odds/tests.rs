//! The duel's odds against counts of cards, and against rounds dealt out one by one.

use cardroom_protocol::Action::{Hit, Stand};
use cardroom_protocol::Card;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::RivalState::{Bust, Stood, ToPlay};
use super::{Rival, RivalState, odds};
use crate::cards::{Cards, value};

fn cards(text: &str) -> Vec<Card> {
    text.split(' ').map(|card| card.parse().unwrap()).collect()
}

fn rival(up: &str, cards: usize, state: RivalState) -> Rival {
    Rival { up: up.parse().unwrap(), cards, state }
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected}");
}

fn shoe(decks: u8) -> Vec<Card> {
    (0..decks).flat_map(|_| Card::all()).collect()
}

fn draw(shoe: &mut Vec<Card>, random: &mut Pcg64Mcg) -> Card {
    shoe.swap_remove(random.random_range(0..shoe.len()))
}

fn gain(hands: &[Cards], seat: usize) -> f64 {
    let rank = |hand: &Cards| (!hand.total().is_bust()).then(|| (hand.total().best(), hand.is_two_card_21()));
    let best = hands.iter().map(rank).max().unwrap();
    let winners = hands.iter().filter(|hand| rank(hand) == best).count();
    if best.is_some() && rank(&hands[seat]) == best {
        hands.len() as f64 / winners as f64 - 1.0
    } else {
        -1.0
    }
}

/// The mean gain from taking cards up to `target`, over those deals in which the rivals do what they were seen to.
fn dealt_out(own: &[Card], target: u8, rivals: &[Rival]) -> f64 {
    const ROUNDS: u32 = 100_000;
    let mut random = Pcg64Mcg::seed_from_u64(1);
    let mut unseen = shoe(1);
    unseen.retain(|card| !own.contains(card) && rivals.iter().all(|rival| rival.up != *card));
    let round = || {
        let mut shoe = unseen.clone();
        let mut play = |start: &[Card], target| {
            let mut hand: Cards = start.iter().copied().collect();
            while hand.total().best() < target {
                hand.push(draw(&mut shoe, &mut random));
            }
            hand
        };
        let mut hands = vec![play(own, target)];
        for rival in rivals {
            let hand = play(&[rival.up], 17);
            let state = if hand.total().is_bust() { Bust } else { Stood };
            if rival.state != ToPlay && (hand.len(), state) != (rival.cards, rival.state) {
                return None;
            }
            hands.push(hand);
        }
        Some(gain(&hands, 0))
    };
    std::iter::repeat_with(round).flatten().take(ROUNDS as usize).sum::<f64>() / f64::from(ROUNDS)
}

#[test]
fn a_rival_who_stood_on_two_cards_has_17_or_more() {
    // Under the ten: 4 sevens and 4 eights lose to 19, 3 nines tie, and 14 tens and 4 aces win.
    let odds = odds(1, &cards("Kc 9c"), &[rival("Td", 2, Stood)]);
    assert_near(odds.ev.stand, (8.0 - 18.0) / 29.0, 1e-12);
    assert_eq!(odds.best, Stand);
}

#[test]
fn a_card_that_a_rival_must_hold_cannot_be_drawn() {
    // Only an ace makes 17 with a six. That leaves 48 cards, of which 3 aces save a hard 20 and win.
    let odds = odds(1, &cards("Kc Qc"), &[rival("6d", 2, Stood)]);
    assert_near(odds.bust, 45.0 / 48.0, 1e-12);
    assert_near(odds.ev.hit, (3.0 - 45.0) / 48.0, 1e-12);
    assert_near(odds.ev.stand, 1.0, 1e-12);
}

#[test]
fn a_natural_beats_any_other_21_and_ties_with_a_natural() {
    // The ten stands with any of 4 sevens, 4 eights, 4 nines, 14 tens and 3 aces.
    let stand = |own| odds(1, &cards(own), &[rival("Td", 2, Stood)]).ev.stand;
    assert_near(stand("Ac Kc"), 26.0 / 29.0, 1e-12);
    assert_near(stand("Ac Kc Qc"), (25.0 - 3.0) / 28.0, 1e-12);
}

#[test]
fn a_hit_on_hard_21_always_loses() {
    let odds = odds(1, &cards("Kc 5c 6c"), &[rival("Td", 2, ToPlay)]);
    assert_eq!((odds.best, odds.ev.hit), (Stand, -1.0));
    assert_near(odds.bust, 1.0, 1e-12);
}

#[test]
fn the_tied_best_share_the_stakes_of_the_rest() {
    let (seventeen, bust) = (rival("6d", 2, Stood), rival("Td", 3, Bust));
    assert_near(odds(1, &cards("Kc 7c"), &[seventeen, bust]).ev.stand, 0.5, 1e-12);
    assert_near(odds(1, &cards("Kc 7c"), &[seventeen, seventeen]).ev.stand, 0.0, 1e-12);
}

#[test]
fn a_rival_who_stood_short_of_17_may_hold_anything() {
    // Under the two: 4 aces beat 12, 15 tens tie, and the other 30 lose.
    let odds = odds(1, &cards("Kc 2c"), &[rival("2d", 2, Stood)]);
    assert_near(odds.ev.stand, (30.0 - 4.0) / 49.0, 1e-12);
}

#[test]
fn against_one_rival_the_odds_are_those_of_rounds_dealt_out() {
    for rival in
        [rival("6d", 2, ToPlay), rival("Ad", 2, ToPlay), rival("5d", 4, Stood), rival("9d", 3, Stood)]
    {
        let own = cards("Kc 6c");
        let odds = odds(1, &own, &[rival]);
        assert_near(odds.ev.stand, dealt_out(&own, 0, &[rival]), 0.01);
        // The odds may draw on from 17, which the rounds dealt out never do.
        assert_near(odds.ev.hit, dealt_out(&own, 17, &[rival]), 0.02);
    }
}

#[test]
fn against_several_rivals_the_odds_are_near_those_of_rounds_dealt_out() {
    let rivals = [rival("Td", 3, Bust), rival("8d", 2, Stood), rival("4d", 2, ToPlay)];
    for own in ["Kc 9c", "Kc Qc"].map(cards) {
        assert_near(odds(1, &own, &rivals).ev.stand, dealt_out(&own, 0, &rivals), 0.03);
    }
}

#[test]
fn a_hand_that_is_sure_to_lose_takes_a_card() {
    assert_eq!(odds(1, &cards("Kc 6c"), &[rival("7d", 2, Stood)]).best, Hit);
}

#[test]
fn whatever_the_rivals_did_the_odds_are_within_the_pot() {
    let mut random = Pcg64Mcg::seed_from_u64(2);
    for _ in 0..300 {
        let decks = [1, 1, 2, 8][random.random_range(0..4)];
        let mut shoe = shoe(decks);
        // Small cards run out, and make the longest hands.
        shoe.sort_by_key(|&card| value(card));
        shoe.truncate(random.random_range(12..=shoe.len()));
        shoe.shuffle(&mut random);
        let own = shoe.split_off(shoe.len() - random.random_range(2..=5));
        let rivals: Vec<_> = (0..random.random_range(1..=6))
            .map(|seat| {
                let most = [3, 6, 22][random.random_range(0..3)];
                let state = [ToPlay, Stood, Bust][random.random_range(0..3)];
                Rival { up: shoe[seat], cards: random.random_range(2..=most), state }
            })
            .collect();
        let odds = odds(decks, &own, &rivals);
        let gains = -1.0..=rivals.len() as f64 + 1e-9;
        let is_sane = gains.contains(&odds.ev.hit) && gains.contains(&odds.ev.stand);
        assert!(is_sane && (0.0..=1.0).contains(&odds.bust), "{own:?} {rivals:?}: {odds:?}");
    }
}

/// One round in which everyone draws to 17, but for `seat` if it follows the odds. Gives that seat's gain.
fn round(players: usize, seat: usize, follows_odds: bool, seed: u64) -> f64 {
    let (mut shoe, mut random) = (shoe(1), Pcg64Mcg::seed_from_u64(seed));
    let mut deal = || draw(&mut shoe, &mut random);
    let mut hands: Vec<Cards> = (0..players).map(|_| [deal(), deal()].into_iter().collect()).collect();
    for turn in 0..players {
        let seen = |(other, hand): (usize, &Cards)| {
            let done = if hand.total().is_bust() { Bust } else { Stood };
            let state = if other > turn { ToPlay } else { done };
            (other != turn).then_some(Rival { up: hand[0], cards: hand.len(), state })
        };
        let rivals: Vec<_> = hands.iter().enumerate().filter_map(seen).collect();
        if rivals.iter().all(|rival| rival.state == Bust) {
            break;
        }
        let hits = |hand: &Cards| {
            if follows_odds && turn == seat {
                odds(1, hand, &rivals).best == Hit
            } else {
                hand.total().best() < 17
            }
        };
        while !hands[turn].total().is_bust() && hits(&hands[turn]) {
            hands[turn].push(deal());
        }
    }
    gain(&hands, seat)
}

/// With its standard error.
fn mean(samples: &[f64]) -> (f64, f64) {
    let count = samples.len() as f64;
    let mean = samples.iter().sum::<f64>() / count;
    (mean, samples.iter().map(|sample| (sample - mean).powi(2)).sum::<f64>().sqrt() / count)
}

#[test]
#[ignore = "a measurement, which takes minutes in a release build"]
fn following_the_odds_beats_drawing_to_17_in_every_seat() {
    for (players, rounds) in [(2, 200_000), (3, 50_000), (7, 10_000)] {
        for seat in 0..players {
            let gains =
                |follows| (0..rounds).map(|seed| round(players, seat, follows, seed)).collect::<Vec<_>>();
            let (basic, perfect) = (gains(false), gains(true));
            let better: Vec<_> = perfect.iter().zip(&basic).map(|(perfect, basic)| perfect - basic).collect();
            let [basic, perfect, better] = [basic, perfect, better].map(|samples| mean(&samples));
            println!(
                "{seat} of {players}: to 17 {basic:+.3?}, by the odds {perfect:+.3?}, better by {better:+.3?}"
            );
            assert!(better.0 > 0.0);
        }
    }
}
