//! Seeded fuzzing of the word grammar and the JSON commands, by themselves and against live tables and clubs.
//!
//! `FUZZ_SEEDS=1000..2000` runs other seeds, and `--nocapture` shows the counts. A seed decides the whole run, the
//! server's codes and cards too, so a failure comes back every time.

mod client;
mod clubs;
mod commands;
pub(super) mod dice;
mod lines;
pub(super) mod moves;
mod mutations;
mod oracle;
mod parsers;
mod party;
mod setting;
mod trail;

use std::ops::Range;

use party::Party;

const TURNS_A_SEED: usize = 120;
const PARSES_A_SEED: usize = 500;

/// By default, one for each preset.
fn seeds() -> Range<u64> {
    let Ok(range) = std::env::var("FUZZ_SEEDS") else { return 0..cardroom_games::presets().len() as u64 };
    let read = |(from, to): (&str, &str)| Some(from.parse().ok()?..to.parse().ok()?);
    range.split_once("..").and_then(read).expect("FUZZ_SEEDS is a range, like 1000..2000")
}

async fn play(seed: u64, trail: trail::Trail) {
    let mut party = Party::gather(seed, trail).await;
    for _ in 0..TURNS_A_SEED {
        party.take_turn().await;
    }
    party.break_up().await;
}

async fn play_in_a_club(seed: u64, trail: trail::Trail) {
    let mut party = Party::gather(seed, trail).await;
    party.found_club().await;
    for _ in 0..TURNS_A_SEED {
        party.take_club_turn().await;
    }
    party.break_up().await;
}

#[test]
fn no_input_breaks_a_live_club() {
    trail::follow_each(seeds(), play_in_a_club);
}

#[test]
fn no_input_breaks_a_live_table() {
    trail::follow_each(seeds(), play);
}

/// Inputs follow from the codes, tokens and cards that the server gave.
#[test]
fn a_seed_replays() {
    for seed in [0, 5] {
        assert_eq!(trail::follow_each(seed..seed + 1, play), trail::follow_each(seed..seed + 1, play));
    }
}

#[test]
fn any_input_is_read_as_a_command_or_refused_in_one_line() {
    trail::follow_each(seeds(), async |seed, trail| parsers::try_inputs(seed, PARSES_A_SEED, &trail));
}
