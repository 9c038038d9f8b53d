//! Blackjack against the dealer AI.

mod betting;
mod dealer;
mod drill;
mod environment;
mod explain;
mod hand;
mod legal;
mod live;
mod narrate;
mod observation;
pub mod odds;
mod optimal_dealer;
mod presets;
mod round;
mod round_engine;
mod settle;
pub mod simulation;
mod state;
#[cfg(test)]
mod tests;
mod view;

use cardroom_protocol::{
    Chips, Command, Drill, Event, GameKind, Refusal, Rules, SeatNumber, Style, TableRules, View, You,
};
use drill::Lesson;
pub(crate) use observation::BlackjackObservation;
use round::Insurance;
use state::{Blackjack, Fact, Phase};

use crate::Moment;
use crate::cards::stock::Stock;
use crate::catalogue::Entry;
use crate::observation::{GameObservation, Interval};
use crate::table::{Banking, Format, Game, Journalled, Question, Step, TableState};

pub(crate) const ENTRY: Entry = Entry {
    kind: GameKind::Blackjack,
    presets: presets::all,
    open: |preset, overrides, stack| {
        let rules = presets::rules(preset, overrides)?;
        Ok(Box::new(Blackjack {
            rules,
            stock: Stock::new(rules.decks, stack)?,
            phase: Phase::default(),
            lesson: None,
        }))
    },
    restore: |saved| Ok(Box::new(serde_json::from_str::<Blackjack>(saved.get())?)),
    recall: |record| Ok(narrate::recall(&serde_json::from_str::<Vec<_>>(record.get())?)),
};

impl Game for Blackjack {
    fn kind(&self) -> GameKind {
        GameKind::Blackjack
    }

    fn rules(&self) -> Rules {
        Rules::Blackjack(self.rules)
    }

    fn table_rules(&self) -> &TableRules {
        &self.rules.table
    }

    fn format(&self) -> Format {
        Format {
            match_of_at_least: None,
            host_starts: false,
            is_simultaneous: false,
            keeps_shoe: true,
            styles: &Style::ALL,
        }
    }

    fn banking(&self) -> Option<Banking> {
        Some(Banking { bank: self.rules.bank, top_up: self.rules.top_up, min_bet: self.rules.min_bet })
    }

    fn explain(&self) -> Vec<String> {
        explain::rules(&self.rules)
    }

    fn source(&self) -> String {
        self.stock.source()
    }

    fn set_drill(&mut self, kind: Drill, mistakes: &[String]) -> Result<(), Refusal> {
        self.lesson = Some(Lesson::new(kind, mistakes, &self.rules)?);
        // Every round starts from a whole shoe, so that the cards it needs are there.
        (self.rules.table.seats, self.rules.reshuffle_below) = (1, 52 * u16::from(self.rules.decks));
        Ok(())
    }

    fn void_round(&mut self, step: &mut Step) {
        self.record(step, Fact::Voided);
        step.tell(Event::Shuffled { cards: self.stock.shoe().len() });
    }

    fn act(&mut self, step: &mut Step, seat: SeatNumber, command: &Command) -> Result<(), Refusal> {
        match (command, observation::move_of(command)) {
            (&Command::Bet { amount, .. }, _) => self.bet(step, seat, amount),
            (&Command::Insure { take }, _) => self.insure(step, seat, take),
            (_, Some(action)) => self.play(step, seat, action),
            _ => Err(Refusal::not_allowed("That is not a move in blackjack.")),
        }
    }

    fn advance(&mut self, step: &mut Step) {
        // A deal of nothing but tied bets waits for `resume`, so that people see the tie.
        if self.betting().is_some_and(|betting| betting.has_fresh_bet())
            && self.is_ready(step.table(), step.now)
        {
            self.deal(step);
        }
        self.play_on(step);
    }

    fn time_out(&mut self, step: &mut Step, seat: SeatNumber) {
        match self.phase {
            Phase::Betting(_) => self.record(step, Fact::Skipped(seat)),
            Phase::Dealt(_) => self.answer_for(step, seat),
        }
    }

    fn resume(&mut self, step: &mut Step) {
        self.deal(step);
    }

    fn sit_out(&mut self, step: &mut Step, seat: SeatNumber) {
        if self.bet_of(seat).is_some_and(|bet| !bet.carried) {
            self.return_bet(step, seat);
        }
    }

    fn release(&mut self, step: &mut Step, seat: SeatNumber) {
        if self.betting().is_some() {
            self.return_bet(step, seat);
            self.record(step, Fact::Cleared(seat));
        }
    }

    fn question(&self, table: &TableState, seat: SeatNumber, now: Moment) -> Option<Question> {
        match &self.phase {
            Phase::Betting(_) => self.awaits_bet(table, seat, now).then_some(Question::Optional),
            Phase::Dealt(dealt) => dealt.round.awaits(seat).then_some(Question::Required),
        }
    }

    fn has_move(&self, table: &TableState, seat: SeatNumber) -> bool {
        match &self.phase {
            Phase::Betting(betting) => {
                betting.is_open_to(seat)
                    && self.may_bet(table, seat)
                    && (!table.seat(seat).is_bot() || betting.has_begun(table))
            }
            Phase::Dealt(dealt) => dealt.round.awaits(seat),
        }
    }

    fn is_pausing(&self, table: &TableState, now: Moment) -> bool {
        self.is_ready(table, now)
    }

    fn holds(&self, seat: SeatNumber) -> bool {
        matches!(&self.phase, Phase::Dealt(dealt) if dealt.round.hands_of(seat).next().is_some())
    }

    fn pending_stake(&self, seat: SeatNumber) -> Chips {
        self.bet_of(seat).map_or(Chips::ZERO, |bet| bet.amount)
    }

    fn stake(&self, seat: SeatNumber) -> Chips {
        let Phase::Dealt(dealt) = &self.phase else { return self.pending_stake(seat) };
        let insured = dealt.round.insurance_of(seat).map_or(Chips::ZERO, Insurance::stake);
        dealt.round.hands_of(seat).map(|hand| hand.stake()).sum::<Chips>() + insured
    }

    fn view(&self, table: &TableState) -> View {
        View::Blackjack(view::public(self, table))
    }

    fn offer(&self, table: &TableState, seat: SeatNumber, you: &mut You) {
        view::offer(self, table, seat, you);
    }

    fn observation(
        &self,
        table: &TableState,
        viewer: Option<SeatNumber>,
    ) -> (GameObservation, Option<Interval>) {
        (GameObservation::Blackjack(self.observe(table, viewer)), self.between_rounds(viewer))
    }
}
