//! The arena under the property suite.

use cardroom_protocol::cows_and_bulls::{ArenaEvent, ArenaMove, ArenaYou, Digits, Phase};
use cardroom_protocol::{
    Action, Chips, Command, Drawn, Event, GameEvent, PastGame, PastRound, Rules, SeatNumber, View, You,
};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::testing::properties::suite;
use crate::testing::{Subject, command, numbered, some_of};

struct Arena;

suite!(Arena);

impl Subject for Arena {
    fn table() -> BoxedStrategy<(&'static str, Value)> {
        let choices = json!({
            "turn_limit": [1, 3, 12], "leading_zero": [true, false], "seats": [1, 2, 3, 50],
            "turn_seconds": [null, 1, 60], "pace_ms": [0, 600], "advice": [true, false],
        });
        (Just("cows-and-bulls"), some_of(choices)).boxed()
    }

    fn stack() -> BoxedStrategy<Vec<String>> {
        Just(["1234", "5678", "9012", "4321", "8765"].map(String::from).to_vec()).prop_shuffle().boxed()
    }

    fn any_move() -> BoxedStrategy<Command> {
        select(vec!["guess 0123", "guess 1234", "guess 5678", "hit", "bet 5"]).prop_map(command).boxed()
    }

    /// Mostly one that fits the clues, so that secrets are found.
    fn legal_move(_: Action, you: &You, choice: Index) -> Command {
        static ALL: std::sync::LazyLock<Vec<Digits>> =
            std::sync::LazyLock::new(|| Digits::all(false).collect());
        let guesses = ArenaYou::of(you).guesses;
        let fits = |digits: &&Digits| {
            guesses.iter().flatten().all(|guess| guess.digits.clue(**digits) == guess.clue)
        };
        let later = ALL[choice.index(ALL.len())..].iter();
        ArenaMove::Guess { digits: *later.chain(ALL.iter()).find(fits).unwrap_or(&ALL[0]) }.into()
    }

    fn is_in_round(view: &View) -> bool {
        matches!(view, View::CowsAndBulls(view) if view.phase == Phase::Playing)
    }

    fn staked(_: &View) -> Chips {
        Chips::ZERO
    }

    fn check_round(rules: &Rules, round: &PastRound) {
        let (Rules::CowsAndBulls(rules), PastGame::CowsAndBulls(past)) = (rules, &round.game) else {
            panic!()
        };
        let secret = past.secret.as_str();
        assert!(
            past.turns <= rules.turn_limit && (rules.leading_zero || !secret.starts_with('0')),
            "{round:?}"
        );
        for (placing, rank) in past.ranking.iter().zip(1..) {
            let search = &placing.search;
            let clue = |digits: &Option<Digits>| {
                let guess = digits.as_ref()?.as_str();
                let bulls = guess.chars().zip(secret.chars()).filter(|(one, other)| one == other).count();
                Some(
                    [bulls, guess.chars().filter(|&digit| secret.contains(digit)).count() - bulls]
                        .map(|n| n as u8),
                )
            };
            assert_eq!(search.digits.iter().map(clue).collect::<Vec<_>>(), search.clues, "{round:?}");
            assert_eq!(
                (search.found, search.rank),
                (search.digits.last() == Some(&Some(past.secret)), Some(rank))
            );
            assert!(search.found || search.clues.len() as u32 == past.turns, "{round:?}");
        }
        // A finder who gave up their place is among the rest.
        let finders = past.ranking.iter().map(|placing| &placing.search).take_while(|search| search.found);
        let scores: Vec<_> = finders.map(|search| (search.guesses, search.time_ms)).collect();
        assert!(scores.windows(2).filter(|pair| pair[0] > pair[1]).count() <= 1, "{round:?}");
    }

    fn check_proof(round: &PastRound, drawn: &Drawn) {
        let (PastGame::CowsAndBulls(past), Drawn::Secret { secret, .. }) = (&round.game, drawn) else {
            panic!()
        };
        assert_eq!(past.secret.as_str(), secret);
    }

    fn dealt_face_down(steps: &[Vec<Event>]) -> Vec<usize> {
        numbered(steps)
            .filter(|(_, event)| matches!(event, Event::Deal { .. }))
            .zip(0..)
            .map(|(_, place)| place)
            .collect()
    }

    fn known_from(steps: &[Vec<Event>], place: usize, _: Option<SeatNumber>) -> Option<usize> {
        let mut in_match =
            numbered(steps).skip_while(|(_, event)| **event != Event::Deal { round: place as u64 + 1 });
        in_match
            .find(|(_, event)| {
                matches!(
                    event,
                    Event::Game(GameEvent::CowsAndBulls(ArenaEvent::Clue { .. })) | Event::MatchOver { .. }
                )
            })
            .map(|(step, _)| step)
    }
}
