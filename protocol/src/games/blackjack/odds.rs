//! Blackjack's exact odds, advice and grades.

use crate::derives::*;
use crate::{Action, Chips, CountSystem, Standard};

/// A hand that is waiting for a move. Where the dealer peeks, all but `insurance` is given that it
/// has no natural.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct HandOdds {
    pub ev: MoveValues,
    /// The move with the highest value.
    pub best: Action,
    /// The chance that the next card busts the hand.
    pub bust: f64,
    /// How the dealer finishes if the hand stands now.
    pub dealer: DealerOdds,
    /// How the hand ends with best play. After a split, how each hand does.
    pub chances: Chances,
    /// The expected gain from insuring, per unit of opening bet. Only under an ace, before the peek.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub insurance: Option<f64>,
    /// This dealer plays against every live hand, and the others were taken as they stand.
    pub others_stand: bool,
}

/// The expected gain from each legal move with best play afterwards, per unit of opening bet.
#[serde_with::skip_serializing_none]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct MoveValues {
    pub stand: f64,
    pub hit: Option<f64>,
    pub double: Option<f64>,
    pub split: Option<f64>,
    pub surrender: Option<f64>,
}

impl MoveValues {
    /// The legal moves: stand, hit, double, split, surrender.
    pub fn iter(&self) -> impl Iterator<Item = (Action, f64)> + use<> {
        let actions = [Action::Stand, Action::Hit, Action::Double, Action::Split, Action::Surrender];
        let values = [Some(self.stand), self.hit, self.double, self.split, self.surrender];
        actions.into_iter().zip(values).filter_map(|(action, value)| Some((action, value?)))
    }

    pub fn of(&self, action: Action) -> Option<f64> {
        self.iter().find(|&(legal, _)| legal == action).map(|(_, value)| value)
    }

    /// Of moves that differ only by rounding, the first.
    pub fn best(&self) -> (Action, f64) {
        let better =
            |best: (Action, f64), next: (Action, f64)| if next.1 > best.1 + 1e-12 { next } else { best };
        self.iter().fold((Action::Stand, self.stand), better)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DealerOdds {
    /// Up to 21, from 17 or from the lowest total that this dealer can end on.
    pub totals: Vec<TotalChance>,
    pub bust: f64,
    /// Present with no hole card: the part of the chance of 21 that is a natural.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub natural: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TotalChance {
    pub total: u8,
    pub chance: f64,
}

/// They add up to 1. A surrender counts as a loss.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Chances {
    pub win: f64,
    pub tie: f64,
    pub lose: f64,
}

/// The next round from a shoe, before the deal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ShoeOdds {
    /// The expected gain per unit of opening bet, alone at the table and with best play.
    pub edge: f64,
    /// The chance of being dealt a natural.
    pub natural: f64,
    /// The chance of each two-card total, from 4 to 21.
    pub totals: Vec<TotalChance>,
    pub cards_left: u16,
    /// Hi-Lo: +1 for each 2 to 6 that has been shown, and -1 for each ten-value and ace.
    pub running_count: i32,
    /// The running count per 52 cards left.
    pub true_count: f64,
}

/// The hand's fields are there when this player has a choice to make. `edge`, `natural` and `totals` are there when
/// they have none, or the topic is `count`, but never in a drill.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct BlackjackAdvice {
    /// What to do, and why, in a sentence.
    pub hint: String,
    /// How many aces, twos, … nines and ten-values have not been shown, the hole card among them.
    pub unseen: [u16; 10],
    /// How many that is in all.
    pub cards_left: u16,
    pub running_count: i32,
    /// Not rounded. For a count that does not balance, the running count.
    pub true_count: f64,
    /// Present under the standard `count`: the system that those two are in. They are Hi-Lo's otherwise.
    pub system: Option<CountSystem>,
    /// What this connection's standard wants, if it grades the choice in hand.
    pub graded: Option<GradedChoice>,
    /// With the topic `shoe`: the start of each round since the shuffle, up to the one in play or the next.
    pub shoe: Option<Vec<ShoePoint>>,
    #[serde(flatten)]
    pub hand: Option<HandOdds>,
    /// Basic strategy's move, beside the exact `best`.
    pub basic: Option<Action>,
    /// Whether to take the insurance that is on offer.
    pub insure: Option<bool>,
    #[serde(flatten)]
    pub next_round: Option<NextRound>,
    /// Half Kelly within the table's limits, when this player can bet.
    pub bet: Option<Chips>,
}

/// It has one of `action`, `insure` and `bet`.
#[serde_with::skip_serializing_none]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GradedChoice {
    pub standard: Standard,
    pub action: Option<Action>,
    pub insure: Option<bool>,
    pub bet: Option<Chips>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ShoePoint {
    pub cards_left: u16,
    pub true_count: f64,
    /// Against the `optimal` dealer, only some points have it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edge: Option<f64>,
}

/// A round dealt from the unseen cards to one player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct NextRound {
    /// The expected gain per unit of opening bet, with best play.
    pub edge: f64,
    /// The chance of being dealt a natural.
    pub natural: f64,
    /// The chance of each two-card total, from 4 to 21.
    pub totals: Vec<TotalChance>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct BlackjackGrade {
    pub made: Action,
    /// What the standard does. For `insure` and `bet`, `correct` says whether the answer matched.
    pub best: Action,
    /// Not given for insurance or a bet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ev: Option<MoveValues>,
}
