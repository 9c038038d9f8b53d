//! One round as it stands, and the plays that change it.

use cardroom_protocol::blackjack::DealerReason;
use cardroom_protocol::{Action, Card, Chips, SeatNumber};
use serde::{Deserialize, Serialize};

use super::{Ending, Hand, Payout};
use crate::cards::Cards;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Round {
    /// In playing order. A seat's split hands lie next to each other.
    pub hands: Vec<Hand>,
    /// The up card, the hole card if there is one, then any draws.
    pub dealer: Cards,
    pub insurance: Vec<Insurance>,
    pub stage: Stage,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Stage {
    /// Within a step, with the dealer about to carry on.
    #[default]
    Dealing,
    Insurance,
    /// Waiting for a move on this hand.
    Turn(usize),
    /// The players have finished, and all of the dealer's cards are face up.
    Showdown,
}

/// An offer of insurance to one seat.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Insurance {
    pub seat: SeatNumber,
    pub price: Chips,
    pub taken: Option<bool>,
    pub paid: Chips,
}

impl Insurance {
    pub(super) fn stake(&self) -> Chips {
        if self.taken == Some(true) { self.price } else { Chips::ZERO }
    }
}

/// A fact about a round. Hands are named by their place in `Round::hands`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Play {
    Bet(SeatNumber, Chips),
    Card(usize, Card),
    DealerCard(Card),
    InsuranceOffered(SeatNumber, Chips),
    Insured(SeatNumber, bool),
    Peeked,
    InsurancePaid(SeatNumber, Chips),
    Turn(usize),
    Moved(usize, Action),
    /// The players have finished, and any hole card is turned over.
    Revealed,
    DealerDecided(Verdict),
    Settled(usize, Payout),
}

/// What the dealer chose to do, and why.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Verdict {
    pub draws: bool,
    pub reason: DealerReason,
    /// The house's take in chips from standing, and from drawing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub takes: Option<(f64, f64)>,
}

impl Round {
    /// As a new round, but keeping its memory.
    #[inline]
    pub(super) fn clear(&mut self) {
        self.hands.clear();
        self.insurance.clear();
        (self.dealer, self.stage) = Default::default();
    }

    #[inline(always)]
    pub(super) fn apply(&mut self, play: Play) {
        match play {
            Play::Bet(seat, bet) => self.hands.push(Hand::new(seat, bet)),
            Play::Card(hand, card) => self.hands[hand].cards.push(card),
            Play::DealerCard(card) => self.dealer.push(card),
            Play::InsuranceOffered(seat, price) => {
                self.insurance.push(Insurance { seat, price, taken: None, paid: Chips::ZERO });
                self.stage = Stage::Insurance;
            }
            Play::Insured(seat, taken) => self.offer_to(seat).taken = Some(taken),
            Play::Peeked if self.stage == Stage::Insurance => self.stage = Stage::Dealing,
            Play::InsurancePaid(seat, paid) => self.offer_to(seat).paid = paid,
            Play::Turn(hand) => self.stage = Stage::Turn(hand),
            Play::Moved(hand, action) => self.make_move(hand, action),
            Play::Revealed => self.stage = Stage::Showdown,
            Play::Peeked | Play::DealerDecided(_) => {}
            Play::Settled(hand, payout) => self.hands[hand].result = Some(payout),
        }
    }

    #[inline]
    fn make_move(&mut self, index: usize, action: Action) {
        self.stage = Stage::Dealing;
        if action == Action::Split {
            return self.split(index);
        }
        self.hands[index].ending = match action {
            Action::Stand => Some(Ending::Stood),
            Action::Double => Some(Ending::Doubled),
            Action::Surrender => Some(Ending::Surrendered),
            _ => None,
        };
    }

    #[cold]
    fn split(&mut self, index: usize) {
        let Hand { seat, bet, ref cards, .. } = self.hands[index];
        let half = |card| Hand { cards: Cards::from_iter([card]), from_split: true, ..Hand::new(seat, bet) };
        let (first, second) = (half(cards[0]), half(cards[1]));
        self.hands[index] = first;
        self.hands.insert(index + 1, second);
    }

    fn offer_to(&mut self, seat: SeatNumber) -> &mut Insurance {
        self.insurance.iter_mut().find(|offer| offer.seat == seat).expect("the seat was offered insurance")
    }

    pub(super) fn insurance_of(&self, seat: SeatNumber) -> Option<&Insurance> {
        self.insurance.iter().find(|offer| offer.seat == seat)
    }

    #[inline]
    pub(super) fn hands_of(&self, seat: SeatNumber) -> impl Iterator<Item = &Hand> {
        self.hands.iter().filter(move |hand| hand.seat == seat)
    }

    /// Which of its seat's hands this is.
    pub(super) fn place_in_seat(&self, index: usize) -> usize {
        self.hands[..index].iter().filter(|hand| hand.seat == self.hands[index].seat).count()
    }

    /// The hand that is waiting for a move.
    #[inline]
    pub(super) fn turn(&self) -> Option<(usize, &Hand)> {
        match self.stage {
            Stage::Turn(index) => Some((index, &self.hands[index])),
            _ => None,
        }
    }

    pub(super) fn turn_of(&self, seat: SeatNumber) -> Option<&Hand> {
        self.turn().map(|(_, hand)| hand).filter(|hand| hand.seat == seat)
    }

    /// Whether the round is waiting for this seat's move, or its answer on insurance.
    pub(super) fn awaits(&self, seat: SeatNumber) -> bool {
        self.turn_of(seat).is_some() || self.insurance_of(seat).is_some_and(|offer| offer.taken.is_none())
    }

    /// The highest total that the dealer still has to beat.
    #[inline]
    pub(super) fn best_live_total(&self) -> Option<u8> {
        self.hands.iter().filter(|hand| hand.is_live()).map(|hand| hand.cards.total().best()).max()
    }

    /// Takes a departed player's cards off a finished round.
    pub(super) fn forget(&mut self, seat: SeatNumber) {
        self.hands.retain(|hand| hand.seat != seat);
        self.insurance.retain(|offer| offer.seat != seat);
    }
}
