//! Blackjack between players, with no dealer, until a bank is empty.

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

use cardroom_protocol::{
    Action, Chips, Command, GameKind, Refusal, Rules, SeatNumber, Style, TableRules, View, You,
};
pub(crate) use observation::DuelObservation;
use state::{Duel, Fact, Phase};

use crate::Moment;
use crate::cards::stock::Stock;
use crate::catalogue::Entry;
use crate::observation::{GameObservation, Interval};
use crate::table::{Banking, Format, Game, Journalled, Question, Step, TableState};

pub(crate) const ENTRY: Entry = Entry {
    kind: GameKind::Duel,
    presets: rules::presets,
    open: |_, overrides, stack| {
        let rules = rules::with(overrides)?;
        Ok(Box::new(Duel::new(rules, Stock::new(rules.decks, stack)?)))
    },
    restore: |saved| Ok(Box::new(serde_json::from_str::<Duel>(saved.get())?)),
    recall: |record| Ok(view::recall(&serde_json::from_str(record.get())?)),
};

impl Game for Duel {
    fn kind(&self) -> GameKind {
        GameKind::Duel
    }

    fn rules(&self) -> Rules {
        Rules::Duel(self.rules)
    }

    fn table_rules(&self) -> &TableRules {
        &self.rules.table
    }

    fn format(&self) -> Format {
        let styles = &[Style::Basic, Style::Perfect];
        let host_starts = self.rules.host_starts;
        Format { match_of_at_least: Some(2), host_starts, is_simultaneous: false, keeps_shoe: false, styles }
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
    }

    fn void_round(&mut self, step: &mut Step) {
        let opener = self.round.hands[0].seat;
        self.record(step, Fact::Gathered);
        self.record(step, Fact::Began(opener));
    }

    fn act(&mut self, step: &mut Step, seat: SeatNumber, command: &Command) -> Result<(), Refusal> {
        match *command {
            Command::Bet { amount, .. } => self.name_stake(step, seat, amount),
            Command::Hit {} => self.play(step, seat, Action::Hit),
            Command::Stand {} => self.play(step, seat, Action::Stand),
            _ => {
                Err(Refusal::not_allowed("That is not a move in a duel, which has only bet, hit and stand."))
            }
        }
    }

    fn advance(&mut self, step: &mut Step) {
        match self.phase {
            Phase::Idle { .. } => {}
            _ if step.table().seats().any(|(_, seat)| seat.is_leaving()) => self.forfeit(step, None),
            Phase::Named { opener, stake } => self.deal(step, opener, stake),
            Phase::Playing if self.round.turn().is_none() => self.show_down(step),
            _ => {}
        }
    }

    fn time_out(&mut self, step: &mut Step, seat: SeatNumber) {
        let made = match self.phase {
            Phase::Betting { .. } => self.name_stake(step, seat, self.stakes(step.table()).0),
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
            Phase::Betting { .. } => table.awaits(seat, now).then_some(Question::Optional),
            _ => Some(Question::Required),
        }
    }

    fn has_move(&self, _: &TableState, seat: SeatNumber) -> bool {
        self.turn() == Some(seat)
    }

    fn is_pausing(&self, table: &TableState, now: Moment) -> bool {
        match self.phase {
            Phase::Tied { .. } => table.present() > 0,
            // The least stake is named for an opener who is not waited for, if somebody is there to play for it.
            Phase::Betting { opener } => table.present() > 0 && !table.awaits(opener, now),
            _ => false,
        }
    }

    fn holds(&self, _: SeatNumber) -> bool {
        !matches!(self.phase, Phase::Idle { .. })
    }

    fn stake(&self, _: SeatNumber) -> Chips {
        if let Phase::Playing = self.phase { self.round.stake } else { Chips::ZERO }
    }

    fn view(&self, table: &TableState) -> View {
        View::Duel(view::public(self, table))
    }

    fn offer(&self, table: &TableState, seat: SeatNumber, you: &mut You) {
        view::offer(self, table, seat, you);
    }

    fn observation(
        &self,
        table: &TableState,
        viewer: Option<SeatNumber>,
    ) -> (GameObservation, Option<Interval>) {
        (GameObservation::Duel(self.observe(table, viewer)), None)
    }
}
