//! What a review tells a player.

use cardroom_protocol::cows_and_bulls::Clue;

use super::{clued, digits, play};
use crate::cows_and_bulls::solver::{expected_left, possible, review, strong_guess};

#[test]
fn a_review_gives_the_figures_that_held_at_each_guess() {
    let (secret, guesses) = (digits("4567"), ["0123", "0189", "4576", "4567"].map(digits));
    let reviewed = review(true, secret, &guesses);
    let figures: Vec<_> =
        reviewed.iter().map(|turn| (turn.possible, turn.made.fits, turn.made.left)).collect();
    assert_eq!(figures, [(5040, true, 360), (360, false, 24), (24, true, 6), (6, true, 1)]);
    assert_eq!(reviewed[3].made.guess.clue, Clue::FOUND);

    for (turn, reviewed) in reviewed.iter().enumerate() {
        let before = clued(secret, &guesses[..turn]);
        for outlook in [&reviewed.made, &reviewed.solver] {
            assert_eq!(outlook.expected_left, expected_left(true, &before, outlook.guess.digits));
            assert_eq!(outlook.left, possible(true, &[&before[..], &[outlook.guess]].concat()));
        }
    }
}

#[test]
fn a_player_who_follows_the_hints_is_never_told_of_a_better_guess() {
    for (salt, secret) in (0..).zip(["9153", "2780", "4061", "8912"].map(digits)) {
        for leading_zero in [true, false] {
            let guesses = play(secret, |guesses| strong_guess(leading_zero, guesses, salt));
            assert!(review(leading_zero, secret, &guesses).iter().all(|turn| turn.solver == turn.made));
        }
    }
}

#[test]
fn any_first_guess_is_the_solvers_own() {
    for (leading_zero, first) in [(true, "0987"), (false, "9876"), (false, "9076")] {
        assert_eq!(
            review(leading_zero, digits("1234"), &[digits(first)])[0].solver.guess.digits,
            digits(first)
        );
    }
}

#[test]
fn either_of_the_last_two_secrets_is_as_good_and_no_other_guess_is() {
    let last_is_as_good = |last| {
        let guesses = ["0123", "0145", "0126", "0127", last].map(digits);
        let last = review(true, digits("0129"), &guesses).pop().unwrap();
        assert_eq!(last.possible, 2);
        last.solver == last.made
    };
    assert_eq!(["0128", "0129", "8123"].map(last_is_as_good), [true, true, false]);
}

#[test]
fn a_repeated_guess_is_shown_a_better_one() {
    let reviewed = review(true, digits("5081"), &[digits("1234"); 100]);
    assert!(reviewed[1..].iter().all(|turn| turn.made.left == 1440 && turn.solver.expected_left < 400.0));
}
