//! How a blackjack round went, and why.

use super::{DealerView, HandView};
use crate::derives::*;
use crate::{Action, Card, Chips, SeatNumber};

#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[display(rename_all = "snake_case")]
pub enum Outcome {
    Win,
    Blackjack,
    Lose,
    Bust,
    Tie,
    Surrender,
}

/// What decided a hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Why {
    Natural,
    DealerNatural,
    BothNaturals,
    Higher,
    Lower,
    Equal,
    Bust,
    DealerBust,
    Surrendered,
}

impl Why {
    pub fn outcome(self) -> Outcome {
        match self {
            Self::Natural => Outcome::Blackjack,
            Self::Higher | Self::DealerBust => Outcome::Win,
            Self::DealerNatural | Self::Lower => Outcome::Lose,
            Self::BothNaturals | Self::Equal => Outcome::Tie,
            Self::Bust => Outcome::Bust,
            Self::Surrendered => Outcome::Surrender,
        }
    }
}

/// One hand's result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Settlement {
    pub seat: SeatNumber,
    pub hand: usize,
    pub outcome: Outcome,
    pub why: Why,
    pub total: u8,
    pub dealer_total: u8,
    /// All that was staked on the hand.
    pub bet: Chips,
    pub net: Chips,
    /// The opening bet stays on the table for the next round.
    pub redeal: bool,
}

/// The dealer's choice between drawing and standing.
#[serde_with::skip_serializing_none]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DealerDecision {
    pub draws: bool,
    pub reason: DealerReason,
    pub total: u8,
    pub soft: bool,
    /// The highest live hand.
    pub best_hand: u8,
    /// From the optimal dealer: the house's take, in chips, if it stands.
    pub stand: Option<f64>,
    /// From the optimal dealer: the house's expected take, in chips, if it draws and plays on at its best.
    pub draw: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DealerReason {
    UnderSeventeen,
    SoftSeventeen,
    SeventeenOrMore,
    /// Does not yet beat `best_hand`.
    Behind,
    /// Beats every live hand.
    Ahead,
    TwentyOne,
    /// The larger of `stand` and `draw`.
    ExpectedTake,
}

/// Blackjack's part of a finished round.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct BlackjackPast {
    pub dealer: DealerView,
    /// In the order they were made, starting with the bets.
    pub moves: Vec<PastMove>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PastMove {
    pub seat: SeatNumber,
    pub hand: usize,
    pub action: Action,
    /// For `bet` and `insure`, where 0 declines.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub amount: Option<Chips>,
}

// What a seat ended a round with.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PastHands {
    /// In blackjack and the duel.
    pub hands: Vec<HandView>,
    /// Present if this seat took insurance. `net` is its `net` and the hands' together.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub insurance: Option<PastInsurance>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PastInsurance {
    pub stake: Chips,
    /// What it gained or lost.
    pub net: Chips,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[schemars(inline)]
pub enum BlackjackEvent {
    /// A bet on a match's last round. Its `bet` event comes with the deal.
    BetHidden {
        seat: SeatNumber,
    },
    /// A card to one of a seat's hands, and that hand's new total.
    Card {
        seat: SeatNumber,
        hand: usize,
        card: Card,
        total: u8,
        soft: bool,
    },
    /// A card to the dealer, null if face down, and the total showing.
    DealerCard {
        card: Option<Card>,
        total: u8,
        soft: bool,
    },
    /// An answer on insurance. An amount of 0 declines it.
    Insured {
        seat: SeatNumber,
        amount: Chips,
    },
    /// The dealer checked the hole card.
    Peeked {
        natural: bool,
    },
    /// The hole card is turned over.
    Revealed {
        card: Card,
        total: u8,
        soft: bool,
    },
    DealerDecided(DealerDecision),
    /// `paid` includes the stake, and is 0 if it was lost.
    InsuranceSettled {
        seat: SeatNumber,
        stake: Chips,
        paid: Chips,
    },
    Settled(Settlement),
}

impl BlackjackEvent {
    pub(crate) fn seat(&self) -> Option<SeatNumber> {
        match *self {
            Self::BetHidden { seat }
            | Self::Card { seat, .. }
            | Self::Insured { seat, .. }
            | Self::InsuranceSettled { seat, .. }
            | Self::Settled(Settlement { seat, .. }) => Some(seat),
            _ => None,
        }
    }
}
