//! What can be asked of a club.

use serde::Deserializer;

use super::{Dealing, Role, Scoring, StageGame, TournamentFormat};
use crate::command::yes;
use crate::derives::*;
use crate::{ChatText, Command, LinkCode, Overrides, PlayerSeed, Style};

// A `member` is a player's id, or their name in the club. The answer is a `club` frame unless another is named.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[schemars(inline)]
pub enum ClubCommand {
    /// Founds a club, and joins it as its owner.
    CreateClub { name: Option<String> },
    /// Becomes a member, or comes back as one. `code` is from an organiser's `recover_member`.
    JoinClub { club: String, code: Option<LinkCode> },
    /// Shows the club, with its lists starting after that many rows.
    Club { after: Option<u32> },
    /// Stops following the club, and with `for_good` stops being a member. The answer is `left_club`.
    LeaveClub {
        #[serde(default)]
        for_good: bool,
    },
    /// Lists this player's clubs, in a `your_clubs` frame.
    YourClubs {},
    /// Lists the ready-made tournaments, in a `programmes` frame.
    Programmes {},
    /// A finished tournament or a season, by number, in a `club_results` frame. With neither, the latest tournament.
    /// Season 0 is the one under way.
    ClubResults { tournament: Option<u32>, season: Option<u32>, after: Option<u32> },
    /// Says something to the whole club. The answer is `club_chat`.
    ClubChat { text: ChatText },
    /// The club's latest chat lines, in a `recent_club_chat` frame.
    RecentClubChat {},
    /// Organisers only.
    NameClub { name: String },
    /// Organisers only: closes the club to newcomers, or opens it.
    LockClub {
        #[serde(default = "yes")]
        locked: bool,
    },
    /// Owner only: makes a member an organiser, or a plain member again.
    SetRole { member: String, role: Role },
    /// Organisers only: sends a member away, and keeps them out.
    RemoveMember { member: String },
    /// Organisers only: undoes `remove_member`.
    ReadmitMember { member: String },
    /// Organisers only. The member cannot change this name.
    RenameMember { member: String, name: String },
    /// Organisers only: makes a code that moves this membership to whoever uses it. It comes in `recovery`.
    RecoverMember { member: String },
    /// Opens an ordinary table that all members see, and makes it this member's `you.table`.
    OpenClubTable {
        preset: Option<String>,
        #[serde(default)]
        rules: Overrides,
        name: Option<String>,
    },
    /// For its opener or an organiser: takes a table off the club's list. Play there goes on.
    UnlistClubTable { table: String },
    /// Organisers only: makes one of the club's tables, by default the latest, `you.table` for everyone present.
    Call { table: Option<String> },
    /// Organisers only: sets up the next tournament, in place of any that has not started.
    CreateTournament {
        /// One from `programmes`, which gives whatever is not given here.
        programme: Option<String>,
        name: Option<String>,
        /// One a stage. The last repeats.
        games: Option<Vec<StageGame>>,
        format: Option<TournamentFormat>,
        /// For `points`: 1 to 20, and as many as `games` unless given.
        stages: Option<u32>,
        deal: Option<Dealing>,
        score: Option<Scoring>,
        /// The pause between stages: 20 unless given, and with null, until an organiser ends it.
        #[serde(default, deserialize_with = "given")]
        break_seconds: Option<Option<u32>>,
        /// Allows advice in every game whose rules do not say.
        advice: Option<bool>,
    },
    /// Sits this tournament out, or plays in it after all. A `seed` goes into each duplicate stage that is yet to open.
    Enter {
        playing: Option<bool>,
        seed: Option<PlayerSeed>,
        /// With `playing: false`: sits every tournament out until told otherwise, as a projector does.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        always: bool,
    },
    /// Organisers only, before the start: enters a bot, `basic` unless a style is given.
    AddEntrantBot { style: Option<Style> },
    /// Organisers only, before the start: takes out the bot that was entered last.
    RemoveEntrantBot {},
    /// Organisers only: starts the tournament, or ends a break.
    StartTournament {},
    /// Organisers only: stops the tournament's clocks, or starts them again.
    PauseTournament {
        #[serde(default = "yes")]
        paused: bool,
    },
    /// Organisers only: ends the stage now, and ranks its players as they stand.
    EndStage {},
    /// Organisers only: ends the tournament with no result.
    CancelTournament {},
    /// Organisers only: closes the season, and starts the next from nothing.
    NewSeason {},
}

/// Tells a null from a field that is left out.
fn given<'de, D: Deserializer<'de>>(json: D) -> Result<Option<Option<u32>>, D::Error> {
    Option::deserialize(json).map(Some)
}

impl ClubCommand {
    pub(crate) fn has_type(kind: &str) -> bool {
        matches!(
            kind,
            "create_club"
                | "join_club"
                | "club"
                | "leave_club"
                | "your_clubs"
                | "programmes"
                | "club_results"
                | "club_chat"
                | "recent_club_chat"
                | "name_club"
                | "lock_club"
                | "set_role"
                | "remove_member"
                | "readmit_member"
                | "rename_member"
                | "recover_member"
                | "open_club_table"
                | "unlist_club_table"
                | "call"
                | "create_tournament"
                | "enter"
                | "add_entrant_bot"
                | "remove_entrant_bot"
                | "start_tournament"
                | "pause_tournament"
                | "end_stage"
                | "cancel_tournament"
                | "new_season"
        )
    }
}

impl Command {
    /// What this means from someone who is in a club and at no table.
    #[must_use]
    pub fn for_club(self) -> Self {
        Self::from(match self {
            Self::Look {} => ClubCommand::Club { after: None },
            Self::Chat { text } => ClubCommand::ClubChat { text },
            Self::RecentChat {} => ClubCommand::RecentClubChat {},
            Self::Seed { seed } => ClubCommand::Enter { playing: None, seed: Some(seed), always: false },
            Self::Start {} => ClubCommand::StartTournament {},
            Self::AddBot { style, system: None, indices: None, ramp: None } => {
                ClubCommand::AddEntrantBot { style }
            }
            Self::RemoveBot {} => ClubCommand::RemoveEntrantBot {},
            Self::Lock { locked } => ClubCommand::LockClub { locked },
            Self::Kick { player } => ClubCommand::RemoveMember { member: player },
            Self::Unkick { player } => ClubCommand::ReadmitMember { member: player },
            command => return command,
        })
    }
}

impl From<ClubCommand> for Command {
    fn from(command: ClubCommand) -> Self {
        Self::Club(Box::new(command))
    }
}
