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
