//! The frame that shows a club: what every member sees, and what is the viewer's own.

use super::{ClubCode, RankingRow, SeasonRow, SeasonView, TournamentView};
use crate::derives::*;
use crate::{ChatText, GameKind, LinkCode, Name, Person, PlayerId, PlayerSeed, TableCode, TableName};

/// Stands alone: a client needs no earlier frame to draw the club.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ClubFrame {
    #[serde(flatten)]
    pub view: ClubView,
    pub you: ClubYou,
    /// The link that brings a friend to this club. Its downloads are under it.
    pub invite: String,
    /// Of a break that will end by itself.
    pub time_left_ms: Option<u64>,
    /// Only in the answer to `recover_member`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recovery: Option<Recovery>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ClubView {
    pub club: ClubCode,
    pub name: TableName,
    /// Rises with each stored change. Who is present, and the scores of a stage in play, change without it.
    pub seq: u64,
    pub locked: bool,
    /// Present once the server has been put back to a backup: when, in milliseconds since 1970. Commits that were shown
    /// before it no longer stand.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub restored_at_ms: Option<u64>,
    pub member_count: u32,
    pub present_count: u32,
    /// Those who are present first, each part in the order of joining.
    pub members: Vec<MemberRow>,
    /// The latest ten that members opened, newest first.
    pub tables: Vec<ClubTable>,
    /// The next, the one under way, or the last.
    pub tournament: Option<TournamentView>,
    pub season: Vec<SeasonRow>,
    pub season_info: SeasonView,
    /// How many tournaments have been finished, in all seasons.
    pub tournaments_held: u32,
    /// How many rows come before these in `members`, `tournament.ranking` and `season`.
    pub after: u32,
    /// The `after` that gets the next page; null once all three lists have ended.
    pub next: Option<u32>,
}

#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[display(rename_all = "snake_case")]
pub enum Role {
    Member,
    Organiser,
    Owner,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct MemberRow {
    pub player: PlayerId,
    pub name: Name,
    pub role: Role,
    /// Has a connection to the club.
    pub present: bool,
    /// False if they sit this tournament out.
    pub playing: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ClubTable {
    pub table: TableCode,
    pub name: Option<TableName>,
    pub game: GameKind,
    pub preset: String,
    pub opened_by: Person,
}

/// What is the viewer's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ClubYou {
    #[serde(flatten)]
    pub member: MemberRow,
    /// Where this member should be now. Take the seat with `join`.
    pub table: Option<TableCode>,
    /// With `table`: the `seq` at which they were sent there. Go to the table whenever this changes.
    pub table_since: Option<u64>,
    pub status: YourStatus,
    /// Their row of `tournament.ranking`.
    pub ranking: Option<RankingRow>,
    /// Their row of `season`.
    pub season: Option<SeasonRow>,
    /// What they last gave with `enter`, for this tournament.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<PlayerSeed>,
    /// For organisers: the latest 20 whom `readmit_member` would let back.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub removed: Vec<Person>,
}

/// A member's part in the tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum YourStatus {
    /// There is none to come or under way.
    Idle,
    /// Plays when it starts, or when the next stage does.
    Entered,
    /// Has a table in this stage.
    Playing,
    /// Has played this stage, and waits for the other tables.
    Finished,
    /// Has no opponent in this stage, which counts as a win.
    Bye,
    KnockedOut,
    SittingOut,
    /// Came when there was no stage left to enter.
    TooLate,
}

/// Moves one membership, with its results, to whoever gives it to `join_club`. It works once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Recovery {
    pub member: Person,
    pub code: LinkCode,
    pub seconds: u32,
    /// A page that uses the code.
    pub url: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ClubChat {
    pub club: ClubCode,
    pub player: PlayerId,
    pub name: Name,
    pub text: ChatText,
    /// Milliseconds since 1970, UTC. It rises with each of a club's lines, so it also tells them apart.
    pub at_ms: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct YourClub {
    pub club: ClubCode,
    pub name: TableName,
    /// When this player last came, to within an hour, in milliseconds since 1970.
    pub visited_at_ms: u64,
}
