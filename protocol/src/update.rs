//! The frame that shows a table: the whole public view, and what is the viewer's own.

use serde::{Deserializer, de};

use crate::derives::*;
use crate::games::EveryGameYou;
use crate::{
    Action, Autopilot, Chips, Drill, Event, GameYou, Name, PlayerId, Rules, Run, Style, TableCode, TableName,
    TestStage, TournamentTable, View,
};

/// Counted from 0.
pub type SeatNumber = u32;

/// Stands alone: a client needs no earlier frame to draw the table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Update {
    pub table: TableCode,
    /// Rises with each stored change. One `seq` always means one `view`.
    pub seq: u64,
    /// On the viewer's own clock if it runs, or else on the first that will run out.
    pub time_left_ms: Option<u64>,
    /// True when updates before this one, and their events, were dropped.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub skipped: bool,
    /// What happened since the last update.
    pub events: Vec<Event>,
    pub view: View,
    pub you: You,
    /// Only in the answers to `create`, `join`, `watch` and `look`.
    #[serde(flatten)]
    pub about: Option<About>,
}

impl Update {
    /// Reads `you` and `rules` as those of the game that `view` names.
    pub(crate) fn read<'de, D: Deserializer<'de>>(json: D) -> Result<Box<Self>, D::Error> {
        let mut update = Box::<Self>::deserialize(json)?;
        let game = update.view.game();
        if update.you.seat.is_some() {
            update.you.game.read_as(game).map_err(de::Error::custom)?;
        }
        update.about.iter_mut().try_for_each(|about| about.rules.read_as(game)).map_err(de::Error::custom)?;
        Ok(update)
    }
}

/// What does not change about a table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct About {
    pub preset: String,
    pub private: bool,
    /// Opened by the server, not by a player. Only bots can be kicked from it.
    pub standing: bool,
    pub rules: Rules,
    /// The link that brings a friend to this table.
    pub invite: String,
}

/// The part of a view that every game has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TableView {
    /// Present if its host has named it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<TableName>,
    /// How many deals there have been.
    pub round: u64,
    /// Present under the rule `rounds`: the length of a match.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rounds: Option<u32>,
    /// With `rounds`: how many are still to be settled, counting any in play. 0 once the match is over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rounds_left: Option<u32>,
    /// Binds the server to the round in play, or between rounds the next. Null at a stacked table.
    pub commit: Option<String>,
    /// The seat that acts as host; null if a watcher does, or nobody.
    pub host: Option<SeatNumber>,
    /// No match starts until the host says so.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub host_starts: bool,
    pub locked: bool,
    /// The creator chose the first cards, or a drill does.
    pub stacked: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drill: Option<Drill>,
    /// Present once the table has been put back to a backup: the latest time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub restored: Option<Restore>,
    /// Present at one of a tournament's tables.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tournament: Option<TournamentTable>,
}

/// A return to a backup. Commits and proofs that were shown before it, from `from_round` on, no longer stand.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Restore {
    /// Milliseconds since 1970, UTC.
    pub at_ms: u64,
    /// The first round that the backup had not finished.
    pub from_round: u64,
}

/// A round that a return to a backup left without a result.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Voided {
    pub round: u64,
    /// This player's stake in it, which is back in their bank.
    pub returned: Chips,
}

/// Someone who has no seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Person {
    pub player: PlayerId,
    pub name: Name,
}

/// The part of a seat that every game has.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SeatView {
    pub seat: SeatNumber,
    pub player: PlayerId,
    pub name: Name,
    /// Without the chips that are staked. Always 0 in an arena, which has no chips.
    pub bank: Chips,
    /// Has no connection to this table.
    pub away: bool,
    pub sitting_out: bool,
    /// After a match: is ready for the next.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rematch: bool,
    /// During a match of fixed length: cannot afford the minimum bet, and watches.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub out: bool,
    /// Present for a bot: how it plays.
    pub bot: Option<Style>,
    pub autopilot: Option<Autopilot>,
}

// A seat in a game that adds nothing to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline)]
pub struct PlainSeat {
    pub sitter: SeatView,
}

/// What is the viewer's own.
#[serde_with::apply(bool => #[serde(default, skip_serializing_if = "std::ops::Not::not")])]
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct You {
    /// Null for a watcher.
    #[serialize_always]
    pub seat: Option<SeatNumber>,
    /// Null for a watcher, and in an arena.
    #[serialize_always]
    pub bank: Option<Chips>,
    /// Send it with a move, and that move cannot act twice or late.
    pub prompt: u64,
    /// The moves open to this player now.
    pub actions: Vec<Action>,
    /// May use the host's commands, or with `stand_in` some of them.
    pub host: bool,
    /// Is the host only while the table's creator is away, and may just `start` and `add_bot`.
    pub stand_in: bool,
    /// Is the host, and `start` would work now.
    pub may_start: bool,
    /// Is the host, and `end` would work now.
    pub may_end: bool,
    /// For the table's creator, while anyone else is watching: how many are.
    pub watching: Option<u32>,
    /// For the table's creator: up to 20 of those watchers, the latest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub watchers: Vec<Person>,
    /// For the table's creator: up to 20 of those whom `unkick` would let back, the latest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub kicked: Vec<Person>,
    /// Until this player's next move: their round was voided.
    pub voided: Option<Voided>,
    /// Ran out of time in the round in play, and has not moved since.
    pub timed_out: bool,
    /// Present while this player is being tested here, on any connection. None of theirs gets advice.
    pub test: Option<TestStage>,
    /// With `bet`.
    pub min_bet: Option<Chips>,
    /// With `bet`: the table's limit, or all this player has if that is less.
    pub max_bet: Option<Chips>,
    /// With `bet`: this player's latest bet.
    pub last_bet: Option<Chips>,
    #[serde(flatten)]
    #[schemars(with = "EveryGameYou")]
    pub game: GameYou,
    /// With `top_up`: the most that can be bought.
    pub max_top_up: Option<Chips>,
    /// With an `again` that would leave a smaller bank: the chips that it throws away. Ask a person first.
    pub again_discards: Option<Chips>,
    /// Present when this player is out of chips: how their run went.
    pub out: Option<Run>,
    /// When this player's autopilot made the move in this update: why.
    pub reason: Option<String>,
}
