//! Blackjack between players, with no dealer, until a bank is empty or for a fixed number of rounds.

mod observation;
pub mod odds;
mod play;
mod round;
mod rules;
mod settle;
mod state;
#[cfg(test)]
mod tests;
mod view;

use std::sync::Arc;

use cardroom_protocol::blackjack::BlackjackMove;
use cardroom_protocol::duel::DuelRules;
use cardroom_protocol::{Action, Chips, Command, GameKind, Refusal, Rules, SeatNumber, TableRules};
use observation::DuelObservation;
use round::{Hand, Round};
use serde_json::from_str;
use state::{Duel, Fact, Phase};

use crate::cards::Stock;
use crate::table::{Banking, Entry, Format, Game, Journalled, Question, Ranking, Step, TableState};
use crate::{Moment, overrides};

pub(crate) const ENTRY: Entry = Entry {
    kind: GameKind::Duel,
    format: Format { match_of_at_least: Some(2), ..Format::ROUNDS },
    presets: rules::presets,
    open: |preset, changes, stack, _| {
        let rules: DuelRules = overrides::apply(preset, changes, rules::RULES)?;
        let (stock, phase) = (Stock::new(rules.decks, stack)?, Phase::Idle { ranking: Ranking::default() });
        Ok(Box::new(Duel { rules, stock, phase, round: Default::default() }))
    },
    restore: |json| Ok(Box::new(from_str::<Duel>(json)?)),
    recall: |json, seats| Ok(view::recall(&from_str(json)?, seats)),
    read_observation: |json| Ok(Arc::new(from_str::<DuelObservation>(json)?)),
};

impl Game for Duel {
    fn entry(&self) -> &'static Entry {
        &ENTRY
    }

    fn rules(&self) -> Rules {
        Rules::Duel(self.rules)
    }

    fn table_rules(&self) -> &TableRules {
        &self.rules.table
    }

    fn host_starts(&self) -> bool {
        self.rules.host_starts
    }

    fn rounds(&self) -> Option<u32> {
        self.rules.rounds
    }

    fn banking(&self) -> Option<Banking> {
        Some(Banking { bank: self.rules.bank, top_up: false, min_bet: self.rules.min_bet })
    }

    fn explain(&self) -> Vec<String> {
        rules::explain(&self.rules)
    }

    fn source(&self) -> String {
        self.stock.source()
    }

    fn begin_match(&mut self, step: &mut Step) {
        let (opener, _) = step.table().seats().next().expect("a match has players");
        self.record(step, Fact::Began(opener));
        step.ask(opener);
    }

    fn stop_match(&mut self, step: &mut Step, by: Option<SeatNumber>) {
        self.forfeit(step, by);
        self.end_match(step, by);
    }

    fn wind_up(&mut self, step: &mut Step, by: Option<SeatNumber>) {
        self.forfeit(step, by);
        self.record(step, Fact::Phase(Phase::Idle { ranking: Ranking::default() }));
    }

    fn void_round(&mut self, step: &mut Step) {
        let opener = self.round.hands[0].seat;
        self.record(step, Fact::Gathered);
        self.record(step, Fact::Began(opener));
    }

    fn act(&mut self, step: &mut Step, seat: SeatNumber, command: &Command) -> Result<(), Refusal> {
        match (command, BlackjackMove::of(command).map(BlackjackMove::action)) {
            (&Command::Bet { amount, .. }, _) => self.bet(step, seat, amount),
            (_, Some(action @ (Action::Hit | Action::Stand))) => self.play(step, seat, action),
            _ => {
                Err(Refusal::not_allowed("That is not a move in a duel, which has only bet, hit and stand."))
            }
        }
    }

    fn advance(&mut self, step: &mut Step) {
        let is_fixed = step.table().is_in_fixed_match();
        match self.phase {
            Phase::Idle { .. } => {}
            _ if !is_fixed && step.table().seats().any(|(_, seat)| seat.is_leaving()) => {
                self.stop_match(step, None)
            }
            Phase::Named { opener, stake } => self.deal(step, opener, stake),
            Phase::Betting { opener } if !step.table().is_contender(opener) => {
                let opener = self.next_opener(step.table(), opener);
                self.record(step, Fact::Phase(Phase::Betting { opener }));
                step.ask(opener);
            }
            _ => {}
        }
        while let (Phase::Playing, Some(seat)) = (&self.phase, self.turn())
            && self.question(step.table(), seat, step.now).is_none()
        {
            self.time_out(step, seat);
        }
        if matches!(self.phase, Phase::Playing) && self.round.turn().is_none() {
            self.show_down(step);
        }
    }

    fn time_out(&mut self, step: &mut Step, seat: SeatNumber) {
        let made = match self.phase {
            Phase::Betting { .. } => self.bet(step, seat, self.stakes(step.table()).0),
            _ => self.play(step, seat, Action::Stand),
        };
        made.expect("a seat that is awaited can name the least stake, or stand");
    }

    fn resume(&mut self, step: &mut Step) {
        match self.phase {
            Phase::Tied { opener, stake } => self.deal(step, opener, stake),
            Phase::Betting { opener } => self.time_out(step, opener),
            _ => {}
        }
    }

    fn release(&mut self, step: &mut Step, seat: SeatNumber) {
        self.record(step, Fact::Cleared(seat));
    }

    fn question(&self, table: &TableState, seat: SeatNumber, now: Moment) -> Option<Question> {
        match self.phase {
            _ if self.turn() != Some(seat) => None,
            _ if table.is_in_fixed_match() => table.question_in_match(seat, now),
            Phase::Betting { .. } => table.awaits(seat, now).then_some(Question::Optional),
            _ => Some(Question::Required),
        }
    }

    fn has_move(&self, _: &TableState, seat: SeatNumber) -> bool {
        self.turn() == Some(seat)
    }

    fn is_pausing(&self, table: &TableState, now: Moment) -> bool {
        match self.phase {
            Phase::Tied { .. } => table.plays_on(),
            Phase::Betting { opener } if table.is_in_fixed_match() => {
                table.question_in_match(opener, now).is_none()
            }
            // The least stake is named for an opener who is not waited for, if somebody is there to play for it.
            Phase::Betting { opener } => table.present() > 0 && !table.awaits(opener, now),
            _ => false,
        }
    }

    fn holds(&self, _: SeatNumber) -> bool {
        !matches!(self.phase, Phase::Idle { .. })
    }

    fn stake(&self, seat: SeatNumber) -> Chips {
        let is_staked = matches!(self.phase, Phase::Playing) && self.round.hand(seat).is_some();
        if is_staked { self.round.stake } else { Chips::ZERO }
    }
}
