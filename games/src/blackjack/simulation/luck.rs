//! Measures the luck in each simulated round, so that it can be taken out of the result.
//!
//! A card's luck is what it makes the round worth, less the mean of that over the cards that could have come. That
//! is zero on average whatever the worths are, so the result less its luck has the same mean and far less variance.

use std::borrow::Borrow;

use cardroom_protocol::{Card, Chips, SeatNumber};

use super::card_values::{ByCard, CardValues, NO_HOLE, state};
use super::environment::SimulatedEnvironment;
use crate::blackjack::counting::Playbook;
use crate::blackjack::round_engine::Environment;
use crate::blackjack::{Ending, Play, Round, Stage, Supply};
use crate::cards::{ACE, Total, completes_natural, kind};

/// Half a bet at 2:1.
const INSURANCE: ByCard = [-0.5, -0.5, -0.5, -0.5, -0.5, -0.5, -0.5, -0.5, -0.5, 1.0, 0.0, 0.0];

pub(super) struct LuckMeter<'a> {
    pub environment: SimulatedEnvironment,
    values: &'a CardValues,
    /// None where insurance is not offered.
    insurer: Option<&'a Playbook>,
    /// The shoe by value, with the card that has just been drawn still in it.
    shoe: ByCard,
    /// The luck is `got` less the sum of `expected`.
    got: f32,
    expected: ByCard,
}

impl<'a> LuckMeter<'a> {
    pub(super) fn new(
        environment: SimulatedEnvironment,
        values: &'a CardValues,
        insurer: Option<&'a Playbook>,
    ) -> Self {
        let mut meter = Self {
            environment,
            values,
            insurer,
            shoe: ByCard::default(),
            got: 0.0,
            expected: ByCard::default(),
        };
        meter.count_shoe();
        meter
    }

    #[cold]
    fn count_shoe(&mut self) {
        self.shoe.iter_mut().zip(self.environment.shoe().0).for_each(|(cards, count)| *cards = count.into());
    }

    #[inline]
    pub(super) fn start_round(&mut self, reshuffle_below: u16) {
        let is_shuffled = self.environment.is_due_a_shuffle(reshuffle_below);
        self.environment.start_round(reshuffle_below);
        if is_shuffled {
            self.count_shoe();
        }
        (self.got, self.expected) = Default::default();
    }

    /// In this round, per unit bet.
    #[inline]
    pub(super) fn luck(&self) -> f32 {
        self.got - self.expected.iter().sum::<f32>()
    }

    /// `values` must not depend on which card it was.
    #[inline(always)]
    fn weigh(&mut self, card: Card, values: &ByCard, stake: f32) {
        let share = stake / (self.environment.cards_left() + 1) as f32;
        self.got += stake * values[kind(card)];
        self.expected =
            std::array::from_fn(|kind| self.expected[kind] + share * self.shoe[kind] * values[kind]);
    }

    #[inline(always)]
    fn weigh_players_card(&mut self, round: &Round, index: usize, card: Card) {
        let (hand, values) = (&round.hands[index], self.values);
        let draws =
            || &values.draws[kind(round.dealer[0])][round.dealer.get(1).map_or(NO_HOLE, |&hole| kind(hole))];
        let by_card = match hand.cards[..] {
            [_] => &values.first,
            [first, _] if hand.from_split => &draws().after_split[kind(first)],
            [first, _] => &values.second[kind(first)][kind(round.dealer[0])],
            _ if hand.ending == Some(Ending::Doubled) => &draws().double[state(before_the_last(&hand.cards))],
            _ => &draws().hit[state(before_the_last(&hand.cards))],
        };
        self.weigh(card, by_card, 1.0);
    }

    #[inline(always)]
    fn weigh_dealers_card(&mut self, round: &Round, card: Card) {
        let (values, cards, up) = (self.values, &round.hands[0].cards, kind(round.dealer[0]));
        if round.dealer.len() == 1 {
            return self.weigh(card, &values.up[kind(cards[0])], 1.0);
        }
        if round.stage != Stage::Showdown {
            if up == ACE
                && self.insurer.is_some_and(|it| it.insures(self.environment.true_count(Some(&card))))
            {
                self.weigh(card, &INSURANCE, 1.0);
            }
            return self.weigh(card, &values.hole[kind(cards[0])][up][kind(cards[1])], 1.0);
        }
        let by_total = match round.dealer.len() {
            2 => self.weigh_late_card(round, card),
            _ => &values.dealer[state(before_the_last(&round.dealer))],
        };
        for hand in round.hands.iter().filter(|hand| hand.is_live()) {
            let stake = if hand.ending == Some(Ending::Doubled) { 2.0 } else { 1.0 };
            self.weigh(card, &by_total[usize::from(hand.cards.total().best())], stake);
        }
    }

    /// With no hole card: weighs what the dealer's second card does to insurance and to a natural, and returns what
    /// it does to other hands.
    fn weigh_late_card(&mut self, round: &Round, card: Card) -> &'a [ByCard; 22] {
        let up = kind(round.dealer[0]);
        if round.insurance.iter().any(|offer| offer.taken == Some(true)) {
            self.weigh(card, &INSURANCE, 1.0);
        }
        if round.hands[0].is_natural() {
            self.weigh(
                card,
                &std::array::from_fn(|kind| f32::from(completes_natural(up) == Some(kind))),
                -1.5,
            );
        }
        &self.values.draws[up][NO_HOLE].late_card
    }
}

#[inline]
fn before_the_last(cards: &[Card]) -> Total {
    Total::of(&cards[..cards.len() - 1])
}

impl Borrow<SimulatedEnvironment> for LuckMeter<'_> {
    #[inline]
    fn borrow(&self) -> &SimulatedEnvironment {
        &self.environment
    }
}

impl Environment for LuckMeter<'_> {
    #[inline(always)]
    fn draw(&mut self) -> Card {
        if self.environment.cards_left() == 0 {
            self.environment.refill();
            self.count_shoe();
        }
        self.environment.draw()
    }

    fn supply(&self) -> Supply {
        self.environment.supply()
    }

    #[inline]
    fn bank(&self, seat: SeatNumber) -> Chips {
        self.environment.bank(seat)
    }

    #[inline(always)]
    fn witness(&mut self, round: &Round, play: Play) {
        match play {
            Play::Card(hand, card) => self.weigh_players_card(round, hand, card),
            Play::DealerCard(card) => self.weigh_dealers_card(round, card),
            _ => return self.environment.witness(round, play),
        }
        if let Play::Card(_, card) | Play::DealerCard(card) = play {
            let drawn = &self.values.one_card[kind(card)];
            self.shoe = std::array::from_fn(|kind| self.shoe[kind] - drawn[kind]);
        }
    }
}
