//! What one viewer knows of a blackjack table, and the choice before them.

mod advice;
mod marking;
mod memo;

use std::sync::Arc;

use cardroom_protocol::blackjack::BlackjackMove::{Double, Hit, Insure, Split, Stand, Surrender};
use cardroom_protocol::blackjack::{BlackjackMove, BlackjackRules, ShoeOdds};
use cardroom_protocol::{Action, Chips, Command, GameAdvice, SeatNumber, Standard, Style, TableCode, Topic};
pub(super) use marking::{INSURANCE, situation_name};
use serde::{Deserialize, Serialize};

use super::odds::{self, Decision, HandQuestion, ShoeQuestion, Unseen};
use super::{Blackjack, Stage, settle};
use crate::observation::{Choice, Count, Interval, Marked, Strategy};
use crate::table::{Observable, TableState};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct BlackjackObservation {
    rules: BlackjackRules,
    unseen: Unseen,
    /// The shoe will be whole again before the next round.
    is_spent: bool,
    facing: Facing,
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
        let (round, shoe) = (self.round(), self.stock.shoe());
        // Together with the shoe, the hole card is just one of the cards that have not been shown.
        let hole = round.dealer.get(1).filter(|_| round.stage != Stage::Showdown);
        let unseen = shoe.cards().chain(hole.copied()).collect();
        let is_spent = self.betting().is_none() && self.is_due_a_shuffle();
        let facing = viewer.map_or(Facing::Nothing, |seat| self.facing(table, seat, unseen));
        Arc::new(BlackjackObservation { rules: self.rules, unseen, is_spent, facing })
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
    fn next_round(&self) -> ShoeOdds {
        let unseen = if self.is_spent { Unseen::whole(self.rules.decks) } else { self.unseen };
        memo::shoe(&ShoeQuestion { rules: (&self.rules).into(), unseen })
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
        style == Style::Perfect
            || (matches!(self.facing, Facing::Move(_)) && !odds::is_charted((&self.rules).into()))
    }

    fn count(&self) -> Option<Count> {
        let is_fresh = self.unseen == Unseen::whole(self.rules.decks);
        Some(Count { running: self.unseen.running_count(), per_deck: self.unseen.true_count(), is_fresh })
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
                    _ => odds::bet(style, &self.rules, self.unseen, funds),
                };
                Some(Choice::new(Command::Bet { amount: choice, seed: None }, reason))
            }
            Facing::Insurance(_) => {
                let Decision { choice, reason } = odds::insure(style, self.unseen);
                Some(Choice::new(Insure { take: choice }, reason))
            }
            Facing::Move(question) => {
                let Decision { choice, reason } = play(style, question);
                Some(Choice::new(MOVES.into_iter().find(|made| made.action() == choice)?, reason))
            }
        }
    }
}

pub(super) const MOVES: [BlackjackMove; 5] = [Hit {}, Stand {}, Double {}, Split {}, Surrender {}];

fn play(style: Style, question: &HandQuestion) -> Decision<Action> {
    match style {
        Style::Perfect => odds::best_of(&memo::hand(question).ev),
        _ => odds::play(question),
    }
}
