//! Indices against the published ones, and against real shoes.

use cardroom_protocol::blackjack::{BlackjackRules, Departures, IndexPlay};
use cardroom_protocol::{Action, Card, Chips, Counting, IndexSet};
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::{CountedGame, ramp_bet};
use crate::cards::{Count, Unseen, completes_natural, kind};
use crate::odds::{self, HandQuestion, Moves, Situation, hand_odds};

fn rules(changes: Value) -> BlackjackRules {
    odds::rules(&crate::preset("trainer").unwrap(), changes.as_object().unwrap()).unwrap()
}

fn counting(system: &str, indices: IndexSet) -> Counting {
    Counting { system: system.parse().unwrap(), indices, ramp: None }
}

fn departures(rules: &BlackjackRules, system: &str, indices: IndexSet) -> Departures {
    CountedGame::new(rules, &counting(system, indices)).playbook().printed().departures.unwrap()
}

fn name(play: &IndexPlay) -> String {
    format!("{} v {}: {} {}", play.hand, play.up, play.below, play.from)
}

#[test]
fn hi_lo_is_within_one_of_the_published_indices_and_ranks_them_high() {
    let rules = rules(json!({"surrender": "none"}));
    let [all, few] =
        [IndexSet::All, IndexSet::Illustrious18].map(|indices| departures(&rules, "hi-lo", indices));
    let published = include_str!("../../../../tests/data/hi-lo-indices.jsonl").lines();
    for mut line in published.clone().map(|line| line.parse::<Value>().unwrap()) {
        line["worth"] = 0.into();
        let known: IndexPlay = serde_json::from_value(line).unwrap();
        let (place, found) =
            all.indices.iter().enumerate().find(|(_, play)| name(play) == name(&known)).unwrap();
        assert!(
            (found.index - known.index).abs() <= 1 && place < 25 && few.indices.contains(found),
            "{found:?} at {place}"
        );
    }
    assert_eq!((few.indices.len(), few.insurance_index), (published.count(), Some(3)));
    assert_eq!(name(&all.indices[0]), "hard 16 v T: hit stand");
    assert!(all.indices.is_sorted_by(|one, next| one.worth >= next.worth && next.worth > 0.0));
}

#[test]
fn surrender_adds_its_four_plays_and_rules_without_a_move_have_no_index_for_it() {
    let found = departures(&rules(json!({})), "hi-lo", IndexSet::Illustrious18).indices;
    let index = |hand: &str, up: &str| {
        found.iter().find(|it| it.hand == hand && it.up == up && it.from == Action::Surrender).unwrap().index
    };
    // Schlesinger's "Fab 4".
    for (hand, up, published) in
        [("hard 14", "T", 3), ("hard 15", "T", 0), ("hard 15", "9", 2), ("hard 15", "A", 1)]
    {
        assert!((index(hand, up) - published).abs() <= 1, "{hand} against {up}: {}", index(hand, up));
    }
    assert_eq!(found.len(), 21);
    let bare = departures(
        &rules(json!({"double": "none", "max_hands": 1, "surrender": "none"})),
        "hi-lo",
        IndexSet::All,
    );
    assert!(
        bare.indices
            .iter()
            .flat_map(|it| [it.below, it.from])
            .all(|action| matches!(action, Action::Hit | Action::Stand))
    );
}

#[test]
fn a_pair_that_is_not_split_follows_its_totals_index_and_one_that_is_does_not() {
    let chart = &CountedGame::new(&rules(json!({})), &counting("hi-lo", IndexSet::All)).playbook().chart;
    let play = |pair, up: usize, count| chart.play(Situation::Pair(pair), up - 1, Moves::ALL, count);
    assert_eq!([play(5, 10, 0), play(5, 10, 6)], [Action::Hit, Action::Double]);
    assert_eq!(
        (play(8, 8, 8), chart.play(Situation::Hard(16), 7, Moves::ALL, 8)),
        (Action::Split, Action::Surrender)
    );
}

/// The definition, by brute force: deals real shoes, and averages the exact gain in those at each count.
#[test]
fn an_index_is_where_the_better_move_changes_on_average_over_real_shoes() {
    // Indices come from average shoes, so one may be a count out where the moves are this close. A count is worth
    // about 0.007 of a bet.
    const NEAR_TIE: f64 = 0.002;
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for (changes, system, hand, up) in [
        (json!({"decks": 1, "penetration": 65}), "hi-lo", "hard 10", "T"),
        (json!({"decks": 1, "penetration": 65}), "hi-opt-2", "hard 9", "7"),
        (json!({"decks": 2, "dealer": "h17"}), "zen", "pair T", "6"),
        (json!({"decks": 2}), "ko", "hard 10", "A"),
        (json!({"decks": 2, "hole_card": false, "surrender": "none"}), "omega-2", "hard 11", "T"),
    ] {
        let rules = BlackjackRules { max_hands: 2, ..rules(changes) };
        let found = departures(&rules, system, IndexSet::All).indices;
        let play = found
            .iter()
            .find(|it| it.hand == hand && it.up == up && matches!(it.from, Action::Double | Action::Split))
            .unwrap();
        let [below, from] =
            [play.index - 1, play.index].map(|count| mean_gain(&rules, system, play, count, &mut rng));
        assert!(
            below.0 < NEAR_TIE + 2.5 * below.1 && from.0 > -NEAR_TIE - 2.5 * from.1,
            "{system}, {play:?}: {below:?} below, {from:?} from"
        );
    }
}

/// Of `from` over `below`, with its standard error.
fn mean_gain(
    rules: &BlackjackRules,
    system: &str,
    play: &IndexPlay,
    count: i32,
    rng: &mut ChaCha8Rng,
) -> (f64, f64) {
    let mut cards: Vec<Card> = Card::all().cycle().take(52 * usize::from(rules.decks)).collect();
    let up: Card = format!("{}s", play.up).parse().unwrap();
    cards.remove(up.index());
    let (mut gains, deepest) = (Vec::new(), cards.len() - usize::from(rules.reshuffle_below) + 5);
    while gains.len() < 800 {
        let hand = cards.partial_shuffle(rng, 2).0.to_vec();
        let is_pair = odds::Unseen::from_iter(hand.clone()).0[9] == 2;
        if (if is_pair { "pair T".into() } else { Situation::of(&hand, Moves::default()).to_string() })
            != play.hand
        {
            continue;
        }
        let (rest, discards) = (cards.len() - 2, rng.random_range(0..=deepest - 2));
        let unseen = Unseen::from_iter(cards[..rest].partial_shuffle(rng, discards).1.iter().copied());
        if Count::of(system.parse().unwrap(), rules.decks, &unseen).whole() == count {
            let ev = hand_odds(&HandQuestion::alone(rules, unseen, &hand, up).unwrap()).unwrap().ev;
            // A shoe counts for as often as the peek lets the hand be played.
            let naturals =
                completes_natural(kind(up)).filter(|_| rules.hole_card).map_or(0, |hole| unseen.0[hole]);
            let is_played = 1.0 - f64::from(naturals) / f64::from(unseen.cards_left());
            gains.push(is_played * (ev.of(play.from).unwrap() - ev.of(play.below).unwrap()));
        }
    }
    let (samples, mean) = (gains.len() as f64, gains.iter().sum::<f64>() / gains.len() as f64);
    (mean, gains.iter().map(|gain| (gain - mean).powi(2)).sum::<f64>().sqrt() / samples)
}

#[test]
fn odd_games_and_counts_have_sane_indices() {
    for (changes, system) in [
        (json!({"decks": 1, "reshuffle_below": 0}), "-1,0,0,0,1,0,0,0,0,0"),
        (json!({"decks": 1, "reshuffle_below": 52, "dealer": "chase"}), "1,-1,-1,-1,-1,-1,0,0,0,1"),
        (json!({"decks": 1}), "4,0,0,0,0,0,0,0,0,0"),
        (json!({"decks": 8}), "5,5,5,5,5,-5,-5,-5,-5,-1"),
    ] {
        for play in departures(&rules(changes), system, IndexSet::All).indices {
            assert!(play.below != play.from && play.worth.abs() < 1.0, "{system}: {play:?}");
        }
    }
    assert_eq!(
        departures(&rules(json!({})), "-1,0,0,0,1,0,0,0,0,0", IndexSet::Insurance).insurance_index,
        None
    );
}

#[test]
fn the_usual_ramp_bets_the_hi_lo_true_count_and_its_like_in_other_systems() {
    let bets = |system, counts: [i32; 4]| {
        counts.map(|count| ramp_bet(&rules(json!({})), &counting(system, IndexSet::None), count))
    };
    assert_eq!(bets("hi-lo", [-3, 1, 3, 12]), [10, 10, 30, 80].map(Chips::whole));
    assert_eq!(bets("-2,2,2,2,2,2,0,0,0,-2", [-6, 3, 6, 24]), [10, 10, 30, 80].map(Chips::whole));
    // KO's pivot of +4 is a true count of about 4 at any depth.
    assert_eq!(bets("ko", [-20, -8, 5, 30]), [10, 10, 40, 80].map(Chips::whole));
}
