//! Another kind of run: a club that holds tournaments through the same faults.
//!
//! `member`s play, come and go, and spy, while an `organiser` interferes. `oracle` replays the club's commits, `recount`
//! works out what they should hold, and `secrecy` follows what may be known of duplicate deals.

mod lost_messages;
mod member;
mod oracle;
mod organiser;
mod recount;
mod run;
mod secrecy;
mod spy;
mod stored_club;

use std::collections::BTreeSet;
use std::ops::Range;

pub(super) use oracle::ClubOracle;

use super::run::Report;
use crate::tests::seeded;

const SEEDS: Range<u64> = 0..10;
/// Each once found a fault.
const KEPT_SEEDS: &[u64] = &[194];

pub(super) fn simulate(seed: u64) -> Result<Report, String> {
    seeded::run(run::run(seed)).map_err(|cause| {
        format!("seed {seed} failed: {cause}\nTo replay it: tests/simulate {seed} 1 tournaments")
    })
}

fn must_pass(seed: u64) -> Report {
    simulate(seed).unwrap_or_else(|why| panic!("{why}"))
}

#[test]
fn every_tournament_ends_and_counts_once_through_every_fault() {
    let reached = BTreeSet::from_iter(SEEDS.flat_map(|seed| must_pass(seed).reached.into_keys()));
    for wanted in ["blackjack", "duel", "video poker", "an arena", "duplicate", "skill", "a knockout"] {
        assert!(reached.contains(&*format!("stages of {wanted}")), "no seed plays {wanted}: {reached:?}");
    }
}

#[test]
fn the_faults_that_seeds_have_found_stay_mended() {
    KEPT_SEEDS.iter().for_each(|&seed| drop(must_pass(seed)));
}

#[test]
fn one_seed_gives_one_digest() {
    assert_eq!(must_pass(2).digest, must_pass(2).digest);
}
