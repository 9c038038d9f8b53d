//! Video poker: Jacks or Better, for one.

mod observation;
pub mod odds;
mod play;
mod rules;
mod state;
#[cfg(test)]
mod tests;
mod view;

use std::sync::Arc;

use cardroom_protocol::video_poker::{Hold, PokerMove};
use cardroom_protocol::{Chips, Command, GameKind, PastGame, Refusal, Rules, SeatNumber, Style, TableRules};
use observation::PokerObservation;
use serde_json::from_str;
use state::{Fact, Finished, Phase, Poker};

use crate::cards::Stock;
use crate::table::{Banking, Entry, Format, Game, Journalled, Question, Step, TableState};
use crate::{Moment, overrides};

/// The only one.
const SEAT: SeatNumber = 0;

pub(crate) const ENTRY: Entry = Entry {
    kind: GameKind::VideoPoker,
    format: Format { styles: &[Style::Perfect], ..Format::ROUNDS },
    presets: rules::presets,
    open: |preset, changes, stack, _| {
        let rules = overrides::apply(preset, changes, rules::RULES)?;
        Ok(Box::new(Poker { rules, stock: Stock::new(1, stack)?, phase: Phase::Betting { last: None } }))
    },
    restore: |json| Ok(Box::new(from_str::<Poker>(json)?)),
    recall: |json, _| Ok(PastGame::VideoPoker(view::past(&from_str(json)?))),
    read_observation: |json| Ok(Arc::new(from_str::<PokerObservation>(json)?)),
};

fn in_chips(coins: u32) -> Chips {
    Chips::whole(coins.into())
}

/// Whole coins only.
fn in_coins(chips: Chips) -> u32 {
    (chips.hundredths() / 100).try_into().unwrap_or(u32::MAX)
}

impl Game for Poker {
    fn entry(&self) -> &'static Entry {
        &ENTRY
    }

    fn rules(&self) -> Rules {
        Rules::VideoPoker(self.rules)
    }

    fn table_rules(&self) -> &TableRules {
        &self.rules.table
    }

    fn rounds(&self) -> Option<u32> {
        self.rules.rounds
    }

    fn banking(&self) -> Option<Banking> {
        Some(Banking { bank: self.rules.bank, top_up: self.rules.top_up, min_bet: in_chips(1) })
    }

    fn explain(&self) -> Vec<String> {
        rules::explain(&self.rules)
    }

    fn source(&self) -> String {
        self.stock.source()
    }

    fn begin_match(&mut self, step: &mut Step) {
        self.record(step, Fact::Cleared);
        step.ask(SEAT);
    }

    fn wind_up(&mut self, step: &mut Step, _: Option<SeatNumber>) {
        if self.holds(SEAT) {
            self.time_out(step, SEAT);
        }
    }

    fn void_round(&mut self, step: &mut Step) {
        self.record(step, Fact::Voided);
    }

    fn act(&mut self, step: &mut Step, _: SeatNumber, command: &Command) -> Result<(), Refusal> {
        match PokerMove::of(command) {
            Some(&PokerMove::Deal { coins, .. }) => self.bet(step, coins),
            Some(&PokerMove::Draw { hold, coins }) => self.draw(step, hold, coins),
            None => Err(Refusal::not_allowed(match self.phase {
                Phase::Drawing { .. } => {
                    "That is not a move in video poker. Choose cards to keep: hold 1 3 5"
                }
                _ => "That is not a move in video poker. To play a hand: deal",
            })),
        }
    }

    fn advance(&mut self, step: &mut Step) {
        match self.phase {
            Phase::Staked { coins } => self.deal(step, coins),
            // An unfinished hand waits for its player, unless they cannot come back.
            Phase::Drawing { .. } if step.table().seat(SEAT).is_kicked() => self.time_out(step, SEAT),
            _ => {}
        }
    }

    fn time_out(&mut self, step: &mut Step, _: SeatNumber) {
        match self.phase {
            Phase::Drawing { .. } => self.draw(step, Hold::ALL, None).expect("a hand can be kept as it is"),
            Phase::Betting { .. } if step.table().is_in_fixed_match() => {
                self.bet(step, Some(1)).expect("a player who is not out has a coin")
            }
            _ => {}
        }
    }

    fn release(&mut self, step: &mut Step, _: SeatNumber) {
        self.record(step, Fact::Cleared);
    }

    fn question(&self, table: &TableState, seat: SeatNumber, _: Moment) -> Option<Question> {
        (self.holds(seat) || table.is_in_fixed_match()).then_some(Question::Required)
    }

    fn has_move(&self, table: &TableState, seat: SeatNumber) -> bool {
        self.holds(seat) || self.most_coins(table) > 0
    }

    fn holds(&self, _: SeatNumber) -> bool {
        !matches!(self.phase, Phase::Betting { .. })
    }

    fn stake(&self, _: SeatNumber) -> Chips {
        match self.phase {
            Phase::Betting { .. } => Chips::ZERO,
            Phase::Staked { coins } | Phase::Drawing { coins, .. } => in_chips(coins),
        }
    }
}
