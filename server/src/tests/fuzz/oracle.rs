//! What must hold of the server's frames, whatever was sent to it.

use std::collections::HashMap;

use cardroom_games::{Club, Moment};
use cardroom_protocol::{ClubView, Code, Frame, Id, Refusal, Reply, TableCode, Update, View};
use serde_json::Value;

use crate::input::commands_in;
use crate::store::{Journals, MemoryStore};

const FRAME_LIMIT_BYTES: usize = 64 * 1024;
const MESSAGE_LIMIT_BYTES: usize = 16 * 1024;
const ID_LIMIT_BYTES: usize = 128;
const REFUSAL_LIMIT_CHARACTERS: usize = 600;

/// Every view that anyone has been shown.
#[derive(Default)]
pub(super) struct Views(HashMap<(TableCode, u64), View>);

impl Views {
    pub(super) fn check(&mut self, update: &Update) {
        let first = self.0.entry((update.table, update.seq)).or_insert_with(|| update.view.clone());
        assert_eq!(*first, update.view, "seq {} has two views", update.seq);
    }
}

pub(super) fn read_frame(text: &str) -> Reply {
    assert!(text.len() < FRAME_LIMIT_BYTES, "a frame has {} bytes: {text:.200}", text.len());
    let reply: Reply = serde_json::from_str(text).unwrap_or_else(|why| panic!("{why}: {text}"));
    if let Frame::Error(refusal) = &reply.frame {
        check_refusal(refusal);
    }
    reply
}

pub(super) fn check_line(line: &str) {
    assert!(line.len() < FRAME_LIMIT_BYTES, "a line has {} bytes: {line:.200}", line.len());
    let upsets_a_terminal = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}');
    assert!(!line.contains(upsets_a_terminal), "a line has a control character: {line:?}");
}

pub(super) fn check_refusal(refusal: &Refusal) {
    assert!(!matches!(refusal.code, Code::Unavailable | Code::OutcomeUnknown), "{refusal:?}");
    let length = refusal.message.trim().chars().count();
    assert!((1..=REFUSAL_LIMIT_CHARACTERS).contains(&length), "a refusal has {length} characters: {refusal}");
    check_line(&refusal.message);
}

/// The ids of a message's commands, in order. Those that cannot be read have none.
pub(super) fn ids_in(message: &[u8]) -> Vec<Id> {
    let Some(text) = str::from_utf8(message).ok().filter(|text| text.len() <= MESSAGE_LIMIT_BYTES) else {
        return Vec::new();
    };
    let id_of = |command: &str| match command.parse::<Value>().ok()?.get("id")? {
        Value::Number(number) => Some(Id::Number(number.clone())),
        Value::String(text) if text.len() <= ID_LIMIT_BYTES => Some(Id::Text(text.clone())),
        _ => None,
    };
    commands_in(text).into_iter().filter_map(id_of).collect()
}

/// Checks a look against the table as the store would bring it back. Returns false if a bot has moved on since.
pub(super) async fn check_reload(store: &MemoryStore, look: &Update) -> bool {
    let table = store.load(look.table).await.unwrap().unwrap().restore(Moment(0)).unwrap();
    assert!(table.seq() >= look.seq, "seq {} was shown before it was stored", look.seq);
    if table.seq() > look.seq {
        return false;
    }
    assert_eq!(table.view(), look.view, "a reload gives another view");
    if let Some(seat) = look.view.seats().into_iter().find(|seat| Some(seat.seat) == look.you.seat) {
        let mut you = look.you.clone();
        // Neither is stored.
        (you.reason, you.watching, you.watchers) = Default::default();
        assert_eq!(table.you(seat.player), you, "a reload gives another `you`");
    }
    true
}

/// The same for a club, but for who is present and the scores of a stage in play, which are not stored.
pub(super) async fn check_club_reload(store: &MemoryStore, shown: &ClubView) {
    let journal = store.load(shown.club).await.unwrap().unwrap();
    let club = Club::restore(&journal.snapshot, journal.steps.iter().map(String::as_str)).unwrap();
    assert!(club.seq() >= shown.seq, "a club's seq {} was shown before it was stored", shown.seq);
    if club.seq() == shown.seq && shown.after == 0 {
        let stored = |view: ClubView| {
            let tournament = view.tournament.map(|it| (it.phase, it.stage, it.games, it.paused, it.bots));
            (view.name, view.locked, view.member_count, view.tables, view.season, tournament)
        };
        assert_eq!(stored(club.view(0..50)), stored(shown.clone()), "a reload gives another club");
    }
}
