//! What can be asked of the engine. A question holds only what a player can see, and equal questions have equal answers.

use cardroom_protocol::blackjack::{BlackjackPays, BlackjackRules, Dealer, Double, SplitBy, Surrender};
use cardroom_protocol::{Action, Card, Chips, Refusal};
use serde::{Deserialize, Serialize};

use super::{Freedom, heeds_hands};
use crate::blackjack::{Hand, LiveHand, Round, legal};
use crate::cards::{ACE, Total, Unseen, value};

/// The rules that the odds depend on. `ties` is not one: a tie gains nothing, and its redeal is another round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct OddsRules {
    pub(crate) dealer: Dealer,
    pub(crate) decks: u8,
    pub(crate) blackjack_pays: BlackjackPays,
    pub(crate) double: Double,
    pub(crate) double_after_split: bool,
    pub(crate) max_hands: u8,
    pub(crate) split_by: SplitBy,
    pub(crate) resplit_aces: bool,
    pub(crate) hit_split_aces: bool,
    pub(crate) hole_card: bool,
    pub(crate) surrender: Surrender,
    pub(crate) insurance: bool,
}

impl From<&BlackjackRules> for OddsRules {
    fn from(rules: &BlackjackRules) -> Self {
        Self {
            dealer: rules.dealer,
            decks: rules.decks,
            blackjack_pays: rules.blackjack_pays,
            double: rules.double,
            double_after_split: rules.double != Double::None && rules.double_after_split,
            max_hands: rules.max_hands,
            split_by: rules.split_by,
            resplit_aces: rules.resplit_aces,
            hit_split_aces: rules.hit_split_aces,
            hole_card: rules.hole_card,
            surrender: rules.surrender,
            insurance: rules.insurance,
        }
    }
}

impl OddsRules {
    /// What each hand may do once a pair of this kind is split.
    pub(super) fn after_splitting(&self, kind: usize) -> Freedom {
        match kind {
            ACE if !self.hit_split_aces => Freedom::None,
            _ => Freedom::Draw(if self.double_after_split { self.double } else { Double::None }),
        }
    }

    pub(crate) fn natural_pays(&self) -> f64 {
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
    /// With any hole card, and without `cards`, `up` or any other card that has been shown.
    pub unseen: Unseen,
    pub cards: Vec<Card>,
    pub up: Card,
    pub moves: Moves,
    pub from_split: bool,
    /// How many hands the player has, counting this one.
    pub hands: u8,
    /// False while insurance is still open. The moves are valued as after any peek either way.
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
    /// Not even hit is: the hand is a split ace that may only split again.
    pub no_hit: bool,
}

impl Moves {
    pub const ALL: Self = Self { double: true, split: true, surrender: true, no_hit: false };

    #[inline]
    pub(in crate::blackjack) fn of(rules: &BlackjackRules, round: &Round, hand: &Hand, bank: Chips) -> Self {
        let is_open = |action| legal::obstacle(rules, round, hand, bank, action).is_none();
        Self {
            double: is_open(Action::Double),
            split: is_open(Action::Split),
            surrender: is_open(Action::Surrender),
            no_hit: !is_open(Action::Hit),
        }
    }

    pub(crate) fn has(self, action: Action) -> bool {
        match action {
            Action::Surrender => self.surrender,
            Action::Split => self.split,
            Action::Double => self.double,
            Action::Hit => !self.no_hit,
            _ => true,
        }
    }
}

impl HandQuestion {
    /// The only hand at the table, held by someone who can afford every move.
    pub fn alone(rules: &BlackjackRules, unseen: Unseen, cards: &[Card], up: Card) -> Result<Self, Refusal> {
        total_of(cards)?;
        let hand = Hand { cards: cards.iter().copied().collect(), ..Hand::new(0, rules.min_bet) };
        let round = Round { hands: vec![hand], dealer: [up].into_iter().collect(), ..Round::default() };
        let peeked = !(rules.insurance && value(up) == 1 && cards.len() == 2);
        Ok(Self { peeked, ..Self::in_round(rules, &round, 0, up, Chips::MAX_BANK, unseen) })
    }

    /// The hand at this place in a round whose insurance has been decided.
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

        Self {
            rules: rules.into(),
            unseen,
            cards: hand.cards.to_vec(),
            up,
            moves: Moves::of(rules, round, hand, bank),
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
