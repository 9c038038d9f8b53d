//! Tests on the count, as the table keeps them.

use cardroom_protocol::{Action, Event, TestStage};
use serde_json::json;

use crate::testing::{Rig, player};
use crate::{Checker, Input, TestChange};

fn change(rig: &mut Rig, number: usize, change: TestChange) {
    rig.input(Input::Test { player: player(number), change }).unwrap();
}

fn quiz(rig: &Rig, number: usize) -> Option<u32> {
    rig.table.observation(player(number)).unwrap().test?.quiz
}

fn play_round(rig: &mut Rig, players: usize) {
    (0..players).for_each(|number| rig.play(&format!("{number} bet 25")));
    while let Some(number) = (0..players).find(|&number| rig.you(number).actions.contains(&Action::Stand)) {
        rig.play(&format!("{number} stand"));
    }
}

#[test]
fn a_test_begun_alone_in_mid_shoe_gets_a_shuffle_with_a_new_commit_that_holds() {
    let mut rig = Rig::seated("casino", 1, json!({}), "");
    play_round(&mut rig, 1);
    let old = rig.view()["commit"].clone();
    change(&mut rig, 0, TestChange::Begin);
    let new = rig.view()["commit"].clone();
    assert_eq!(
        (&rig.events[..], rig.you(0).test),
        (&[Event::Shuffled { cards: 312 }][..], Some(TestStage::UnderWay))
    );
    play_round(&mut rig, 1);
    change(&mut rig, 0, TestChange::Begin);
    assert!(rig.events.is_empty(), "a reload shuffles nothing");
    let (mut checker, proofs) =
        (Checker::default(), Vec::from_iter(rig.history.iter().map(|round| round.proof.clone().unwrap())));
    assert!(old != new && new == proofs[1].commit && proofs.iter().all(|proof| checker.check(proof).is_ok()));
    assert_eq!(rig.restored().snapshot(), rig.table.snapshot());
}

#[test]
fn a_seed_that_was_given_keeps_its_commit_so_the_shuffle_waits_a_round() {
    let mut rig = Rig::seated("casino", 1, json!({}), "");
    play_round(&mut rig, 1);
    rig.play("0 seed mine");
    let commit = rig.view()["commit"].clone();
    change(&mut rig, 0, TestChange::Begin);
    assert_eq!((&rig.view()["commit"], rig.you(0).test), (&commit, Some(TestStage::AwaitingShuffle)));
    play_round(&mut rig, 1);
    assert_eq!((&rig.view()["cards_left"], rig.you(0).test), (&json!(312), Some(TestStage::UnderWay)));
}

#[test]
fn in_company_in_a_match_or_as_a_watcher_a_test_waits_for_the_shuffle() {
    for (players, tested, rounds) in [(2, 0, None), (1, 5, None), (1, 0, Some(99))] {
        let mut rig =
            Rig::seated("casino", players, json!({"decks": 2, "seats": players, "rounds": rounds}), "");
        rig.enter(5, "Watcher", false).unwrap();
        play_round(&mut rig, players);
        change(&mut rig, tested, TestChange::Begin);
        while rig.view()["cards_left"] != 104 {
            assert_eq!((rig.you(tested).test, quiz(&rig, tested)), (Some(TestStage::AwaitingShuffle), None));
            play_round(&mut rig, players);
        }
        assert!(rig.history.len() > 4);
        let quizzes = [(); 6].map(|()| (play_round(&mut rig, players), quiz(&rig, tested)).1);
        assert_eq!(quizzes, [None, None, Some(1), None, None, Some(2)]);
    }
}

#[test]
fn an_open_quiz_outlasts_a_restart_and_a_test_does_not_outlast_cards_that_were_missed() {
    let mut rig = Rig::seated("casino", 2, json!({}), "");
    change(&mut rig, 1, TestChange::Begin);
    (0..3).for_each(|_| play_round(&mut rig, 2));
    rig.restart();
    (0..2).for_each(|number| rig.join(number).unwrap());
    assert_eq!(quiz(&rig, 1), Some(1));
    change(&mut rig, 1, TestChange::CloseQuiz);
    assert_eq!(quiz(&rig, 1), None);
    rig.play("1 sit out");
    rig.disconnect(1);
    play_round(&mut rig, 1);
    rig.join(1).unwrap();
    change(&mut rig, 1, TestChange::Begin);
    assert_eq!(rig.you(1).test, Some(TestStage::AwaitingShuffle));
}
