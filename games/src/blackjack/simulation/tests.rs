//! Simulated rounds against the exact edge, and against what does not depend on the cards.

use cardroom_protocol::blackjack::BlackjackRules;
use cardroom_protocol::{Card, Chips, CountSystem, Counting, IndexSet, Style};

use serde_json::{Value, json};

use super::environment::SimulatedEnvironment;
use super::player::Counter;
use super::{Simulation, Tally, fast_round, through_the_engine};
use crate::blackjack::round_engine::Environment;
use crate::odds::{self, ShoeQuestion, Unseen, shoe_odds};

fn rules(preset: &str, overrides: Value) -> BlackjackRules {
    odds::rules(&crate::preset(preset).unwrap(), overrides.as_object().unwrap()).unwrap()
}

fn simulate(rules: BlackjackRules, style: Style, rounds: u64) -> Tally {
    let simulation =
        Simulation { rules, style, counting: Counting::of_style(None, None, None), rounds, seed: 1 };
    simulation.play(0..simulation.blocks(), |_| ())
}

fn assert_lands_on_the_exact_edge(preset: &str, style: Style, rounds: u64) {
    let rules = rules(preset, json!({"reshuffle_below": 416}));
    let exact = shoe_odds(&ShoeQuestion { rules: (&rules).into(), unseen: Unseen::whole(rules.decks) }).edge;
    let tally = simulate(rules, style, rounds);
    let (edge, error) = (tally.edge(), tally.standard_error().unwrap());
    assert!(error < 1.2 / (rounds as f64).sqrt(), "{preset}, {style}: an error of {error}");
    assert!((edge - exact).abs() < 4.0 * error, "{preset}, {style}: {edge} ± {error}, exactly {exact}");
}

#[test]
fn exact_play_from_a_full_shoe_lands_on_the_exact_edge() {
    for (preset, rounds) in [("vegas", 100_000), ("classic", 300_000), ("shark", 100_000)] {
        assert_lands_on_the_exact_edge(preset, Style::Perfect, rounds);
    }
}

/// Basic strategy gives up a little to exact play, which is less than this many rounds can show.
#[test]
fn basic_strategy_from_a_full_shoe_lands_near_the_exact_edge() {
    for (preset, rounds) in [("vegas", 2_000_000), ("classic", 500_000), ("shark", 100_000)] {
        assert_lands_on_the_exact_edge(preset, Style::Basic, rounds);
    }
}

#[test]
fn the_fast_path_gives_what_the_round_engine_does_from_the_same_cards() {
    for (changes, system) in [
        (json!({}), "hi-lo"),
        (
            json!({"decks": 1, "reshuffle_below": 0, "dealer": "s17", "split_by": "rank", "blackjack_pays": "6:5", "double": "9-11"}),
            "zen",
        ),
        (
            json!({"decks": 2, "max_hands": 1, "double": "none", "surrender": "none", "insurance": false}),
            "ko",
        ),
    ] {
        let counting = Counting {
            system: system.parse().unwrap(),
            indices: IndexSet::All,
            ramp: "-3:0,0:0.01,2:37.77".parse().ok(),
        };
        let simulation = Simulation {
            rules: rules("vegas", changes),
            style: Style::Counter,
            counting,
            rounds: 200_000,
            seed: 1,
        };
        let player = || Counter::with(&simulation.rules, &simulation.counting);
        assert!(fast_round::suits(&simulation.rules));
        assert_eq!(
            simulation.play(0..4, |_| ()),
            simulation.play_as(player(), through_the_engine, 0..4, |_| ()),
            "{system}"
        );
    }
}

#[test]
fn counting_beats_a_deeply_dealt_deck() {
    let tally = simulate(rules("trainer", json!({"decks": 1})), Style::Counter, 500_000);
    assert!(tally.edge() > 4.0 * tally.standard_error().unwrap(), "{}", tally.edge());
}

#[test]
fn blocks_add_up_to_the_same_in_any_order_and_differ_by_seed() {
    for (style, rounds) in [(Style::Counter, 140_000), (Style::Perfect, 4_500)] {
        let rules = rules("vegas", json!({"decks": 1, "max_bet": if rounds > 5_000 { 80 } else { 10 }}));
        let (simulation, mut reported) =
            (Simulation { rules, style, counting: Counting::default(), rounds, seed: 7 }, 0);
        let whole = simulation.play(0..simulation.blocks(), |rounds| reported += rounds);
        let parts: Tally = [simulation.play([2, 0], |_| ()), simulation.play([1], |_| ())].into_iter().sum();
        assert_eq!((parts, whole.rounds(), reported), (whole, rounds, rounds));
        assert_ne!(
            Simulation { seed: 8, ..simulation.clone() }.play([2], |_| ()),
            simulation.play([2], |_| ())
        );
    }
}

#[test]
fn the_size_of_a_flat_bet_makes_no_difference() {
    let edge = |bet: f64| {
        let rules =
            rules("vegas", json!({"min_bet": bet, "max_bet": bet, "bank": bet, "blackjack_pays": "6:5"}));
        simulate(rules, Style::Basic, 10_000).edge()
    };
    assert!((edge(0.01) - edge(1e9)).abs() < 1e-15);
}

#[test]
fn every_style_plays_a_shoe_that_is_never_reshuffled() {
    for (style, dealer) in Style::ALL.into_iter().zip(["optimal", "chase", "h17"]) {
        let rules = rules("vegas", json!({"decks": 1, "reshuffle_below": 0, "dealer": dealer}));
        assert!(simulate(rules, style, 40).edge().abs() < 1.0);
    }
}

#[test]
fn an_empty_shoe_is_refilled_with_all_but_the_cards_on_the_table() {
    let mut environment = SimulatedEnvironment::new(1, CountSystem::HI_LO, 1, 0);
    let mut draw = |cards: usize| {
        environment.start_round(0);
        let mut drawn: Vec<_> = (0..cards).map(|_| environment.draw()).collect();
        drawn.sort();
        (drawn, environment.shoe().cards_left())
    };
    assert_eq!(draw(49).1, 3);
    assert_eq!(draw(52), (Card::all().collect(), 0));
}

#[test]
fn the_edge_weighs_each_round_by_its_bet() {
    let mut tally = Tally::default();
    tally.count(Chips::whole(1), Chips::whole(-1));
    assert_eq!(tally.standard_error(), None);
    tally.count(Chips::whole(3), Chips::whole(3));
    // The rounds miss an edge of a half by 1.5 chips each: √(4.5 × 2) over 4 chips bet.
    assert_eq!((tally.edge(), tally.standard_error()), (0.5, Some(0.75)));
}
