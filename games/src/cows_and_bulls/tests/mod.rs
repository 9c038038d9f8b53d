//! The arena, played at a table.

mod clocks;
mod crowds;
mod hosts;
mod play;
mod subject;

use serde_json::Value;

use crate::testing::Rig;

fn arena(players: usize, mut rules: Value, stack: &str) -> Rig {
    rules["seats"] = players.into();
    Rig::seated("cows-and-bulls", players, rules, stack)
}

fn ranked(rig: &Rig, field: &str) -> Value {
    rig.view()["ranking"].as_array().unwrap().iter().map(|placing| placing[field].clone()).collect()
}

#[test]
fn stored_json_is_unchanged() {
    use super::match_state::{Finisher, Searcher};
    use super::record::Record;
    use super::state::Arena;
    crate::testing::stored::assert_game_unchanged::<Arena, Record<(Finisher, Searcher)>>(include_str!(
        "stored.txt"
    ));
}
