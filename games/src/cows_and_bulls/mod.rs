//! Cows & Bulls for any number of players, who all guess at one secret at once.

mod match_state;
mod observation;
mod play;
mod queries;
mod record;
mod rules;
pub mod solver;
mod state;
#[cfg(test)]
mod tests;
mod view;

use std::sync::Arc;

use cardroom_protocol::GameKind;
use match_state::{Finisher, Match, Searcher, Try};
use observation::ArenaObservation;
pub(crate) use queries::{Found, look_up};
use serde_json::from_str;
use state::{Arena, Fact, Stopwatch};

use crate::overrides;
use crate::table::{Entry, Format};

pub(crate) const ENTRY: Entry = Entry {
    kind: GameKind::CowsAndBulls,
    format: Format { match_of_at_least: Some(1), is_simultaneous: true, ..Format::ROUNDS },
    presets: rules::presets,
    open: |preset, changes, stack, _| {
        let rules = overrides::apply(preset, changes, rules::RULES)?;
        let stack = stack.iter().map(|secret| rules::check(&rules, secret.parse()?));
        let stack = stack.collect::<Result<_, _>>()?;
        Ok(Box::new(Arena { rules, stack, current: None, stopwatch: Default::default() }))
    },
    restore: |json| {
        let mut arena: Arena = from_str(json)?;
        arena.current.iter_mut().for_each(Match::index);
        Ok(Box::new(arena))
    },
    recall: |json, _| Ok(record::recall(from_str(json)?)),
    read_observation: |json| Ok(Arc::new(from_str::<ArenaObservation>(json)?)),
};
