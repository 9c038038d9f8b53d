//! Blackjack against the dealer AI.

mod betting;
mod cache;
mod cached_odds;
pub mod counting;
mod dealer;
mod discards;
mod drill;
mod explain;
mod hand;
mod legal;
mod live;
mod match_play;
mod narrate;
mod observation;
pub mod odds;
mod optimal_dealer;
pub mod planning;
mod presets;
mod round;
mod round_engine;
mod settle;
pub mod simulation;
mod state;
#[cfg(test)]
mod tests;
mod view;

use std::sync::Arc;

use cardroom_protocol::blackjack::BlackjackMove;
use cardroom_protocol::{Chips, Command, Event, GameKind, Refusal, Rules, SeatNumber, Style, TableRules};
use discards::Discards;
use drill::Lesson;
pub use drill::drill_material;
use hand::{Ending, Hand, LiveHand, Payout};
use observation::BlackjackObservation;
use optimal_dealer::{Supply, TOLERANCE};
use round::{Insurance, Play, Round, Stage, Verdict};
use serde_json::from_str;
use state::{Bet, Betting, Blackjack, Fact, Phase};

use crate::Moment;
use crate::cards::{Shoe, Stock};
use crate::table::{Banking, Entry, Format, Game, Journalled, Question, Step, TableState};

pub(crate) const ENTRY: Entry = Entry {
    kind: GameKind::Blackjack,
    format: Format { keeps_shoe: true, has_drills: true, styles: &Style::ALL, ..Format::ROUNDS },
    presets: presets::all,
    open: |preset, changes, stack, drill| {
        let mut rules = presets::with(preset, changes)?;
        let stock = Stock::new(rules.decks, stack)?;
        let lesson = drill.map(|(kind, material)| Lesson::new(kind, material, &rules)).transpose()?;
        if lesson.is_some() {
            // Every round starts from a whole shoe, so that the cards it needs are there.
            (rules.table.seats, rules.reshuffle_below) = (1, 52 * u16::from(rules.decks));
        }
        let (phase, discards) = (Phase::Betting(Betting::default()), Discards::default());
        Ok(Box::new(Blackjack { rules, stock, phase, lesson, discards }))
    },
    restore: |json| Ok(Box::new(from_str::<Blackjack>(json)?)),
    recall: |json, seats| Ok(narrate::recall(&from_str::<Vec<_>>(json)?, seats)),
    read_observation: |json| Ok(Arc::new(from_str::<BlackjackObservation>(json)?)),
};

impl Game for Blackjack {
    fn entry(&self) -> &'static Entry {
        &ENTRY
    }

    fn rules(&self) -> Rules {
        Rules::Blackjack(self.rules)
    }

    fn table_rules(&self) -> &TableRules {
        &self.rules.table
    }

    fn rounds(&self) -> Option<u32> {
        self.rules.rounds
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

    fn shuffle_every_round(&mut self) {
        self.rules.reshuffle_below = 52 * u16::from(self.rules.decks);
    }

    fn has_fresh_shoe(&self) -> bool {
        *self.stock.before() == Shoe::whole(self.rules.decks)
    }

    fn shuffle(&mut self, step: &mut Step) {
        self.record(step, Fact::Shuffled);
        step.tell(Event::Shuffled { cards: self.stock.shoe().len() });
    }

    fn begin_match(&mut self, step: &mut Step) {
        self.record(step, Fact::Began);
        step.ask_all();
    }

    fn wind_up(&mut self, step: &mut Step, _: Option<SeatNumber>) {
        self.clear_table(step);
    }

    fn void_round(&mut self, step: &mut Step) {
        self.record(step, Fact::Voided);
        step.tell(Event::Shuffled { cards: self.stock.shoe().len() });
    }

    fn act(&mut self, step: &mut Step, seat: SeatNumber, command: &Command) -> Result<(), Refusal> {
        match (command, BlackjackMove::of(command)) {
            (&Command::Bet { amount, .. }, _) => self.bet(step, seat, amount),
            (_, Some(&BlackjackMove::Insure { take })) => self.insure(step, seat, take),
            (_, Some(made)) => self.play(step, seat, made.action()),
            _ => Err(Refusal::not_allowed("That is not a move in blackjack.")),
        }
    }

    fn advance(&mut self, step: &mut Step) {
        // A deal of nothing but tied bets waits for `resume`, so that people see the tie.
        let has_fresh_bet = self
            .betting()
            .is_some_and(|it| !it.hidden.is_empty() || it.bets.values().any(|bet| !bet.carried));
        if has_fresh_bet && self.is_ready(step.table(), step.now) {
            self.deal(step);
        }
        self.play_on(step);
    }

    fn time_out(&mut self, step: &mut Step, seat: SeatNumber) {
        match self.phase {
            Phase::Betting(_) if step.table().is_in_fixed_match() => {
                self.place_bet(step, seat, self.rules.min_bet)
            }
            Phase::Betting(_) => self.record(step, Fact::Skipped(seat)),
            Phase::Dealt(_) => self.answer_for(step, seat),
        }
    }

    fn resume(&mut self, step: &mut Step) {
        self.deal(step);
    }

    fn sit_out(&mut self, step: &mut Step, seat: SeatNumber) {
        if !step.table().is_in_fixed_match() && self.bet_of(seat).is_some_and(|bet| !bet.carried) {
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
            Phase::Betting(_) => self.bet_question(table, seat, now),
            Phase::Dealt(dealt) if !dealt.round.awaits(seat) => None,
            Phase::Dealt(_) if table.is_in_fixed_match() => table.question_in_match(seat, now),
            Phase::Dealt(_) => Some(Question::Required),
        }
    }

    fn has_move(&self, table: &TableState, seat: SeatNumber) -> bool {
        match &self.phase {
            Phase::Betting(betting) => {
                betting.is_open_to(seat)
                    && self.may_bet(table, seat)
                    && (!table.seat(seat).is_bot() || table.is_in_fixed_match() || betting.has_begun(table))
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
}
