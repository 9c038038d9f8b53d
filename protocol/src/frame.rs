//! Everything the server can send.

use crate::derives::*;
use crate::{
    Advice, BettingPlan, ChatText, Chips, ClubChat, ClubCode, ClubFrame, ClubResults, CountCheck, Countdown,
    CountdownResult, Departure, GameFrame, Grade, History, Id, Link, Name, Person, PlayerId, Practice,
    PresetInfo, Programme, Qr, Quiz, Refusal, SavedPlan, SeatNumber, Standings, StandingsRow, TableCode,
    Tables, Training, Update, YourClub, YourTables,
};

/// What the server sends. Clients ignore frames, events and fields that they do not know.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Reply {
    #[serde(flatten)]
    pub frame: Frame,
    /// The `id` of the command that this answers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Id>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[schemars(transform = crate::schema::as_one_list)]
pub enum Frame {
    Welcome(Welcome),
    Link(Link),
    Qr(Qr),
    Tables(Tables),
    YourTables(YourTables),
    /// The answer to `hide`.
    Hidden {
        table: TableCode,
        hidden: bool,
    },
    Presets {
        #[serde(deserialize_with = "PresetInfo::read_all")]
        presets: Vec<PresetInfo>,
    },
    Update(#[serde(deserialize_with = "Update::read")] Box<Update>),
    /// This connection is no longer at the table.
    Left {
        table: TableCode,
        why: Departure,
        /// The bank that waits there; null for a watcher, in a duel or an arena, or while a hand is still to be settled.
        bank: Option<Chips>,
    },
    Chat(Chat),
    RecentChat {
        table: TableCode,
        /// Oldest first.
        lines: Vec<Chat>,
    },
    /// For the table's creator, when a watcher comes or goes.
    Watchers(Watchers),
    History(History),
    Standings(Standings),
    Stats {
        table: Option<TableCode>,
        /// One's own record at this table; null before one has sat at it.
        record: Option<StandingsRow>,
        /// Null until something has been graded.
        practice: Option<Box<Practice>>,
    },
    Advice(Box<Advice>),
    /// The answer to `train`. It also comes before the answer to `practise`.
    Training(Training),
    Grade(Box<Grade>),
    Quiz(Quiz),
    Count(CountCheck),
    Countdown(Countdown),
    CountdownResult(CountdownResult),
    Plan(Box<BettingPlan>),
    /// The answer to `plans`, `save_plan` and `delete_plan`.
    Plans {
        /// The latest saved first.
        plans: Vec<SavedPlan>,
    },
    Club(Box<ClubFrame>),
    /// This connection is no longer in the club.
    LeftClub {
        club: ClubCode,
        why: Departure,
    },
    ClubChat(ClubChat),
    RecentClubChat {
        club: ClubCode,
        /// Oldest first.
        lines: Vec<ClubChat>,
    },
    ClubResults(Box<ClubResults>),
    YourClubs {
        /// Up to 50, the latest visited first.
        clubs: Vec<YourClub>,
    },
    Programmes {
        programmes: Vec<Programme>,
    },
    /// The answer to `help` or `rules`, for people.
    Text {
        lines: Vec<String>,
    },
    /// This connection's player has been deleted. The server then closes the socket.
    Forgotten {},
    /// The answer to `ping`.
    Pong {},
    /// The last frame before the server closes the socket.
    Bye {
        message: String,
    },
    Error(Refusal),
    #[serde(untagged)]
    Game(GameFrame),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Welcome {
    pub player: PlayerId,
    pub name: Name,
    /// The secret that brings this player back, in a later `hello`.
    pub token: String,
    pub protocol: u32,
    /// Names the web client that this server serves. It changes with an upgrade.
    #[serde(default)]
    pub web_client: String,
    /// Where this player has a bank, latest first.
    pub tables: Vec<TableCode>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Chat {
    pub table: TableCode,
    pub player: PlayerId,
    pub name: Name,
    /// Null for a watcher.
    pub seat: Option<SeatNumber>,
    pub text: ChatText,
    /// Milliseconds since 1970, UTC. It rises with each of a table's lines, so it also tells them apart.
    #[serde(default)]
    pub at_ms: u64,
}

/// The same as `you.watching` and `you.watchers`, which can change with no update.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Watchers {
    pub table: TableCode,
    pub watching: u32,
    pub watchers: Vec<Person>,
}
