//! The trainer: what a connection opts into, how its decisions are graded, and a player's record.

use crate::derives::*;
use crate::{Chips, GameGrade, TableCode};

/// A connection's settings. They hold at every table that allows advice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Training {
    /// What each decision is graded against.
    pub standard: Standard,
    /// Advice is withheld, and the count is quizzed.
    pub test: bool,
    /// An `advice` frame is pushed whenever the odds change.
    pub odds: bool,
    /// A mistake is refused with a `warning`, and made only if it is sent again.
    pub warn: bool,
    /// Where the player's days begin, for their record.
    pub utc_offset_minutes: i16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Standard {
    /// Nothing is graded or recorded.
    #[default]
    Off,
    /// The chart for this table's rules, which a person can learn. Video poker is graded as for `exact`.
    Basic,
    /// The best move for the cards that are left.
    Exact,
}

/// Which hands a drill table deals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Drill {
    Pairs,
    Soft,
    /// Hard 12 to 16.
    Stiff,
    /// The situations that the table's creator has got wrong.
    Mistakes,
}

impl Drill {
    /// Completes "This table deals only …".
    pub fn deals(self) -> &'static str {
        match self {
            Self::Pairs => "pairs",
            Self::Soft => "soft hands",
            Self::Stiff => "stiff hands",
            Self::Mistakes => "hands that its creator got wrong",
        }
    }
}

/// The verdict on one decision.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Grade {
    pub table: TableCode,
    /// Of the update that the decision led to.
    pub seq: u64,
    pub standard: Standard,
    /// Such as `hard 16 against 10`, or `poker: low pair`.
    pub situation: String,
    pub correct: bool,
    /// The chips that a mistake loses on average, with these cards left.
    pub cost: f64,
    /// The verdict in a sentence or two.
    pub reason: String,
    #[serde(flatten)]
    pub game: GameGrade,
}

/// What the count was, beside what the player said.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CountCheck {
    pub said: i32,
    pub correct: bool,
    pub running_count: i32,
    pub true_count: f64,
}

/// All of a player's training, at every table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Practice {
    #[serde(flatten)]
    pub total: Accuracy,
    /// The latest 90 days of practice, newest first, each named as `2026-12-25`.
    pub days: Vec<NamedAccuracy>,
    /// Up to 100, with the most mistakes first.
    pub situations: Vec<NamedAccuracy>,
    /// Quizzes on the count.
    pub counting: Accuracy,
    pub luck: Luck,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Accuracy {
    pub decisions: u64,
    pub correct: u64,
    /// Chips lost to mistakes, on average.
    pub cost: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct NamedAccuracy {
    pub name: String,
    #[serde(flatten)]
    pub accuracy: Accuracy,
}

/// Graded rounds that were dealt fairly. Luck is `net` less `expected`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Luck {
    pub rounds: u64,
    /// What those bets and decisions gain on average.
    pub expected: f64,
    pub net: Chips,
}
