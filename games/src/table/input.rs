//! What a table is told: each thing that can happen to it, and the circumstances.

use cardroom_protocol::{Command, Name, PlayerId};
use serde::{Deserialize, Serialize};

use super::{Account, Closure, Grades, TableOrder, TestChange};
use crate::{Choice, Moment};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Input {
    /// A connection arrives and wants a seat. `account` is the player's stored row here, if they have one.
    Join { player: PlayerId, name: Name, account: Option<Account> },
    /// A connection arrives to watch. A player who holds a seat keeps it.
    Watch { player: PlayerId, name: Name, account: Option<Account> },
    /// The player gives up their seat, or stops watching.
    Leave { player: PlayerId },
    /// A player's last connection has gone.
    Disconnect { player: PlayerId },
    /// The player has taken a new name, which the table may refuse.
    Rename { player: PlayerId, name: Name },
    /// With a `prompt` that is not the seat's latest, it is refused as stale.
    Command { player: PlayerId, prompt: Option<u64>, command: Command },
    /// To the test of a player who is connected.
    Test { player: PlayerId, change: TestChange },
    /// What came of a [`BotJob`](super::BotJob).
    Chosen { turn: Turn, choice: Option<Choice> },
    /// After a load: exactly these players are connected.
    Attendance {
        connected: Vec<(PlayerId, Name)>,
        /// Names the store's latest return to a backup. A table that has not heard of it voids its round.
        restore: Option<u64>,
    },
    /// Everyone leaves, whatever is in play is settled, and nobody may enter until it reopens. Banks are kept.
    Close(Closure),
    /// Undoes `Close`.
    Reopen,
    /// From the club whose tournament this table is in.
    Order(TableOrder),
    /// What came of a [`GradingJob`](super::GradingJob).
    Graded(Grades),
    /// The table's deadline has come.
    Tick,
}

/// One chance of one player to move.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    pub(super) player: PlayerId,
    pub(super) prompt: u64,
}

/// What the server knows about an input, and the table cannot: the time, and where a player connects from.
#[derive(Clone, Copy)]
pub struct Context {
    /// By a clock that never jumps. Deadlines are set by it.
    pub now: Moment,
    /// By the system's clock, which may. History is stamped with it.
    pub wall_time: Moment,
    /// A tag for the network of a player who joins. It is stored with their seat, and goes when they do.
    pub origin: Option<u16>,
}

impl Context {
    pub fn at(now: Moment) -> Self {
        Self { now, wall_time: now, origin: None }
    }
}
