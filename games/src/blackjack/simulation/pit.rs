//! A simulation's shoe and chips: seeded draws with no proof, and a bank that affords every move.

use cardroom_protocol::{Card, Chips, SeatNumber};
use rand::Rng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::blackjack::croupier::Pit;
use crate::blackjack::odds::Unseen;
use crate::blackjack::optimal::Supply;
use crate::blackjack::round::{Play, Round};

pub(super) struct PrivatePit {
    /// The shoe, then from `left` the cards on the table, then from `discards` those of earlier rounds.
    cards: Vec<Card>,
    left: usize,
    discards: usize,
    /// The shoe by value, now and when it is whole.
    shoe: Unseen,
    whole: Unseen,
    rng: Xoshiro256PlusPlus,
    /// What the round has gained or lost so far.
    pub net: Chips,
    /// Whether its bet stays for a redeal.
    pub is_carried: bool,
}

impl PrivatePit {
    pub(super) fn new(decks: u8, rng: Xoshiro256PlusPlus) -> Self {
        let cards: Vec<_> = (0..decks).flat_map(|_| Card::all()).collect();
        let (left, whole) = (cards.len(), Unseen::whole(decks));
        Self { cards, left, discards: left, shoe: whole, whole, rng, net: Chips::ZERO, is_carried: false }
    }

    #[inline]
    pub(super) fn start_round(&mut self, reshuffle_below: u16) {
        if self.left < reshuffle_below.into() {
            (self.left, self.shoe) = (self.cards.len(), self.whole);
        }
        (self.discards, self.net) = (self.left, Chips::ZERO);
    }

    /// Without the hole card.
    #[inline]
    pub(super) fn shoe(&self) -> Unseen {
        self.shoe
    }

    /// One player's round never has a whole deck on the table, so there are always discards.
    #[cold]
    fn refill(&mut self) {
        self.cards.rotate_left(self.discards);
        (self.left, self.discards) = (self.cards.len() - self.discards, self.cards.len());
        self.shoe = self.cards[..self.left].iter().copied().collect();
    }

    fn reserve(&self) -> Unseen {
        let mut reserve = self.whole;
        for &card in &self.cards[..self.discards] {
            reserve.remove(card);
        }
        reserve
    }
}

impl Pit for PrivatePit {
    #[inline]
    fn draw(&mut self) -> Card {
        if self.left == 0 {
            self.refill();
        }
        // Scaling 64 random bits favours no card by as much as one part in 10^16.
        let index = ((u128::from(self.rng.next_u64()) * self.left as u128) >> 64) as usize;
        let card = self.cards[index];
        self.left -= 1;
        self.cards.swap(index, self.left);
        self.shoe.remove(card);
        card
    }

    fn supply(&self) -> Supply {
        Supply { shoe: self.shoe.counts(), reserve: self.reserve().counts() }
    }

    #[inline]
    fn bank(&self, _: SeatNumber) -> Chips {
        Chips::MAX_BANK
    }

    #[inline(always)]
    fn witness(&mut self, round: &Round, play: Play) {
        match play {
            Play::InsurancePaid(_, paid) => self.net += paid - round.insurance[0].stake(),
            Play::Settled(_, payout) => (self.net, self.is_carried) = (self.net + payout.net, payout.carried),
            _ => {}
        }
    }
}
