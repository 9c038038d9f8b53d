//! Where the table of openings comes from.

use std::fmt::Write;

use crate::cows_and_bulls::solver::code::{Code, FOUND};
use crate::cows_and_bulls::solver::openings::{LEAST_SECRETS, TEXT, name};
use crate::cows_and_bulls::solver::position::Position;
use crate::cows_and_bulls::solver::relabel::Relabelling;
use crate::cows_and_bulls::solver::search::{Effort, best_guess};

const LONG: Effort = Effort { widths: &[1, 4, 16, 64], work: 1_000_000_000 };

fn write_replies(position: &Position, guess: Code, text: &mut String) {
    for clue in 0..FOUND {
        let mut next = position.clone();
        next.learn(guess, clue);
        if next.secrets.len() >= LEAST_SECRETS {
            let next = Relabelling::to_standard(&next, 0).position(&next);
            let reply = best_guess(&next, LONG);
            writeln!(text, "{} -> {}", name(&next), reply.digits()).unwrap();
            write_replies(&next, reply, text);
        }
    }
}

#[test]
#[ignore = "takes minutes in a release build, and rewrites openings.txt if the search has changed"]
fn the_openings_are_what_a_long_search_finds() {
    // The first guess is given, not searched for. With no leading zero, it is better to leave the 0 out.
    let mut text = String::from("5040 -> 0123\n4536 -> 1234\n");
    // Every first guess is one of these in standard form.
    for (leading_zero, first) in [(true, [0, 1, 2, 3]), (false, [1, 2, 3, 4]), (false, [1, 0, 2, 3])] {
        write_replies(&Position::after(leading_zero, &[]), Code(first), &mut text);
    }
    if text != TEXT {
        std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src/arena/solver/openings.txt"), text).unwrap();
        panic!("openings.txt was out of date and has been rewritten");
    }
}
