//! The round engine's surroundings at a real table: cards are drawn fairly, and every play is journalled and paid for.

use cardroom_protocol::{Action, Card, Chips, Event, SeatNumber};

use super::narrate;
use super::optimal_dealer::Supply;
use super::round::{Play, Round};
use super::round_engine::Environment;
use super::state::Fact;
use crate::cards::shoe::Shoe;
use crate::cards::stock::Stock;
use crate::cards::unseen::Unseen;
use crate::table::Step;

pub(super) struct TableEnvironment<'a, 'b> {
    pub stock: &'a mut Stock,
    pub plays: &'a mut Vec<Play>,
    pub step: &'a mut Step<'b>,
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
        let counts = |shoe: &Shoe| Unseen::from_iter(shoe.cards()).counts();
        Supply { shoe: counts(self.stock.shoe()), reserve: counts(&self.stock.reserve()) }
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
