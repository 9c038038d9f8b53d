//! A simulation's shoe and chips: seeded draws with no proof, and a bank that affords every move.

use cardroom_protocol::{Card, Chips, CountSystem, SeatNumber};
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};
use sha2::{Digest, Sha256};

use crate::blackjack::round_engine::Environment;
use crate::blackjack::{Play, Round, Supply};
use crate::cards::{Count, Unseen, kind};

const MOST_CARDS: usize = 8 * Card::COUNT;

pub(super) struct SimulatedEnvironment {
    /// The shoe, then from `left` the cards on the table, then from `discards` those of earlier rounds.
    cards: [Card; MOST_CARDS],
    /// How many of `cards` these decks have.
    size: usize,
    left: usize,
    discards: usize,
    /// The first `counted` cards by value. Counting is put off, as only exact play asks.
    count: Unseen,
    counted: usize,
    whole: Unseen,
    system: CountSystem,
    /// By a card's index.
    tags: [i8; 64],
    /// With every card that has been drawn, the hole card too.
    running: i32,
    is_balanced: bool,
    has_run_out: bool,
    rng: Pcg64Mcg,
    /// What the round has gained or lost so far.
    pub net: Chips,
    /// Whether its bet stays for a redeal.
    pub is_carried: bool,
}

impl SimulatedEnvironment {
    /// Each block of rounds has random numbers of its own.
    pub(super) fn new(decks: u8, system: CountSystem, seed: u64, block: u64) -> Self {
        let key = Sha256::digest([seed.to_le_bytes(), block.to_le_bytes()].as_flattened());
        let rng = Pcg64Mcg::from_seed(std::array::from_fn(|byte| key[byte]));
        let cards = std::array::from_fn(|at| Card::from_index(at % Card::COUNT).expect("it is in a deck"));
        let (left, whole, net) = (usize::from(decks) * Card::COUNT, Unseen::whole(decks), Chips::ZERO);
        let mut environment = Self {
            cards,
            size: left,
            left,
            discards: left,
            count: whole,
            counted: left,
            whole,
            system,
            tags: std::array::from_fn(|index| {
                Card::from_index(index).map_or(0, |card| system.tag(card) as i8)
            }),
            running: system.start(decks),
            is_balanced: system.is_balanced(),
            has_run_out: false,
            rng,
            net,
            is_carried: false,
        };
        environment.choose_next();
        environment
    }

    /// As at a table, a shoe that has run out is shuffled too.
    #[inline]
    pub(super) fn is_due_a_shuffle(&self, reshuffle_below: u16) -> bool {
        self.left < usize::from(reshuffle_below.max(1)) || self.has_run_out
    }

    #[inline]
    pub(super) fn start_round(&mut self, reshuffle_below: u16) {
        if self.is_due_a_shuffle(reshuffle_below) {
            self.restock(self.size, self.whole);
        }
        (self.discards, self.net) = (self.left, Chips::ZERO);
    }

    fn restock(&mut self, cards: usize, count: Unseen) {
        (self.left, self.counted, self.count) = (cards, cards, count);
        (self.running, self.has_run_out) = (count.running_count(self.system), cards < self.size);
        self.choose_next();
    }

    /// Moves any card of the shoe to its end. Doing so a draw ahead spares the processor a wait for each card.
    #[inline(always)]
    fn choose_next(&mut self) {
        // Scaling 64 random bits favours no card by as much as one part in 10^16.
        let index = ((u128::from(self.rng.next_u64()) * self.left as u128) >> 64) as usize;
        self.cards.swap(index, self.left.saturating_sub(1));
    }

    #[inline]
    pub(super) fn cards_left(&self) -> usize {
        self.left
    }

    /// As the player has it, who has not seen the `hole` card.
    #[inline]
    pub(super) fn true_count(&self, hole: Option<&Card>) -> i32 {
        let (tag, hidden) = hole.map_or((0, 0), |card| (self.tags[card.index() % 64].into(), 1));
        let (decks, cards_unseen) = ((self.size / Card::COUNT) as u8, self.left as u16 + hidden);
        Count { running: self.running - tag, is_balanced: self.is_balanced, decks, cards_unseen }.whole()
    }

    pub(super) fn unseen(&self, hole: Option<&Card>) -> Unseen {
        hole.into_iter().map(|&card| kind(card)).fold(self.shoe(), Unseen::with)
    }

    /// Without the hole card.
    #[inline]
    pub(super) fn shoe(&self) -> Unseen {
        let mut count = self.count;
        for &card in &self.cards[self.left..self.counted] {
            count.remove(card);
        }
        count
    }

    /// As `shoe`, and spares later calls the cards counted now.
    #[inline]
    pub(super) fn count_shoe(&mut self) -> Unseen {
        (self.count, self.counted) = (self.shoe(), self.left);
        self.count
    }

    fn discarded(&self) -> Unseen {
        self.cards[self.discards..self.size].iter().copied().collect()
    }

    /// One player's round never has a whole deck on the table, so there are always discards.
    #[cold]
    pub(super) fn refill(&mut self) {
        let discarded = self.discarded();
        self.cards[..self.size].rotate_left(self.discards);
        self.restock(self.size - self.discards, discarded);
        self.discards = self.size;
    }
}

impl Environment for SimulatedEnvironment {
    #[inline(always)]
    fn draw(&mut self) -> Card {
        if self.left == 0 {
            self.refill();
        }
        self.left -= 1;
        let card = self.cards[self.left];
        self.running += i32::from(self.tags[card.index() % 64]);
        self.choose_next();
        card
    }

    fn supply(&self) -> Supply {
        Supply { shoe: self.shoe().0, reserve: self.discarded().0 }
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
