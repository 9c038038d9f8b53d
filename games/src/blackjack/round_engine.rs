//! The order of play in a round, from the first card to settlement.

use cardroom_protocol::blackjack::BlackjackRules;
use cardroom_protocol::{Action, Card, Chips, SeatNumber};

use super::{Play, Round, Stage, Supply, dealer, legal, settle};
use crate::cards::value;

/// Where a round gets its cards and chips, and who hears about it.
pub(super) trait Environment {
    fn draw(&mut self) -> Card;
    /// Which cards are left, but never which comes next.
    fn supply(&self) -> Supply;
    fn bank(&self, seat: SeatNumber) -> Chips;
    /// Called with each play, once the round shows it.
    fn witness(&mut self, round: &Round, play: Play);
}

pub(super) struct RoundEngine<'a, P> {
    pub rules: &'a BlackjackRules,
    pub round: &'a mut Round,
    pub environment: P,
}

impl<P: Environment> RoundEngine<'_, P> {
    /// Inlined, so that each caller keeps only the code for its own kind of play.
    #[inline(always)]
    fn make(&mut self, play: Play) {
        self.round.apply(play);
        self.environment.witness(self.round, play);
    }

    #[inline(always)]
    fn deal_to(&mut self, hand: usize) {
        let card = self.environment.draw();
        self.make(Play::Card(hand, card));
    }

    #[inline(always)]
    fn deal_to_dealer(&mut self) {
        let card = self.environment.draw();
        self.make(Play::DealerCard(card));
    }

    /// Opens the round with these bets, in playing order.
    #[inline(always)]
    pub(super) fn deal(&mut self, bets: impl IntoIterator<Item = (SeatNumber, Chips)>) {
        self.deal_hands_of(2, bets);
    }

    /// Only a drill deals more than two cards.
    #[inline(always)]
    pub(super) fn deal_hands_of(
        &mut self,
        cards: usize,
        bets: impl IntoIterator<Item = (SeatNumber, Chips)>,
    ) {
        for (seat, bet) in bets {
            self.make(Play::Bet(seat, bet));
        }
        self.deal_to_each();
        self.deal_to_dealer();
        for _ in 1..cards {
            self.deal_to_each();
        }
        if self.rules.hole_card {
            self.deal_to_dealer();
        }
        let up = value(self.round.dealer[0]);
        if self.rules.insurance && up == 1 {
            self.offer_insurance();
            if self.round.stage == Stage::Insurance {
                return;
            }
        }
        if self.rules.hole_card && matches!(up, 1 | 10) {
            self.make(Play::Peeked);
        }
        self.carry_on();
    }

    #[inline(always)]
    fn deal_to_each(&mut self) {
        for hand in 0..self.round.hands.len() {
            self.deal_to(hand);
        }
    }

    fn offer_insurance(&mut self) {
        for index in 0..self.round.hands.len() {
            let hand = &self.round.hands[index];
            let (seat, price) = (hand.seat, hand.bet.times(1, 2));
            if price > Chips::ZERO && price <= self.environment.bank(seat) {
                self.make(Play::InsuranceOffered(seat, price));
            }
        }
    }

    /// Takes the answer of a seat that the round awaits.
    pub(super) fn insure(&mut self, seat: SeatNumber, take: bool) {
        self.make(Play::Insured(seat, take));
        if self.round.insurance.iter().any(|offer| offer.taken.is_none()) {
            return;
        }
        if self.rules.hole_card {
            self.make(Play::Peeked);
            self.pay_insurance();
        }
        self.carry_on();
    }

    fn pay_insurance(&mut self) {
        for index in 0..self.round.insurance.len() {
            let offer = self.round.insurance[index];
            if offer.taken == Some(true) {
                let paid = settle::insurance(offer.price, &self.round.dealer);
                self.make(Play::InsurancePaid(offer.seat, paid));
            }
        }
    }

    /// Makes a legal move on the hand whose turn it is.
    #[inline(always)]
    pub(super) fn act(&mut self, action: Action) {
        let (hand, _) = self.round.turn().expect("a move is checked against the turn");
        self.make(Play::Moved(hand, action));
        if matches!(action, Action::Hit | Action::Double) {
            self.deal_to(hand);
        }
        self.carry_on();
    }

    /// Goes on to the next choice that a player has, or else to the end of the round.
    #[inline(always)]
    fn carry_on(&mut self) {
        if !self.round.dealer.is_two_card_21() {
            for hand in 0..self.round.hands.len() {
                if self.round.hands[hand].cards.len() == 1 {
                    self.deal_to(hand);
                }
                let held = &self.round.hands[hand];
                if legal::has_choice(self.rules, self.round, held, || self.environment.bank(held.seat)) {
                    return self.make(Play::Turn(hand));
                }
            }
        }
        self.make(Play::Revealed);
        if !self.rules.hole_card {
            self.deal_second_card();
        }
        self.play_dealer();
        for hand in 0..self.round.hands.len() {
            self.make(Play::Settled(hand, settle::payout(self.rules, self.round, hand)));
        }
    }

    /// With no hole card, the dealer takes a second only if some stake depends on it.
    fn deal_second_card(&mut self) {
        let Round { hands, insurance, dealer, .. } = &*self.round;
        let may_be_natural = matches!(value(dealer[0]), 1 | 10);
        if hands.iter().any(|hand| hand.is_live() || (may_be_natural && hand.is_natural()))
            || insurance.iter().any(|offer| offer.taken == Some(true))
        {
            self.deal_to_dealer();
            self.pay_insurance();
        }
    }

    #[inline(always)]
    fn play_dealer(&mut self) {
        let best_hand = self.round.best_live_total().filter(|_| !self.round.dealer.is_two_card_21());
        let Some(best_hand) = best_hand else { return };
        while !self.round.dealer.total().is_bust() {
            let verdict =
                dealer::decide(self.rules.dealer, self.round, best_hand, || self.environment.supply());
            self.make(Play::DealerDecided(verdict));
            if !verdict.draws {
                break;
            }
            self.deal_to_dealer();
        }
    }
}
