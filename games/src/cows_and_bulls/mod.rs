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

use cardroom_protocol::cows_and_bulls::ArenaMove;
use cardroom_protocol::{Chips, Command, GameKind, Refusal, Rules, SeatNumber, TableRules};
use observation::ArenaObservation;
pub(crate) use queries::{Found, look_up};
use serde_json::from_str;
use state::{Arena, Fact};

use crate::Moment;
use crate::overrides;
use crate::table::{Banking, Entry, Format, Game, Journalled, Question, Step, TableState};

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
        arena.current.iter_mut().for_each(match_state::Match::index);
        Ok(Box::new(arena))
    },
    recall: |json, _| Ok(record::recall(from_str(json)?)),
    read_observation: |json| Ok(Arc::new(from_str::<ArenaObservation>(json)?)),
};

impl Game for Arena {
    fn entry(&self) -> &'static Entry {
        &ENTRY
    }

    fn rules(&self) -> Rules {
        Rules::CowsAndBulls(self.rules)
    }

    fn table_rules(&self) -> &TableRules {
        &self.rules.table
    }

    fn host_starts(&self) -> bool {
        self.rules.host_starts
    }

    fn banking(&self) -> Option<Banking> {
        None
    }

    fn explain(&self) -> Vec<String> {
        rules::explain(&self.rules)
    }

    fn source(&self) -> String {
        rules::secrets(&self.rules).to_string()
    }

    fn begin_match(&mut self, step: &mut Step) {
        self.begin(step);
    }

    fn stop_match(&mut self, step: &mut Step, by: Option<SeatNumber>) {
        self.stop(step, by);
    }

    fn void_round(&mut self, step: &mut Step) {
        self.record(step, Fact::Voided);
        step.await_new_match();
    }

    fn act(&mut self, step: &mut Step, seat: SeatNumber, command: &Command) -> Result<(), Refusal> {
        match ArenaMove::of(command) {
            Some(&ArenaMove::Guess { digits }) => self.guess(step, seat, digits),
            None => Err(Refusal::not_allowed("That is not a move in Cows & Bulls, which has only guess.")),
        }
    }

    fn advance(&mut self, step: &mut Step) {
        self.move_on(step);
    }

    fn time_out(&mut self, step: &mut Step, seat: SeatNumber) {
        self.record(step, Fact::Missed(seat));
    }

    fn resume(&mut self, step: &mut Step) {
        self.end_turn(step);
    }

    /// A finished match keeps its players' names, so there is nothing to forget.
    fn release(&mut self, _: &mut Step, _: SeatNumber) {}

    fn question(&self, table: &TableState, seat: SeatNumber, now: Moment) -> Option<Question> {
        (self.has_move(table, seat) && table.seat(seat).is_waited_for(now)).then_some(Question::Optional)
    }

    fn has_move(&self, _: &TableState, seat: SeatNumber) -> bool {
        self.live().is_some_and(|current| current.may_guess(seat))
    }

    fn is_abandoned(&self, table: &TableState) -> bool {
        self.are_searchers_gone(table)
    }

    fn holds(&self, _: SeatNumber) -> bool {
        self.live().is_some()
    }

    fn stake(&self, _: SeatNumber) -> Chips {
        Chips::ZERO
    }

    fn silence(&self, seat: Option<SeatNumber>) -> Option<&'static str> {
        let current = self.live()?;
        // Whoever has found the secret can come back as a watcher under another name.
        let Some(seat) = seat else { return Some("Watchers cannot chat until the match ends.") };
        let has_found = current.searchers.get(&seat)?.has_found();
        has_found
            .then_some("You know the secret, so you cannot chat or change your name until the match ends.")
    }
}
