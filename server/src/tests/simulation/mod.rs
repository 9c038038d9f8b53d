//! Whole clusters on one thread in virtual time: the real connections, actors, relays and leases, through seeded faults.
//!
//! `world` is everything outside the nodes, `faults` breaks it, `player`s play through that, and `oracle` checks all
//! that is stored and shown. `tournaments` is a second kind of run. `tests/simulate` runs any seeds.

mod bus;
mod client;
mod faults;
mod newer_nodes;
mod node;
mod oracle;
mod player;
mod recovery;
mod run;
mod tournaments;
mod world;

use std::collections::BTreeMap;
use std::ops::Range;

use super::seeded;
use crate::store::PlantedBug;

const SEEDS: Range<u64> = 0..36;
/// Each once found a fault.
const KEPT_SEEDS: &[u64] = &[183, 583, 1092, 1366];

fn simulate(seed: u64, bug: Option<PlantedBug>) -> Result<run::Report, String> {
    seeded::run(run::run(seed, bug))
        .map_err(|cause| format!("seed {seed} failed: {cause}\nTo replay it: tests/simulate {seed} 1"))
}

fn must_pass(seeds: impl IntoIterator<Item = u64>) {
    seeds.into_iter().for_each(|seed| drop(simulate(seed, None).unwrap_or_else(|why| panic!("{why}"))));
}

#[test]
fn every_promise_holds_through_every_fault() {
    must_pass(SEEDS);
}

#[test]
fn the_faults_that_seeds_have_found_stay_mended() {
    must_pass(KEPT_SEEDS.iter().copied());
}

#[test]
fn one_seed_gives_one_digest() {
    let digests = [2, 2, 3, 3].map(|seed| simulate(seed, None).unwrap().digest);
    assert_eq!((&digests[0], &digests[2]), (&digests[1], &digests[3]));
    assert_ne!(digests[0], digests[2]);
}

#[test]
fn each_planted_bug_is_found() {
    for (bug, finding) in [
        (PlantedBug::NoFencing, "a commit from before the latest claim"),
        (PlantedBug::EarlyRelease, "shown before it was stored"),
        (PlantedBug::NoPromptCheck, "made twice"),
    ] {
        let failure = SEEDS.into_iter().find_map(|seed| simulate(seed, Some(bug)).err());
        assert!(failure.as_ref().is_some_and(|it| it.contains(finding)), "{bug:?}: {failure:?}");
    }
}

#[test]
#[ignore = "tests/simulate runs it"]
fn chosen_seeds() {
    let [first, count] =
        ["SIMULATE_FIRST", "SIMULATE_COUNT"].map(|it| std::env::var(it).unwrap().parse().unwrap());
    let has_club = std::env::var("SIMULATE_KIND").is_ok_and(|kind| kind == "tournaments");
    let (mut faults, mut reached) = (BTreeMap::<_, u64>::new(), BTreeMap::<_, u64>::new());
    for seed in (first..=u64::MAX).take(count as usize) {
        let outcome = if has_club { tournaments::simulate(seed) } else { simulate(seed, None) };
        let report = outcome.unwrap_or_else(|why| {
            eprintln!("{why}");
            std::process::exit(1)
        });
        println!("seed {seed} {}", report.digest);
        report.faults.into_iter().for_each(|(kind, count)| *faults.entry(kind).or_default() += count);
        report.reached.into_iter().for_each(|(case, count)| *reached.entry(case).or_default() += count);
    }
    reached.iter().for_each(|(case, count)| eprintln!("{count:>9} {case}"));
    faults.iter().for_each(|(kind, count)| eprintln!("{count:>9} {kind}"));
    eprintln!("{:>9} faults in all", faults.values().sum::<u64>());
}
