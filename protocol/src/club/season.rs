//! A club's season, and the results that it keeps.

use super::{ClubCode, Dealing, RankingRow, Scoring, StageView, TournamentFormat};
use crate::derives::*;
use crate::{Name, PlayerId, TableName};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SeasonView {
    /// From 1.
    pub number: u32,
    /// How many it has had.
    pub tournaments: u32,
    /// How many members have points in it.
    pub players: u32,
    /// The latest 20 of those tournaments, oldest first.
    pub evenings: Vec<Evening>,
}

/// One tournament of a season.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Evening {
    /// Its number, for `club_results`.
    pub tournament: u32,
    pub name: Option<TableName>,
    /// Milliseconds since 1970, UTC.
    pub ended_at_ms: u64,
    pub entrants: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SeasonRow {
    pub player: PlayerId,
    pub name: Name,
    /// From 1. Equal points share a rank.
    pub rank: u32,
    pub points: f64,
    /// How many they took part in, and how many they won.
    pub tournaments: u32,
    pub wins: u32,
    /// Their points after each of the season's `evenings`.
    pub trend: Vec<f64>,
}

/// A page of a finished tournament, with `tournament` and `ranking`, or of a season, with `season_info` and `season`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ClubResults {
    pub club: ClubCode,
    pub tournament: Option<TournamentSummary>,
    pub ranking: Vec<RankingRow>,
    pub season_info: Option<SeasonView>,
    pub season: Vec<SeasonRow>,
    /// The `after` that gets the next page; null on the last.
    pub next: Option<u32>,
    /// Where to download all of it.
    pub csv: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TournamentSummary {
    pub number: u32,
    pub name: Option<TableName>,
    pub season: u32,
    /// Milliseconds since 1970, UTC.
    pub ended_at_ms: u64,
    pub format: TournamentFormat,
    pub deal: Dealing,
    pub score: Scoring,
    pub games: Vec<StageView>,
    pub stages: u32,
    pub entrants: u32,
}
