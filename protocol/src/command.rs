//! Everything a client can ask for.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::other::Fields;
use crate::{
    ChatText, Chips, ClubCommand, CountSystem, Counting, Drill, IndexSet, LinkCode, Move, Overrides,
    PlanRequest, PlayerSeed, Query, Ramp, Standard, Style, TableCode, Topic, Training, Until,
};

// Variants without fields keep their braces: serde only refuses unknown fields on struct variants.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(remote = "Self", tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[schemars(!remote, transform = crate::schema::as_one_list)]
pub enum Command {
    /// Takes a name, or returns as the player that a token, or a code from `link`, belongs to.
    Hello {
        name: Option<String>,
        token: Option<String>,
        code: Option<LinkCode>,
        /// For a private server. The token that comes back is then enough, until the password changes.
        #[serde(skip_serializing_if = "Option::is_none")]
        password: Option<String>,
    },
    /// Deletes this player, and takes their names out of all that is stored. It cannot be undone.
    Forget {
        #[serde(default)]
        confirm: bool,
    },
    /// Asks for a code with which another device can play as this player. It replaces any earlier one.
    Link {},
    /// Draws a text, by default the invite to this club or else this table, as a QR code.
    Qr {
        text: Option<String>,
    },
    /// Lists public tables, starting after a code. `follow` pushes the page again when it changes.
    Tables {
        after: Option<TableCode>,
        #[serde(default)]
        follow: bool,
    },
    /// Lists the tables that this player has sat at or created, starting after that many.
    YourTables {
        after: Option<u32>,
        /// Lists those that they have hidden instead.
        #[serde(default)]
        hidden: bool,
    },
    /// Takes a table out of `your_tables` until this player next plays there, or puts it back. Its bank is kept.
    Hide {
        table: String,
        #[serde(default = "yes")]
        hidden: bool,
    },
    /// Lists what tables can be made from.
    Presets {},
    /// Opens a table and hosts it.
    Create {
        preset: Option<String>,
        #[serde(default)]
        rules: Overrides,
        #[serde(default)]
        private: bool,
        /// Cards, or secrets, to come out first. The table is then private and gives no proofs.
        #[serde(default)]
        stack: Vec<String>,
        /// Deals one player only this kind of hand. The table is marked as stacked.
        drill: Option<Drill>,
        /// Host without taking a seat. An arena is then for a class, unless `rules` gives its `seats`.
        #[serde(default)]
        watch: bool,
        /// What the table is called.
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<String>,
    },
    /// Sits at a table. With a preset it resumes this player's own game, or else finds a table or opens one.
    Join {
        table: Option<String>,
        preset: Option<String>,
        /// With `preset`: a table whose rules differ from the preset's in just this way.
        #[serde(default, skip_serializing_if = "Overrides::is_empty")]
        rules: Overrides,
        /// With `preset`: a private table of this player's own.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        private: bool,
        /// With `preset`: none of the tables that this player has been at.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        new: bool,
    },
    Watch {
        table: String,
    },
    /// Shows the table again.
    Look {},
    /// Gives up the seat. The bank waits.
    Leave {},
    Bet {
        amount: Chips,
        seed: Option<PlayerSeed>,
    },
    /// Buys chips: without an amount, as many as the table allows.
    TopUp {
        amount: Option<Chips>,
    },
    /// Mixes a seed of one's own into the next round.
    Seed {
        seed: PlayerSeed,
    },
    /// Starts a new run with a fresh bank, or after a match asks for a rematch. See `you.again_discards`.
    Again {},
    /// Stops being waited for, until one's next move.
    SitOut {},
    /// Bets and plays one's own seat. The style is `perfect` unless given, and a null `until` stops it.
    Autopilot {
        style: Option<Style>,
        #[serde(default = "until_shuffle")]
        until: Option<Until>,
        /// Makes each move wait until `shown` says that the one before is on the player's screen.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        paced: bool,
        /// With `indices` and `ramp`: how the `counter` style plays. Any of them chooses that style.
        #[serde(skip_serializing_if = "Option::is_none")]
        system: Option<CountSystem>,
        #[serde(skip_serializing_if = "Option::is_none")]
        indices: Option<IndexSet>,
        #[serde(skip_serializing_if = "Option::is_none")]
        ramp: Option<Ramp>,
    },
    /// Says that the update with this `seq` is on the player's screen, which a `paced` autopilot waits for.
    Shown {
        seq: u64,
    },
    /// Host only: seats a bot, `basic` unless a style is given.
    AddBot {
        style: Option<Style>,
        /// With `indices` and `ramp`: how the `counter` style plays. Any of them chooses that style.
        #[serde(skip_serializing_if = "Option::is_none")]
        system: Option<CountSystem>,
        #[serde(skip_serializing_if = "Option::is_none")]
        indices: Option<IndexSet>,
        #[serde(skip_serializing_if = "Option::is_none")]
        ramp: Option<Ramp>,
    },
    /// Host only: removes the bot that was seated last. `kick` removes a chosen one.
    RemoveBot {},
    /// Host only: starts a match with those who are seated.
    Start {},
    /// Host only: ends the match that is under way, and ranks its players as they stand.
    End {},
    /// Host only: closes the table to newcomers, or opens it.
    Lock {
        #[serde(default = "yes")]
        locked: bool,
    },
    /// Host only: names the table, or without a name removes the one it has.
    NameTable {
        name: Option<String>,
    },
    /// Host only: removes a player or a watcher, by id or name, and keeps them out.
    Kick {
        player: String,
    },
    /// Host only: lets someone who was kicked come back, by id or name.
    Unkick {
        player: String,
    },
    Chat {
        text: ChatText,
    },
    /// The table's latest chat lines, from when this player first came to it.
    RecentChat {},
    /// The exact odds, for this player now.
    Advice {
        #[serde(default)]
        topic: Topic,
    },
    /// Changes the given settings of this connection's `Training`. A test starts grading if it is off.
    Train {
        standard: Option<Standard>,
        test: Option<bool>,
        odds: Option<bool>,
        warn: Option<bool>,
        utc_offset_minutes: Option<i16>,
        /// With `indices` and `ramp`: what the standard `count` grades. Giving a system forgets any earlier ramp.
        #[serde(skip_serializing_if = "Option::is_none")]
        system: Option<CountSystem>,
        #[serde(skip_serializing_if = "Option::is_none")]
        indices: Option<IndexSet>,
        #[serde(skip_serializing_if = "Option::is_none")]
        ramp: Option<Ramp>,
    },
    /// Says what the running count is now, or else the true count. Before the next deal, it answers a `quiz`.
    Count {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[schemars(with = "i32")]
        running_count: Option<i32>,
        #[serde(skip_serializing_if = "Option::is_none")]
        true_count: Option<i32>,
    },
    /// Deals a deck to count against the clock, or with `running_count` says what it came to.
    Countdown {
        running_count: Option<i32>,
    },
    Plan(Box<PlanRequest>),
    /// Lists this player's saved plans.
    Plans {},
    /// Keeps this connection's latest plan under a name, in place of any that had it.
    SavePlan {
        name: String,
    },
    /// As `plan`, for one that was saved.
    OpenPlan {
        name: String,
    },
    DeletePlan {
        name: String,
    },
    /// Opens a private table with a plan's rules and bankroll, and grades against that plan.
    Practise {
        /// Of a saved plan. Without it, this connection's latest plan.
        name: Option<String>,
        /// How many to seat beside the player, up to 6.
        #[serde(default)]
        bots: u8,
        drill: Option<Drill>,
    },
    /// Finished rounds with numbers below `before`, newest first.
    History {
        before: Option<u64>,
        limit: Option<u32>,
    },
    /// The table's ranking, starting after that many places.
    Standings {
        after: Option<u32>,
    },
    /// One's own record: at this table, and in training.
    Stats {},
    /// This table's rules, in words.
    Rules {},
    Help {},
    /// Asks only for an answer, which shows that the socket works.
    Ping {},
    /// Leaves the table and closes the socket.
    Quit {},
    #[serde(skip)]
    #[schemars(!skip, untagged)]
    Move(Move),
    #[serde(skip)]
    #[schemars(!skip, untagged)]
    Query(Query),
    #[serde(skip)]
    #[schemars(!skip, untagged)]
    Club(Box<ClubCommand>),
}

// The derived functions leave the games' and the clubs' commands out. Serde could read those only by trying one enum after another,
// which is slow, and loses the reason why a command cannot be read.
impl Serialize for Command {
    fn serialize<S: Serializer>(&self, json: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Move(made) => made.serialize(json),
            Self::Query(query) => query.serialize(json),
            Self::Club(command) => command.serialize(json),
            shared => Self::serialize(shared, json),
        }
    }
}

impl<'de> Deserialize<'de> for Command {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        Self::read(&Fields::deserialize(json)?).map_err(de::Error::custom)
    }
}

impl Command {
    pub(crate) fn read(fields: &Fields) -> serde_json::Result<Self> {
        let kind = fields.get("type").and_then(|kind| kind.as_str()).unwrap_or_default();
        Self::of_a_game(kind, fields).unwrap_or_else(|| match ClubCommand::has_type(kind) {
            true => ClubCommand::deserialize(fields).map(Self::from),
            false => Self::deserialize(fields),
        })
    }

    /// The `join` for the table with this code.
    pub fn join(table: impl Into<String>) -> Self {
        let table = Some(table.into());
        Self::Join { table, preset: None, rules: Overrides::new(), private: false, new: false }
    }
}

/// Commands with nothing given but what is named.
impl Command {
    pub fn hello(name: Option<String>, token: Option<String>, code: Option<LinkCode>) -> Self {
        Self::Hello { name, token, code, password: None }
    }

    pub fn add_bot(style: Option<Style>) -> Self {
        Self::AddBot { style, system: None, indices: None, ramp: None }
    }

    pub fn autopilot(style: Option<Style>, until: Option<Until>, paced: bool) -> Self {
        Self::Autopilot { style, until, paced, system: None, indices: None, ramp: None }
    }

    pub fn train(
        standard: Option<Standard>,
        test: Option<bool>,
        odds: Option<bool>,
        warn: Option<bool>,
    ) -> Self {
        Self::Train {
            standard,
            test,
            odds,
            warn,
            utc_offset_minutes: None,
            system: None,
            indices: None,
            ramp: None,
        }
    }
}

/// The command that brings these settings back.
impl From<Training> for Command {
    fn from(Training { standard, test, odds, warn, utc_offset_minutes, counting }: Training) -> Self {
        let (test, odds, warn) = (Some(test), Some(odds), Some(warn));
        let (standard, utc_offset_minutes) = (Some(standard), Some(utc_offset_minutes));
        let Counting { system, indices, ramp } = counting;
        Self::Train {
            standard,
            test,
            odds,
            warn,
            utc_offset_minutes,
            system: Some(system),
            indices: Some(indices),
            ramp,
        }
    }
}

fn until_shuffle() -> Option<Until> {
    Some(Until::Shuffle)
}

pub(crate) fn yes() -> bool {
    true
}
