//! How a tournament is set up, and what is shown of it.

use crate::derives::*;
use crate::{Chips, GameKind, Name, Overrides, PlayerId, Style, TableCode, TableName};

#[derive(Clone, Copy, Debug, Default, Display, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[display(rename_all = "snake_case")]
pub enum TournamentFormat {
    /// Everyone plays every stage.
    #[default]
    Points,
    /// The better half of each table goes on, to a final.
    Knockout,
}

#[derive(Clone, Copy, Debug, Default, Display, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[display(rename_all = "snake_case")]
pub enum Dealing {
    #[default]
    Shared,
    /// Everyone plays alone, and is dealt the same cards.
    Duplicate,
}

#[derive(Clone, Copy, Debug, Default, Display, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[display(rename_all = "snake_case")]
pub enum Scoring {
    #[default]
    Chips,
    /// By the expected value given up beside exact play.
    Skill,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TournamentPhase {
    Open,
    Playing,
    Break,
    Over,
}

/// What one stage plays. `rounds` is 10 and `advice` is off, unless `rules` says otherwise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StageGame {
    pub preset: String,
    #[serde(default, skip_serializing_if = "Overrides::is_empty")]
    pub rules: Overrides,
}

/// The fields of `create_tournament` that decide how it is played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TournamentPlan {
    pub games: Vec<StageGame>,
    pub format: TournamentFormat,
    pub stages: Option<u32>,
    pub deal: Dealing,
    pub score: Scoring,
    pub break_seconds: Option<u32>,
}

/// A ready-made tournament.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Programme {
    /// For `create_tournament`.
    pub programme: String,
    pub title: String,
    /// One sentence.
    pub summary: String,
    pub plan: TournamentPlan,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TournamentView {
    /// Counts the club's tournaments from 1. One that is cancelled leaves its number to the next.
    pub number: u32,
    pub name: Option<TableName>,
    pub phase: TournamentPhase,
    pub format: TournamentFormat,
    pub deal: Dealing,
    pub score: Scoring,
    pub break_seconds: Option<u32>,
    /// One a stage. The last repeats.
    pub games: Vec<StageView>,
    /// The one in play or last played, from 1. It is 0 before the start.
    pub stage: u32,
    /// In a knockout, as many as those who are still in will need.
    pub stages: u32,
    pub paused: bool,
    /// It is over, with no result.
    pub cancelled: bool,
    /// With its bots. Before the start: how many would play if it started now.
    pub entrants: u32,
    pub bots: u32,
    /// How many tables this stage has, and how many of them are still playing.
    pub tables: u32,
    pub tables_left: u32,
    /// Under `duplicate`: the commit of each stage's first round, whose seed all of its rounds use.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub commits: Vec<String>,
    /// Empty before the start.
    pub ranking: Vec<RankingRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct StageView {
    pub preset: String,
    pub game: GameKind,
    /// Those that differ from the preset's.
    pub rules: Overrides,
    /// Null in an arena, which is one match.
    pub rounds: Option<u32>,
}

#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RankingRow {
    pub player: PlayerId,
    pub name: Name,
    /// Present for a bot: how it plays.
    pub bot: Option<Style>,
    /// From 1, over the stages that have ended. Equal entrants share a rank.
    pub rank: u32,
    pub points: f64,
    /// Chips won over those stages.
    pub net: Chips,
    #[serde(flatten)]
    pub skill: Option<SkillView>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub knocked_out: bool,
    /// During a stage whose scores are shown: their rank and points if it ended now.
    pub live_rank: Option<u32>,
    pub live_points: Option<f64>,
    /// How they stand in the stage in play, or else how they did in their last.
    pub stage: Option<StagePlacing>,
    /// In `club_results` only: each stage that they played.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stages: Vec<StagePlacing>,
}

/// Under `skill`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SkillView {
    /// The expected value given up beside exact play, per unit bet, in an average round.
    pub given_up: f64,
    /// The share of decisions that were exact play's, from 0 to 1.
    pub accuracy: f64,
    pub decisions: u32,
}

/// One entrant in one stage. While a duplicate stage is in play it has no table and no score, which would give cards away.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct StagePlacing {
    pub stage: u32,
    /// To watch, and for its history and proofs.
    pub table: Option<TableCode>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub bye: bool,
    /// Their table has finished.
    pub done: bool,
    pub rounds_left: Option<u32>,
    pub rank: Option<u32>,
    pub points: Option<f64>,
    pub net: Option<Chips>,
    #[serde(flatten)]
    pub skill: Option<SkillView>,
}

/// What a table's view says of the tournament that it is part of.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TournamentTable {
    pub stage: u32,
    pub stages: u32,
    /// This table among the stage's, from 1.
    pub number: u32,
    /// Nobody's time runs.
    pub paused: bool,
    /// It takes no seeds, and sends no `proof` events. Its proofs are in its history once the stage has ended.
    pub duplicate: bool,
}
