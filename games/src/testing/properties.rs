//! What must hold however a table is played. A game gets this suite by implementing [`Subject`].

use std::collections::BTreeMap;

use cardroom_protocol::{Chips, Code, Event, Name, PlayerId, SeatNumber, Stage};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::json;

use super::script::{Operation, PLAYERS, Script, perform, script};
use super::{Subject, player};
use crate::{Checker, Closure, Input, Table};

/// Defines the suite's tests for a [`Subject`].
macro_rules! suite {
    ($subject:ty) => {
        $crate::testing::properties::suite!($subject:
            chips_are_conserved_and_no_bank_is_negative
            a_refusal_changes_nothing
            every_round_ends
            emptying_a_table_settles_its_round_and_stores_every_bank
            every_round_has_a_proof_of_the_commit_shown_before_it
            snapshot_and_journal_rebuild_the_live_state
            changing_a_hidden_card_changes_no_byte_sent
            standings_count_settled_rounds_alone
            a_restored_backup_deals_from_no_seed_that_it_held
        );

        #[test]
        fn coming_and_going_adds_no_time_to_a_deadline() {
            $crate::testing::deadlines::coming_and_going_adds_no_time_to_a_deadline::<$subject>();
        }

        #[test]
        fn nobody_keeps_others_waiting_without_a_deadline() {
            $crate::testing::deadlines::nobody_keeps_others_waiting_without_a_deadline::<$subject>();
        }
    };
    ($subject:ty: $($property:ident)*) => {$(
        #[test]
        fn $property() {
            $crate::testing::properties::$property::<$subject>();
        }
    )*};
}

pub(crate) use suite;

/// `CARDROOM_TEST_SEED` and `PROPTEST_CASES` widen the search.
pub(super) fn check<T: Strategy>(inputs: T, property: impl Fn(T::Value)) {
    let seed = std::env::var("CARDROOM_TEST_SEED").map_or(7076, |seed| seed.parse().unwrap());
    let cases = std::env::var("PROPTEST_CASES").map_or(100, |cases| cases.parse().unwrap());
    let config =
        Config { cases, rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&inputs, |input| {
        property(input);
        Ok(())
    });
    outcome.unwrap();
}

pub(crate) fn chips_are_conserved_and_no_bank_is_negative<S: Subject>() {
    check(script::<S>(), |script| {
        let mut rig = script.open(&[]);
        let rules = rig.table.about().rules;
        let first_bank: Chips = serde_json::from_value(json!(rules)["bank"].clone()).unwrap_or_default();
        let mut banks = BTreeMap::<PlayerId, Chips>::new();
        let mut brought_in = Chips::ZERO;
        for operation in &script.operations {
            let rounds_before = rig.history.len();
            let _ = perform::<S>(&mut rig, operation);
            for event in &rig.events {
                brought_in += match *event {
                    Event::ToppedUp { amount, .. } => amount,
                    Event::Restarted { seat, bank } => {
                        let view = rig.table.view();
                        let player = view.seats().iter().find(|known| known.seat == seat).unwrap().player;
                        // A bot starts again in the step that settles its last hand.
                        let mut settled = rig.history[rounds_before..].iter().flat_map(|round| &round.seats);
                        bank - settled
                            .find(|past| past.player == player)
                            .map_or(banks[&player], |past| past.bank)
                    }
                    _ => Chips::ZERO,
                };
            }
            rig.history[rounds_before..].iter().for_each(|round| S::check_round(&rules, round));

            banks = rig.all_accounts().iter().map(|account| (account.player(), account.bank)).collect();
            assert!(banks.values().all(|&bank| bank >= Chips::ZERO), "{banks:?}");
            let won: Chips = rig.history.iter().flat_map(|round| &round.seats).map(|seat| seat.net).sum();
            let staked = S::staked(&rig.table.view());
            assert_eq!(
                banks.values().copied().sum::<Chips>() + staked,
                first_bank.times(banks.len() as i64, 1) + brought_in + won
            );
            assert_eq!(rig.all_accounts().iter().map(|account| account.net()).sum::<Chips>() + staked, won);
        }
    });
}

pub(crate) fn standings_count_settled_rounds_alone<S: Subject>() {
    check((script::<S>(), any::<[Index; 2]>()), |(script, places)| {
        let script = script.with_restores(&places);
        let mut rig = script.open(&[]);
        for operation in &script.operations {
            let _ = perform::<S>(&mut rig, operation);
            for standing in rig.table.accounts_with_stakes().map(|account| account.standing(1)) {
                let played = rig.history.iter().flat_map(|round| &round.seats);
                let won: Chips =
                    played.filter(|seat| seat.player == standing.player).map(|seat| seat.net).sum();
                assert_eq!((standing.net, standing.bank - standing.bought), (won, won), "{operation:?}");
            }
        }
    });
}

pub(crate) fn a_restored_backup_deals_from_no_seed_that_it_held<S: Subject>() {
    check((script::<S>(), any::<[Index; 3]>()), |(script, places)| {
        let script = script.with_restores(&places);
        let (mut rig, mut checker, mut spoilt) = (script.open(&[]), Checker::default(), Vec::new());
        for operation in &script.operations {
            let before = rig.table.view();
            let _ = perform::<S>(&mut rig, operation);
            if let Operation::RestoreBackup = operation {
                spoilt.push(before.table().commit.clone().unwrap());
                let rounds = rig.history.len();
                assert!(!S::is_in_round(&rig.table.view()));
                // A second start from the same store is an ordinary restart.
                let afresh = rig.table.snapshot();
                rig.restart();
                assert_eq!((rig.table.snapshot(), rig.history.len()), (afresh, rounds));
            }
        }
        for proof in rig.history.iter().map(|round| round.proof.as_ref().unwrap()) {
            assert_eq!((spoilt.contains(&proof.commit), checker.check(proof)), (false, Ok(())));
        }
    });
}

pub(crate) fn a_refusal_changes_nothing<S: Subject>() {
    check(script::<S>(), |script| {
        let mut rig = script.open(&[]);
        for operation in &script.operations {
            let before = (rig.table.snapshot(), rig.table.deadline());
            if let Err(refusal) = perform::<S>(&mut rig, operation) {
                assert_eq!((rig.table.snapshot(), rig.table.deadline()), before, "{operation:?}: {refusal}");
            }
        }
    });
}

/// Whether its players play it out, or all walk away.
pub(crate) fn every_round_ends<S: Subject>() {
    check((script::<S>(), any::<bool>(), any::<[Index; 3]>()), |(script, walk_away, [who, what, how])| {
        let mut rig = script.open(&[]);
        for operation in &script.operations {
            let _ = perform::<S>(&mut rig, operation);
        }
        let rounds_begun = rig.table.view().table().round as usize;
        let walk_away = walk_away && !S::HAND_WAITS;
        for number in 0..PLAYERS {
            if walk_away { rig.leave(number) } else { drop(rig.enter(number, "Twin", S::HAND_WAITS)) }
        }
        for _ in 0..2000 {
            if rig.history.len() >= rounds_begun {
                break;
            }
            let view = rig.table.view();
            let has_bots = view.seats().iter().any(|seat| seat.bot.is_some());
            assert!((has_bots || !walk_away) && S::is_in_round(&view), "the round is stuck");
            if has_bots {
                perform::<S>(&mut rig, &Operation::Wait(1000)).unwrap();
                while rig.run_bot_job() {}
            }
            let awaited = (0..PLAYERS)
                .filter(|&number| rig.you(number).actions.iter().any(|&action| !action.is_banking()));
            rig.connected = awaited.collect();
            perform::<S>(&mut rig, &Operation::Legal(who, what, how)).unwrap();
        }
        let numbers: Vec<_> = rig.history.iter().take(rounds_begun).map(|round| round.round).collect();
        assert_eq!(numbers, (1..=rounds_begun as u64).collect::<Vec<_>>());
    });
}

pub(crate) fn emptying_a_table_settles_its_round_and_stores_every_bank<S: Subject>() {
    check(script::<S>(), |script| {
        let mut rig = script.open(&[]);
        for operation in &script.operations {
            let _ = perform::<S>(&mut rig, operation);
        }
        rig.input(Input::Close(Closure::Ordered)).unwrap();
        assert_eq!((rig.table.size(), rig.history.len() as u64), (0, rig.table.view().table().round));
        let won: Chips = rig.history.iter().flat_map(|round| &round.seats).map(|seat| seat.net).sum();
        assert_eq!(rig.accounts.values().map(|account| account.net()).sum::<Chips>(), won);

        let join = Input::Join { player: PlayerId::from_random([7; 16]), name: Name::guest(), account: None };
        assert_eq!(rig.input(join.clone()).unwrap_err().code, Code::NoTable);
        rig.input(Input::Reopen).unwrap();
        // A lock outlasts a closing.
        if !rig.table.listing().locked {
            rig.input(join).unwrap();
            assert!(
                matches!(rig.table.listing().stage, None | Some(Stage::Waiting))
                    || rig.table.listing().seats == 1
            );
        }
    });
}

pub(crate) fn every_round_has_a_proof_of_the_commit_shown_before_it<S: Subject>() {
    check(script::<S>(), |script| {
        let (mut rig, mut checker) = (script.open(&[]), Checker::default());
        for operation in &script.operations {
            let (shown, rounds_before) = (rig.table.view().table().commit.clone(), rig.history.len());
            let _ = perform::<S>(&mut rig, operation);
            match &rig.history[rounds_before..] {
                [] => {
                    assert_eq!(rig.table.view().table().commit, shown, "a commit stands until its round ends")
                }
                [round] => {
                    let proof = round.proof.as_ref().unwrap();
                    assert_eq!(
                        (Some(&proof.commit), checker.check(proof)),
                        (shown.as_ref(), Ok(())),
                        "{proof:?}"
                    );
                    S::check_proof(round, &proof.drawn);
                }
                _ => panic!("a round was dealt from a commit that nobody had seen"),
            }
        }
    });
}

pub(crate) fn snapshot_and_journal_rebuild_the_live_state<S: Subject>() {
    check((script::<S>(), prop::option::weighted(0.2, S::stack())), |(script, stack)| {
        let mut rig = script.open(&stack.unwrap_or_default());
        for operation in &script.operations {
            let (snapshot, steps_before) = (rig.table.snapshot(), rig.journal.len());
            let _ = perform::<S>(&mut rig, operation);
            let rebuilt =
                Table::restore(&snapshot, rig.journal[steps_before..].iter().map(String::as_str), rig.now)
                    .unwrap();
            assert_eq!(rebuilt.snapshot(), rig.table.snapshot(), "{operation:?}");
            assert_eq!(rebuilt.view(), rig.table.view(), "{operation:?}");
            assert!(rebuilt.has_index_of(&rig.table), "{operation:?}");
            for player in (0..PLAYERS).map(player) {
                // Watchers are not stored.
                let mut you = rig.table.you(player);
                (you.watching, you.watchers) = Default::default();
                assert_eq!(rebuilt.you(player), you, "{operation:?}");
            }
        }
        assert_eq!(rig.restored().snapshot(), rig.table.snapshot());
    });
}

/// One operation as one viewer saw it: their seat, and every byte that they, or their advice, could be given.
type Seen = (Option<SeatNumber>, String);

fn watch_play<S: Subject>(script: &Script, stack: &[String]) -> (Vec<Vec<Event>>, Vec<Vec<Seen>>) {
    let mut rig = script.open(stack);
    let play = |operation| {
        let refusal = perform::<S>(&mut rig, operation).err();
        let public =
            json!([rig.table.seq(), refusal, rig.events, rig.table.view(), rig.history.last(), rig.reason])
                .to_string();
        let sight = |number| {
            let you = rig.table.you(player(number));
            (
                you.seat,
                format!(
                    "{public}{}{:?}",
                    json!([you, rig.table.observation(player(number))]),
                    rig.table.time_left(you.seat, rig.now)
                ),
            )
        };
        (rig.events.clone(), (0..=PLAYERS).map(sight).collect())
    };
    script.operations.iter().take(100).map(play).unzip()
}

pub(crate) fn changing_a_hidden_card_changes_no_byte_sent<S: Subject>() {
    check((script::<S>(), S::stack(), any::<(Index, bool)>()), |(script, stack, (choice, prefers_dealt))| {
        let (events, sights) = watch_play::<S>(&script, &stack);
        let last = stack.len() - 1;
        let face_down: Vec<_> =
            S::dealt_face_down(&events).into_iter().filter(|&place| place < last).collect();
        let place =
            if prefers_dealt && !face_down.is_empty() { *choice.get(&face_down) } else { choice.index(last) };
        let mut other_stack = stack;
        other_stack.swap(place, last);
        let (other_events, other_sights) = watch_play::<S>(&script, &other_stack);

        for viewer in 0..=PLAYERS {
            for (step, (seen, seen_otherwise)) in sights.iter().zip(&other_sights).enumerate() {
                let seat = seen[viewer].0;
                let knows = |events: &[Vec<Event>], place| {
                    S::known_from(events, place, seat).is_some_and(|from| from <= step)
                };
                if [place, last].iter().any(|&place| knows(&events, place) || knows(&other_events, place)) {
                    break;
                }
                assert_eq!(seen[viewer], seen_otherwise[viewer], "step {step}, card {place}");
            }
        }
    });
}
