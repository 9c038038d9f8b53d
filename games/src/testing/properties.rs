//! Random legal and illegal play under random rules. A game gets this suite by implementing [`Subject`].

use std::collections::BTreeMap;

use cardroom_protocol::{
    Action, Chips, Command, Drawn, Event, PastRound, PlayerId, Refusal, Rules, SeatNumber, View, You,
};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};

use super::{Rig, command, player};
use crate::{Checker, Table};

const PLAYERS: usize = 5;

/// What the suite needs to know about a game.
pub(crate) trait Subject {
    /// A preset and valid overrides.
    fn table() -> BoxedStrategy<(&'static str, Value)>;
    /// A stack that fits any of those tables.
    fn stack() -> BoxedStrategy<Vec<String>>;
    /// Any of the game's commands, with values in and out of range.
    fn any_move() -> BoxedStrategy<Command>;
    /// A command for one of the actions that `you` lists. It must be accepted.
    fn legal_move(action: Action, you: &You, choice: Index) -> Command;
    fn is_in_round(view: &View) -> bool;
    /// Chips that have left a bank and are not yet settled.
    fn staked(view: &View) -> Chips;
    /// Checks a round's payouts against the rules, without the game's own code.
    fn check_round(rules: &Rules, round: &PastRound);
    /// Checks that what a round's proof says was drawn is what was played.
    fn check_proof(round: &PastRound, drawn: &Drawn);
    /// The places in the stack of the cards that these steps dealt face down.
    fn dealt_face_down(steps: &[Vec<Event>]) -> Vec<usize>;
    /// The first step after which this viewer may know the card at this place in the stack.
    fn known_from(steps: &[Vec<Event>], place: usize, viewer: Option<SeatNumber>) -> Option<usize>;
}

/// Defines the suite's tests for a [`Subject`].
macro_rules! suite {
    ($subject:ty) => {
        $crate::testing::properties::suite!($subject:
            chips_are_conserved_and_no_bank_is_negative
            a_refusal_changes_nothing
            every_round_ends
            every_round_has_a_proof_of_the_commit_shown_before_it
            snapshot_and_journal_rebuild_the_live_state
            changing_a_hidden_card_changes_no_byte_sent
        );
    };
    ($subject:ty: $($property:ident)*) => {$(
        #[test]
        fn $property() {
            $crate::testing::properties::$property::<$subject>();
        }
    )*};
}

pub(crate) use suite;

#[derive(Clone, Debug)]
enum Deed {
    /// Someone who has a move makes one.
    Legal(Index, Index, Index),
    Any(usize, Option<u64>, Command),
    Join(usize),
    Watch(usize),
    Leave(usize),
    Disconnect(usize),
    /// Up to this many milliseconds pass, stopping at the first deadline.
    Wait(u64),
    /// The oldest errand comes back, however much has happened since.
    Errand,
    Restart,
}

#[derive(Clone, Debug)]
struct Script {
    table: (&'static str, Value),
    standing: bool,
    seed: u64,
    deeds: Vec<Deed>,
}

fn script<S: Subject>() -> impl Strategy<Value = Script> {
    let table_words = [
        "top up",
        "top up 3",
        "top up -1",
        "again",
        "sit out",
        "seed abc",
        "lock",
        "unlock",
        "kick P1",
        "kick P3",
        "add bot",
        "add bot counter",
        "remove bot",
        "autopilot basic",
        "autopilot counter until stopped",
        "stop",
    ];
    let any_command =
        prop_oneof![2 => S::any_move(), 1 => prop::sample::select(table_words.to_vec()).prop_map(command)];
    let deed = prop_oneof![
        50 => any::<(Index, Index, Index)>().prop_map(|(who, what, how)| Deed::Legal(who, what, how)),
        20 => (0..PLAYERS, prop::option::weighted(0.2, 0..20u64), any_command).prop_map(|(who, prompt, command)| Deed::Any(who, prompt, command)),
        10 => (0..PLAYERS).prop_map(Deed::Join),
        1 => (0..PLAYERS).prop_map(Deed::Watch),
        2 => (0..PLAYERS).prop_map(Deed::Leave),
        2 => (0..PLAYERS).prop_map(Deed::Disconnect),
        15 => Just(Deed::Errand),
        15 => prop::sample::select(vec![100, 5_000, 31_000, 700_000]).prop_map(Deed::Wait),
        1 => Just(Deed::Restart),
    ];
    (S::table(), prop::bool::weighted(0.2), any::<u64>(), prop::collection::vec(deed, 50..250))
        .prop_map(|(table, standing, seed, deeds)| Script { table, standing, seed, deeds })
}

/// `CARDROOM_TEST_SEED` and `PROPTEST_CASES` widen the search.
fn check<T: Strategy>(inputs: T, property: impl Fn(T::Value)) {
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

impl Script {
    fn open(&self, stack: &[String]) -> Rig {
        Rig::open(self.table.0, &self.table.1, stack, (!self.standing).then_some(0), self.seed).unwrap()
    }
}

fn perform<S: Subject>(rig: &mut Rig, deed: &Deed) -> Result<(), Refusal> {
    rig.events.clear();
    match *deed {
        Deed::Legal(who, what, how) => {
            let movers: Vec<_> =
                rig.connected.iter().copied().filter(|&number| !rig.you(number).actions.is_empty()).collect();
            if !movers.is_empty() {
                let (mover, you) = (*who.get(&movers), rig.you(*who.get(&movers)));
                let command = match *what.get(&you.actions) {
                    Action::TopUp => Command::TopUp { amount: you.max_top_up },
                    Action::Again => Command::Again {},
                    action => S::legal_move(action, &you, how),
                };
                rig.send(mover, Some(you.prompt), command).expect("a listed move is accepted");
                assert!(rig.you(mover).prompt > you.prompt, "an accepted move raises the prompt");
            }
        }
        Deed::Any(who, prompt, ref command) if rig.connected.contains(&who) => {
            rig.send(who, prompt, command.clone())?
        }
        Deed::Any(..) => {}
        Deed::Join(who) => rig.join(who)?,
        Deed::Watch(who) => rig.enter(who, "Twin", false)?,
        Deed::Leave(who) => rig.leave(who),
        Deed::Disconnect(who) => rig.disconnect(who),
        Deed::Wait(milliseconds) => {
            let end = crate::Moment(rig.now.0 + milliseconds);
            rig.now = rig.table.deadline().map_or(end, |deadline| deadline.clamp(rig.now, end));
            rig.tick();
        }
        Deed::Errand => drop(rig.run_errand()),
        Deed::Restart => rig.restart(),
    }
    Ok(())
}

pub(crate) fn chips_are_conserved_and_no_bank_is_negative<S: Subject>() {
    check(script::<S>(), |script| {
        let mut rig = script.open(&[]);
        let rules = rig.table.about().rules;
        let first_bank: Chips = serde_json::from_value(json!(rules)["bank"].clone()).unwrap_or_default();
        let mut banks = BTreeMap::<PlayerId, Chips>::new();
        let mut brought_in = Chips::ZERO;
        for deed in &script.deeds {
            let rounds_before = rig.history.len();
            let _ = perform::<S>(&mut rig, deed);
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

            banks = rig.all_accounts().iter().map(|account| (account.player(), account.bank())).collect();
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

pub(crate) fn a_refusal_changes_nothing<S: Subject>() {
    check(script::<S>(), |script| {
        let mut rig = script.open(&[]);
        for deed in &script.deeds {
            let before = (rig.table.snapshot(), rig.table.deadline());
            if let Err(refusal) = perform::<S>(&mut rig, deed) {
                assert_eq!((rig.table.snapshot(), rig.table.deadline()), before, "{deed:?}: {refusal}");
            }
        }
    });
}

/// Whether its players play it out, or all walk away.
pub(crate) fn every_round_ends<S: Subject>() {
    check((script::<S>(), any::<bool>(), any::<[Index; 3]>()), |(script, walk_away, [who, what, how])| {
        let mut rig = script.open(&[]);
        for deed in &script.deeds {
            let _ = perform::<S>(&mut rig, deed);
        }
        let rounds_begun = rig.table.view().table().round as usize;
        for number in 0..PLAYERS {
            if walk_away { rig.leave(number) } else { drop(rig.enter(number, "Twin", false)) }
        }
        for _ in 0..2000 {
            if rig.history.len() >= rounds_begun {
                break;
            }
            let view = rig.table.view();
            let has_bots = view.seats().iter().any(|seat| seat.bot.is_some());
            assert!((has_bots || !walk_away) && S::is_in_round(&view), "the round is stuck");
            if has_bots {
                perform::<S>(&mut rig, &Deed::Wait(1000)).unwrap();
                while rig.run_errand() {}
            }
            let awaited = (0..PLAYERS)
                .filter(|&number| rig.you(number).actions.iter().any(|&action| !is_banking(action)));
            rig.connected = awaited.collect();
            perform::<S>(&mut rig, &Deed::Legal(who, what, how)).unwrap();
        }
        let numbers: Vec<_> = rig.history.iter().take(rounds_begun).map(|round| round.round).collect();
        assert_eq!(numbers, (1..=rounds_begun as u64).collect::<Vec<_>>());
    });
}

pub(crate) fn every_round_has_a_proof_of_the_commit_shown_before_it<S: Subject>() {
    check(script::<S>(), |script| {
        let (mut rig, mut checker) = (script.open(&[]), Checker::default());
        for deed in &script.deeds {
            let (shown, rounds_before) = (rig.table.view().table().commit.clone(), rig.history.len());
            let _ = perform::<S>(&mut rig, deed);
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

fn is_banking(action: Action) -> bool {
    matches!(action, Action::TopUp | Action::Again)
}

pub(crate) fn snapshot_and_journal_rebuild_the_live_state<S: Subject>() {
    check((script::<S>(), prop::option::weighted(0.2, S::stack())), |(script, stack)| {
        let mut rig = script.open(&stack.unwrap_or_default());
        for deed in &script.deeds {
            let (snapshot, steps_before) = (rig.table.snapshot(), rig.journal.len());
            let _ = perform::<S>(&mut rig, deed);
            let rebuilt =
                Table::restore(&snapshot, rig.journal[steps_before..].iter().map(String::as_str), rig.now)
                    .unwrap();
            assert_eq!(rebuilt.snapshot(), rig.table.snapshot(), "{deed:?}");
            assert_eq!(rebuilt.view(), rig.table.view(), "{deed:?}");
        }
        assert_eq!(rig.restored().snapshot(), rig.table.snapshot());
    });
}

/// One deed as one viewer saw it: their seat, and every byte that they, or their advice, could be given.
type Sight = (Option<SeatNumber>, String);

fn watch_play<S: Subject>(script: &Script, stack: &[String]) -> (Vec<Vec<Event>>, Vec<Vec<Sight>>) {
    let mut rig = script.open(stack);
    let play = |deed| {
        let refusal = perform::<S>(&mut rig, deed).err();
        let public =
            json!([rig.table.seq(), refusal, rig.events, rig.table.view(), rig.history.last(), rig.reason])
                .to_string();
        let sight = |number| {
            let you = rig.table.you(player(number));
            (
                you.seat,
                format!(
                    "{public}{}{:?}",
                    json!([you, rig.table.puzzle(player(number))]),
                    rig.table.time_left(you.seat, rig.now)
                ),
            )
        };
        (rig.events.clone(), (0..=PLAYERS).map(sight).collect())
    };
    script.deeds.iter().take(100).map(play).unzip()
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
