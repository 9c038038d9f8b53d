//! What a club is told.

use cardroom_protocol::{ClubCommand, LinkCode, Listing, Name, PlayerId, TableCode};

use crate::table::TableReport;

pub enum ClubInput {
    /// A connection arrives. `code` is from `recover_member`.
    Join {
        player: PlayerId,
        name: Name,
        code: Option<LinkCode>,
    },
    /// A player's last connection has gone. If they chose that, no stage waits for them.
    Disconnect {
        player: PlayerId,
        is_chosen: bool,
    },
    /// A player has taken a new name.
    Rename {
        player: PlayerId,
        name: Name,
    },
    /// One that changes the club.
    Command {
        player: PlayerId,
        command: ClubCommand,
    },
    /// A member has opened this ordinary table for the club.
    List {
        player: PlayerId,
        table: Listing,
    },
    /// After a load: exactly these players are connected. `restore` names the store's latest return to a backup.
    Attendance {
        connected: Vec<PlayerId>,
        restore: Option<u64>,
    },
    /// This player turns out to have been connected all along.
    Reconnect(PlayerId),
    /// Some members could not be heard, through no fault of theirs.
    Outage,
    /// Every table is stored of the stage whose first this is.
    Opened(TableCode),
    Report(TableReport),
    /// This table of a cancelled stage was never stored.
    Missing(TableCode),
    /// The operator closes the club, which cancels any tournament, or opens it again.
    Close(bool),
    /// This player has been deleted. Their results stay, under no name.
    Forget(PlayerId),
    /// The club's deadline has come.
    Tick,
}
