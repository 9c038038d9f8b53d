//! A round at a real table: each move is checked, and handed to the round engine.

use cardroom_protocol::blackjack::BlackjackMove;
use cardroom_protocol::{Action, Card, Chips, Event, GameKind, Refusal, SeatNumber};

use super::drill::Exercise;
use super::observation::MOVES;
use super::round_engine::{Environment, RoundEngine};
use super::{Blackjack, Fact, Phase, Play, Round, Stage, Supply, legal, narrate, settle};
use crate::cards::Stock;
use crate::table::{Game, Journalled, Observable, Seat, Step, TableState};

impl Blackjack {
    fn engine<'a, 'b>(&'a mut self, step: &'a mut Step<'b>) -> RoundEngine<'a, TableEnvironment<'a, 'b>> {
        let Phase::Dealt(dealt) = &mut self.phase else { unreachable!("cards are played within a round") };
        let environment = TableEnvironment { stock: &mut self.stock, plays: &mut dealt.plays, step };
        RoundEngine { rules: &self.rules, round: &mut dealt.round, environment }
    }

    pub(super) fn deal(&mut self, step: &mut Step) {
        let bets = if step.table().is_in_fixed_match() {
            self.close_bets(step)
        } else {
            let bets = self.betting().expect("a deal follows betting").bets.iter();
            bets.map(|(&seat, bet)| (seat, bet.amount)).collect()
        };
        step.begin_round();
        self.record(step, Fact::Dealt);
        let Some(lesson) = &self.lesson else { return self.engine(step).deal(bets) };
        let Exercise { cards, shoe } = lesson.pick(&self.rules, self.stock.shoe(), step);
        if let Some(shoe) = shoe {
            self.record(step, Fact::Refilled(shoe));
        }
        let hand_size = cards.len() - 1;
        self.stock.put_next(cards);
        self.engine(step).deal_hands_of(hand_size, bets);
    }

    pub(super) fn insure(&mut self, step: &mut Step, seat: SeatNumber, take: bool) -> Result<(), Refusal> {
        if self.round().stage != Stage::Insurance || !self.round().awaits(seat) {
            let instead = self.whose_move(step.table(), seat);
            return Err(Refusal::not_allowed(format!("You are not being offered insurance. {instead}")));
        }
        self.decide_on_insurance(step, seat, take);
        Ok(())
    }

    pub(super) fn play(&mut self, step: &mut Step, seat: SeatNumber, action: Action) -> Result<(), Refusal> {
        let instead = || self.whose_move(step.table(), seat);
        let Some(hand) = self.round().turn_of(seat) else {
            let why = format!("It is not your turn to {}. {}", action.as_str(), instead());
            return Err(Refusal::not_allowed(why));
        };
        if let Some(obstacle) = legal::obstacle(&self.rules, self.round(), hand, step.bank(seat), action) {
            return Err(obstacle.refusal(&self.rules, action, hand, &instead()));
        }
        self.make_move(step, seat, action);
        Ok(())
    }

    fn decide_on_insurance(&mut self, step: &mut Step, seat: SeatNumber, take: bool) {
        let faced = |table: &TableState| self.observation(table, Some(seat));
        step.note_decision(GameKind::Blackjack, seat, BlackjackMove::Insure { take }, faced);
        self.engine(step).insure(seat, take);
    }

    fn make_move(&mut self, step: &mut Step, seat: SeatNumber, action: Action) {
        if let Some(made) = MOVES.into_iter().find(|made| made.action() == action) {
            step.note_decision(GameKind::Blackjack, seat, made, |table| self.observation(table, Some(seat)));
        }
        self.engine(step).act(action);
    }

    /// The moves open to this seat on its turn.
    pub(super) fn moves(&self, table: &TableState, seat: SeatNumber) -> Vec<Action> {
        let (round, bank) = (self.round(), table.seat(seat).account.bank);
        let Some(hand) = round.turn_of(seat) else { return Vec::new() };
        let is_open = |&action: &Action| legal::obstacle(&self.rules, round, hand, bank, action).is_none();
        legal::MOVES.into_iter().filter(is_open).collect()
    }

    /// A sentence for a refusal, saying what would work.
    pub(super) fn whose_move(&self, table: &TableState, seat: SeatNumber) -> String {
        let round = self.round();
        match round.turn() {
            Some((_, hand)) if hand.seat == seat => {
                let moves: Vec<_> = self.moves(table, seat).into_iter().map(Action::as_str).collect();
                format!("You can: {}.", moves.join(", "))
            }
            Some((_, hand)) => format!("It is {}'s turn.", table.seat(hand.seat).account.name),
            None if round.awaits(seat) => "Answer on insurance first: yes or no.".into(),
            None if round.stage == Stage::Insurance => "Others are deciding on insurance.".into(),
            None if self.pending_stake(seat) > Chips::ZERO || self.hidden_bet(seat).is_some() => {
                "Your bet is in, and the cards are still to come.".into()
            }
            None => "Place a bet to be dealt in.".into(),
        }
    }

    /// Declines insurance, or stands on every hand, for a player who is not going to answer.
    pub(super) fn answer_for(&mut self, step: &mut Step, seat: SeatNumber) {
        if self.round().stage == Stage::Insurance {
            return self.decide_on_insurance(step, seat, false);
        }
        while self.round().awaits(seat) {
            self.make_move(step, seat, Action::Stand);
        }
    }

    /// Takes each card that cannot bust a hand under 18. Otherwise a host could make a rival stand on 11 by a kick.
    pub(super) fn play_safely_for(&mut self, step: &mut Step, seat: SeatNumber) {
        while let Some(hand) = self.round().turn_of(seat) {
            let total = hand.cards.total();
            let is_safe =
                total.hard() <= 11 && total.best() < 18 && !legal::takes_one_card(&self.rules, hand);
            self.make_move(step, seat, if is_safe { Action::Hit } else { Action::Stand });
        }
    }

    /// Answers for those who have left or whom a match does not wait for, and closes the round once it is settled.
    pub(super) fn play_on(&mut self, step: &mut Step) {
        let table = step.table();
        let is_absent = |&(number, seat): &(_, &Seat)| {
            seat.is_leaving()
                || (table.is_in_fixed_match() && table.question_in_match(number, step.now).is_none())
        };
        let absent: Vec<_> = table.seats().filter(is_absent).map(|(number, _)| number).collect();
        while let Some(&seat) = absent.iter().find(|&&seat| self.round().awaits(seat)) {
            if step.table().seat(seat).is_kicked() && self.round().stage != Stage::Insurance {
                self.play_safely_for(step, seat);
            } else {
                self.answer_for(step, seat);
            }
        }
        let Phase::Dealt(dealt) = &self.phase else { return };
        if dealt.round.stage != Stage::Showdown {
            return;
        }
        let scores = settle::scores(&dealt.round);
        step.end_round(GameKind::Blackjack, scores, self.stock.drawn(), |_| &dealt.plays);
        let shuffle = self.is_due_a_shuffle();
        self.record(step, Fact::Gathered { shuffle });
        if shuffle {
            step.tell(Event::Shuffled { cards: self.stock.shoe().len() });
        }
    }

    /// Whether the shoe is to be made whole when the round in play ends.
    pub(super) fn is_due_a_shuffle(&self) -> bool {
        // A proof's checker expects a shoe to be whole or to follow from the last round's, and a refilled one is neither.
        self.stock.ran_out() || self.stock.shoe().len() < self.rules.reshuffle_below.into()
    }
}

/// Cards are drawn fairly, and every play is journalled and paid for.
struct TableEnvironment<'a, 'b> {
    stock: &'a mut Stock,
    plays: &'a mut Vec<Play>,
    step: &'a mut Step<'b>,
}

impl Environment for TableEnvironment<'_, '_> {
    fn draw(&mut self) -> Card {
        if self.stock.shoe().len() == 0 {
            let shoe = self.stock.reserve();
            self.step.log(&Fact::Refilled(shoe.clone()));
            self.step.tell(Event::Refilled { cards: shoe.len() });
            self.stock.refill(shoe);
        }
        let card = self.stock.choose(|count| self.step.pick(count));
        self.stock.take(card);
        card
    }

    fn supply(&self) -> Supply {
        Supply { shoe: self.stock.shoe().by_value().0, reserve: self.stock.reserve().by_value().0 }
    }

    fn bank(&self, seat: SeatNumber) -> Chips {
        self.step.bank(seat)
    }

    fn witness(&mut self, round: &Round, play: Play) {
        let step = &mut *self.step;
        step.log(&Fact::Play(play));
        self.plays.push(play);
        if let Some(event) = narrate::event(round, play) {
            step.tell(event);
        }
        match play {
            Play::InsuranceOffered(seat, _) => step.ask(seat),
            Play::Turn(hand) => step.ask(round.hands[hand].seat),
            Play::Insured(seat, true) => {
                step.charge(seat, round.insurance_of(seat).map_or(Chips::ZERO, |offer| offer.price))
            }
            Play::Moved(hand, Action::Double | Action::Split) => {
                step.charge(round.hands[hand].seat, round.hands[hand].bet)
            }
            Play::InsurancePaid(seat, paid) => step.pay(seat, paid),
            Play::Settled(hand, payout) => {
                let hand = &round.hands[hand];
                let stays = if payout.carried { hand.bet } else { Chips::ZERO };
                step.pay(hand.seat, hand.stake() + payout.net - stays);
            }
            _ => {}
        }
    }
}
