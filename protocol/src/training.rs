//! The trainer: what a connection opts into, how its decisions are graded, and a player's record.

use crate::derives::*;
use crate::{Card, Chips, CountSystem, Counting, GameGrade, TableCode};

/// A connection's settings. They hold at every table that allows advice.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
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
    /// What the standard `count` grades.
    #[serde(flatten)]
    pub counting: Counting,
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
    /// A counter's plan: the chart, its index plays, insurance and the size of each bet. Video poker is graded as
    /// for `exact`.
    Count,
}

/// How far a player who is being tested has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TestStage {
    /// They have not seen this shoe from its start, so quizzes begin after the shuffle.
    AwaitingShuffle,
    UnderWay,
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
    /// The creator's index plays, each at a count just above or below its index.
    Indices,
}

impl Drill {
    /// Completes "This table deals only …".
    pub fn deals(self) -> &'static str {
        match self {
            Self::Pairs => "pairs",
            Self::Soft => "soft hands",
            Self::Stiff => "stiff hands",
            Self::Mistakes => "hands that its creator got wrong",
            Self::Indices => "hands just above and below their index",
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

/// Asks a player who is being tested for the count. Answer with `count`, before the next deal.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Quiz {
    pub table: TableCode,
    pub seq: u64,
    /// Present if it asks for the true count, as every other quiz does under the standard `count`. Otherwise it asks
    /// for the running count.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tray: Option<Tray>,
}

/// What a true count is judged from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Tray {
    pub running_count: i32,
    /// In the whole shoe.
    pub decks: u8,
    /// The share of them that has been dealt. Show it as a picture, not as a number.
    pub filled: f64,
}

/// What the count was, beside what the player said.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CountCheck {
    pub said: i32,
    /// A true count is right if the decks left, exactly or to the nearest half, give it when rounded down.
    pub correct: bool,
    pub running_count: i32,
    pub true_count: f64,
    /// Present if it was the true count that was said.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub decks_left: Option<f64>,
}

/// A shuffled deck less a few cards, to be counted from 0 against the clock.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Countdown {
    pub system: CountSystem,
    pub cards: Vec<Card>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CountdownResult {
    pub said: i32,
    pub correct: bool,
    pub running_count: i32,
    /// From when the cards were sent.
    pub seconds: f64,
    pub held_back: Vec<Card>,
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
    /// Quizzes on the running count.
    pub counting: Accuracy,
    /// Quizzes on the true count.
    #[serde(default)]
    pub true_counts: Accuracy,
    #[serde(default)]
    pub countdowns: Countdowns,
    /// Blackjack decisions outside drills, by kind, the costliest first.
    #[serde(default)]
    pub kinds: Vec<KindAccuracy>,
    pub luck: Luck,
}

#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[display(rename_all = "snake_case")]
pub enum DecisionKind {
    /// A move that the count has no say in.
    Play,
    /// A move near its index, or past it.
    Index,
    Insurance,
    Bet,
}

impl DecisionKind {
    pub const ALL: [Self; 4] = [Self::Play, Self::Index, Self::Insurance, Self::Bet];
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct KindAccuracy {
    pub kind: DecisionKind,
    #[serde(flatten)]
    pub accuracy: Accuracy,
    /// `cost` for each 100 rounds in which this kind was graded, which is about an hour in a casino.
    pub cost_per_hour: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Countdowns {
    pub tries: u64,
    pub correct: u64,
    /// Of those that were right, rounded up.
    pub best_seconds: Option<u32>,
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
