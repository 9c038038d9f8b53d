//! What one viewer knows of a blackjack table, and the choice before them.

mod advice;
mod counter;
mod grading;

use std::sync::Arc;

use cardroom_protocol::blackjack::BlackjackMove::{Double, Hit, Insure, Split, Stand, Surrender};
use cardroom_protocol::blackjack::{BlackjackMove, BlackjackRules, ShoeOdds};
use cardroom_protocol::{
    Action, Chips, Command, CountSystem, Counting, GameAdvice, SeatNumber, Standard, Style, TableCode, Topic,
    Training,
};
use counter::Counter;
pub(super) use grading::{INSURANCE, situation_name};
use serde::{Deserialize, Serialize};

use super::odds::{self, Decision, HandQuestion, ShoeQuestion, Unseen};
use super::state::StoredRules;
use super::{Blackjack, Discards, Lesson, cached_odds, settle};
use crate::cards::Count;
use crate::observation::{Choice, Interval, Marked, Strategy};
use crate::stored::StoredCounting;
use crate::table::{Observable, TableState};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct BlackjackObservation {
    #[serde(with = "StoredRules")]
    rules: BlackjackRules,
    unseen: Unseen,
    /// The shoe will be whole again before the next round.
    is_spent: bool,
    facing: Facing,
    /// How the viewer counts, if not as the `counter` style usually does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    counting: Option<Box<StoredCounting>>,
    /// In a drill that sets the count and shows it: the `reshuffle_below` that its indices are for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    drilled_depth: Option<u16>,
    /// Where there is advice: the shoe as this round began, and the rounds before it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    past: Option<Box<(Unseen, Discards)>>,
    /// What the viewer is graded against.
    #[serde(skip)]
    standard: Standard,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Facing {
    Nothing,
    Bet { funds: Chips },
    Insurance(HandQuestion),
    Move(HandQuestion),
}

impl Observable for Blackjack {
    fn observation(&self, table: &TableState, viewer: Option<SeatNumber>) -> Arc<dyn Strategy> {
        let unseen = self.unseen();
        let is_spent = self.betting().is_none() && self.is_due_a_shuffle();
        let facing = viewer.map_or(Facing::Nothing, |seat| self.facing(table, seat, unseen));
        let drilled = self.lesson.as_ref().and_then(Lesson::counted);
        let of_seat = viewer.and_then(|seat| table.seat(seat).counting.clone());
        Arc::new(BlackjackObservation {
            rules: self.rules,
            unseen,
            is_spent,
            facing,
            counting: drilled.map(|drilled| Box::new(drilled.counting.clone())).or(of_seat),
            drilled_depth: drilled.map(|drilled| drilled.reshuffle_below),
            past: self
                .rules
                .table
                .advice
                .then(|| Box::new((self.stock.before().by_value(), self.discards.clone()))),
            standard: Standard::Off,
        })
    }

    fn interval(&self, viewer: Option<SeatNumber>) -> Option<Interval> {
        let scores = settle::scores(&self.betting()?.last_round);
        let own = scores.iter().find(|score| Some(score.seat) == viewer);
        Some(Interval {
            played: own.map(|score| (score.bet, score.net)),
            carried: viewer.and_then(|seat| self.bet_of(seat)).is_some_and(|bet| bet.carried),
        })
    }
}

impl Blackjack {
    fn facing(&self, table: &TableState, seat: SeatNumber, unseen: Unseen) -> Facing {
        let (round, bank) = (self.round(), table.seat(seat).account.bank);
        let question =
            |index| HandQuestion::in_round(&self.rules, round, index, round.dealer[0], bank, unseen);
        match round.turn() {
            _ if self.may_bet(table, seat) => Facing::Bet { funds: self.funds(table, seat) },
            _ if !round.awaits(seat) => Facing::Nothing,
            Some((index, _)) => Facing::Move(question(index)),
            None => {
                let index = round.hands.iter().position(|hand| hand.seat == seat);
                let question = question(index.expect("insurance is offered on a hand"));
                Facing::Insurance(HandQuestion { peeked: false, ..question })
            }
        }
    }
}

impl BlackjackObservation {
    /// That of the counts in advice and quizzes.
    fn system(&self) -> CountSystem {
        let is_own = self.standard == Standard::Count || self.drilled_depth.is_some();
        self.counting.as_ref().filter(|_| is_own).map_or(CountSystem::HI_LO, |counting| counting.0.system)
    }

    fn counter(&self) -> Counter<'_> {
        let counting =
            self.counting.as_ref().map_or_else(|| Counting::of_style(None, None, None), |it| it.0.clone());
        Counter::new(&self.rules, counting, &self.unseen, self.drilled_depth)
    }

    fn next_round(&self) -> ShoeOdds {
        let unseen = if self.is_spent { Unseen::whole(self.rules.decks) } else { self.unseen };
        cached_odds::shoe(&ShoeQuestion { rules: (&self.rules).into(), unseen })
    }
}

impl Strategy for BlackjackObservation {
    fn advise(&self, topic: Topic, is_drill: bool) -> GameAdvice {
        GameAdvice::Blackjack(self.advice(topic, is_drill))
    }

    fn mark(&self, table: TableCode, seq: u64, command: &Command, standard: Standard) -> Option<Marked> {
        self.grade(table, seq, command, standard)
    }

    fn has_choice(&self) -> bool {
        self.facing != Facing::Nothing
    }

    fn is_slow_for(&self, style: Style) -> bool {
        match (style, &self.facing) {
            (Style::Perfect, _) => true,
            (Style::Counter, Facing::Insurance(_) | Facing::Move(_)) => !self.counter().is_ready(),
            (Style::Basic, Facing::Move(_)) => !odds::is_charted((&self.rules).into()),
            _ => false,
        }
    }

    fn count(&self) -> Option<Count> {
        Some(Count::of(self.system(), self.rules.decks, &self.unseen))
    }

    fn for_trainee(&self, training: &Training) -> Option<Arc<dyn Strategy>> {
        let mut seen = Self { standard: training.standard, ..self.clone() };
        if self.drilled_depth.is_none() {
            seen.counting = Some(Box::new(StoredCounting(training.counting.clone())));
        }
        Some(Arc::new(seen))
    }

    fn edge(&self, _bet: Chips) -> Option<f64> {
        Some(self.next_round().edge)
    }

    fn choose(&self, style: Style) -> Option<Choice> {
        match &self.facing {
            Facing::Nothing => None,
            &Facing::Bet { funds } => {
                let Decision { choice, reason } = match style {
                    Style::Perfect => odds::kelly_bet(&self.rules, self.next_round().edge, funds),
                    Style::Counter => self.counter().bet(funds),
                    Style::Basic => odds::flat_bet(&self.rules, funds),
                };
                Some(Choice::new(Command::Bet { amount: choice, seed: None }, reason))
            }
            Facing::Insurance(_) => {
                let Decision { choice, reason } = self.insure(style);
                Some(Choice::new(Insure { take: choice }, reason))
            }
            Facing::Move(question) => {
                let Decision { choice, reason } = self.play(style, question);
                Some(Choice::new(MOVES.into_iter().find(|made| made.action() == choice)?, reason))
            }
        }
    }
}

pub(super) const MOVES: [BlackjackMove; 5] = [Hit {}, Stand {}, Double {}, Split {}, Surrender {}];

impl BlackjackObservation {
    fn insure(&self, style: Style) -> Decision<bool> {
        match style {
            Style::Basic => Decision { choice: false, reason: "Basic strategy never insures.".into() },
            Style::Counter => self.counter().insure(),
            Style::Perfect => odds::insure_exactly(self.unseen),
        }
    }

    fn play(&self, style: Style, question: &HandQuestion) -> Decision<Action> {
        match style {
            Style::Basic => odds::play(question),
            Style::Counter => self.counter().play(question),
            Style::Perfect => odds::best_of(&cached_odds::hand(question).ev),
        }
    }
}
