//! What a club can be asked, and what it replies to each.

use cardroom_games::TableReport;
use cardroom_protocol::{ChatText, ClubCommand, Frame, LinkCode, Listing, Name, Person, PlayerId};
use serde::{Deserialize, Serialize};

use super::{Attendee, ClubInspection, MemberFilter};
use crate::outbox::{ClubUpdate, ReplyType, Returns};

#[derive(Serialize, Deserialize)]
pub(crate) enum ClubRequest {
    /// Subscribes the connection, and makes its player a member.
    Enter {
        attendee: Attendee,
        name: Name,
        code: Option<LinkCode>,
        returns: Returns<ClubUpdate>,
    },
    AsMember(MemberRequest),
    Report(Box<TableReport>, Returns<()>),
    /// Who has each of these memberships now.
    People(Vec<u32>, Returns<Vec<Option<Person>>>),
    /// The operator closes the club, or with false opens it again.
    Close(bool, Returns<()>),
    Inspect(Box<MemberFilter>, Returns<ClubInspection>),
    /// The operator sends a player's connections away. They stay a member, but no stage waits for them.
    Kick(PlayerId, Returns<()>),
    /// Ends a deleted player's membership, and takes their name out of the club's state and its snapshot.
    Forget(PlayerId, Returns<()>),
}

#[derive(Serialize, Deserialize)]
pub(crate) enum MemberRequest {
    Look {
        after: u32,
        returns: Returns<ClubUpdate>,
    },
    Command(Box<ClubCommand>, Returns<ClubUpdate>),
    /// An ordinary table that the member has just opened.
    List(Box<Listing>, Returns<ClubUpdate>),
    Chat(ChatText, Returns<Frame>),
    RecentChat(Returns<Frame>),
    Rename(Name, Returns<()>),
    Leave {
        for_good: bool,
        returns: Returns<Frame>,
    },
}

impl ReplyType for Vec<Option<Person>> {}
