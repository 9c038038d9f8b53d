//! A club's frame on its way to a socket: the part that every member shares, and one member's own.

use std::sync::Arc;

use cardroom_protocol::{ClubCode, ClubFrame, ClubView, ClubYou, Id, Recovery, TableCode};
use serde::{Deserialize, Serialize};

use super::update::write;
use super::{Encoded, ReplyType};

/// Both parts are JSON even for a text socket, so that a node passes on what it could not read.
#[derive(Serialize, Deserialize)]
pub(crate) struct ClubUpdate<V = Arc<Encoded<ClubView>>> {
    pub view: V,
    pub you: Encoded<ClubYou>,
    pub club: ClubCode,
    pub seq: u64,
    /// `you.table` and `you.table_since`.
    pub destination: Option<(TableCode, u64)>,
    pub is_first_page: bool,
    /// A stage has begun whose tables are not shown yet.
    pub is_opening: bool,
    pub time_left_ms: Option<u64>,
    /// Its `url` is left empty: a club does not know where it is served.
    pub recovery: Option<Recovery>,
}

impl ReplyType for ClubUpdate {}

impl<V> ClubUpdate<V> {
    pub(crate) fn with_view<W>(self, view: W) -> ClubUpdate<W> {
        let Self { you, club, seq, destination, is_first_page, is_opening, time_left_ms, recovery, .. } =
            self;
        ClubUpdate { view, you, club, seq, destination, is_first_page, is_opening, time_left_ms, recovery }
    }
}

impl ClubUpdate {
    /// The same JSON as the protocol's `ClubFrame`, without serialising the view again.
    pub(crate) fn write_json(&self, id: Option<&Id>, invite: &str, json: &mut Vec<u8>) {
        json.extend(br#"{"type":"club""#);
        id.into_iter().for_each(|id| write(json, r#","id":"#, id));
        self.you.write(json, r#","you":"#);
        write(json, r#","invite":"#, &invite);
        write(json, r#","time_left_ms":"#, &self.time_left_ms);
        self.recovery.iter().for_each(|recovery| write(json, r#","recovery":"#, recovery));
        // The view's fields are the frame's own, so its opening brace gives way to a comma.
        let brace = json.len();
        self.view.write(json, "");
        json[brace] = b',';
    }

    /// None if it is from a newer node, and this version cannot read it.
    pub(crate) fn to_frame(&self, invite: &str) -> Option<ClubFrame> {
        let (view, you, recovery) = (self.view.value()?, self.you.value()?, self.recovery.clone());
        Some(ClubFrame { view, you, invite: invite.into(), time_left_ms: self.time_left_ms, recovery })
    }
}
