//! What can be asked of the engine. A question holds only what a player can see, and equal questions have equal answers.

use cardroom_protocol::blackjack::{BlackjackPays, BlackjackRules, Dealer, Double, SplitBy, Surrender};
use cardroom_protocol::{Action, Card, Chips, Refusal};
use serde::{Deserialize, Serialize};

use super::heeds_hands;
use crate::blackjack::{Hand, LiveHand, Round, legal};
use crate::cards::{Total, Unseen, value};

/// The rules that the odds depend on. `ties` is not one: a tie gains nothing, and its redeal is another round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct OddsRules {
    pub(super) dealer: Dealer,
    pub(super) decks: u8,
    pub(super) blackjack_pays: BlackjackPays,
    pub(super) double: bool,
    pub(super) double_after_split: bool,
    pub(super) max_hands: u8,
    pub(super) split_by: SplitBy,
    pub(super) surrender: bool,
    pub(super) insurance: bool,
}

impl From<&BlackjackRules> for OddsRules {
    fn from(rules: &BlackjackRules) -> Self {
        let double = rules.double == Double::AnyTwo;
        Self {
            dealer: rules.dealer,
            decks: rules.decks,
            blackjack_pays: rules.blackjack_pays,
            double,
            double_after_split: double && rules.double_after_split,
            max_hands: rules.max_hands,
            split_by: rules.split_by,
            surrender: rules.surrender == Surrender::Late,
            insurance: rules.insurance,
        }
    }
}

impl OddsRules {
    pub(super) fn natural_pays(&self) -> f64 {
        let (won, staked) = self.blackjack_pays.odds();
        won as f64 / staked as f64
    }
}

/// The next round from this shoe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShoeQuestion {
    pub rules: OddsRules,
    pub unseen: Unseen,
}

/// A hand that is waiting for a move, or for an answer on insurance.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct HandQuestion {
    pub rules: OddsRules,
    /// With the hole card, and without `cards`, `up` or any other card that has been shown.
    pub unseen: Unseen,
    pub cards: Vec<Card>,
    pub up: Card,
    pub moves: Moves,
    pub from_split: bool,
    /// How many hands the player has, counting this one.
    pub hands: u8,
    /// False while insurance is still open. The moves are valued as after the peek either way.
    pub peeked: bool,
    /// This hand's bet, which matters only beside the stakes of `others`.
    pub bet: Chips,
    /// Every other live hand, the player's own too. Only the `chase` and `optimal` dealers heed them.
    pub others: Vec<LiveHand>,
}

/// Which moves are open besides hit and stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Moves {
    pub double: bool,
    pub split: bool,
    pub surrender: bool,
}

impl HandQuestion {
    /// The only hand at the table, held by someone who can afford every move.
    pub fn alone(rules: &BlackjackRules, unseen: Unseen, cards: &[Card], up: Card) -> Result<Self, Refusal> {
        total_of(cards)?;
        let hand = Hand { cards: cards.iter().copied().collect(), ..Hand::new(0, rules.min_bet) };
        let round = Round { hands: vec![hand], ..Round::default() };
        let peeked = !(rules.insurance && value(up) == 1 && cards.len() == 2);
        Ok(Self { peeked, ..Self::in_round(rules, &round, 0, up, Chips::MAX_BANK, unseen) })
    }

    /// The hand at this place in a round whose dealer has peeked.
    pub(in crate::blackjack) fn in_round(
        rules: &BlackjackRules,
        round: &Round,
        index: usize,
        up: Card,
        bank: Chips,
        unseen: Unseen,
    ) -> Self {
        let hand = &round.hands[index];
        let others = round.hands.iter().enumerate().filter(|&(at, _)| at != index);
        let is_heeded = heeds_hands(rules.dealer);
        let is_open = |action| legal::obstacle(rules, round, hand, bank, action).is_none();
        let [double, split, surrender] = [Action::Double, Action::Split, Action::Surrender].map(is_open);
        Self {
            rules: rules.into(),
            unseen,
            cards: hand.cards.to_vec(),
            up,
            moves: Moves { double, split, surrender },
            from_split: hand.from_split,
            hands: round.hands_of(hand.seat).count() as u8,
            peeked: true,
            bet: hand.bet,
            others: others.filter(|_| is_heeded).filter_map(|(_, other)| other.as_live()).collect(),
        }
    }
}

/// Refuses cards that no hand in play could hold.
pub(super) fn total_of(cards: &[Card]) -> Result<Total, Refusal> {
    if cards.len() < 2 {
        return Err(Refusal::bad_value("A hand has at least two cards."));
    }
    match cards.iter().map(|&card| usize::from(value(card))).sum() {
        ..=21 => Ok(Total::of(cards)),
        total => Err(Refusal::bad_value(format!("The hand is bust, at {total}, and has no moves."))),
    }
}
