//! What each game must be able to say.

use cardroom_protocol::other::OtherView;
use cardroom_protocol::{Card, Event, SeatView, You};
use itertools::Itertools;

use super::names::Names;

pub(super) trait GameText {
    /// Tells the first event, with any that belong in the same breath. Returns the lines and how many events they cover.
    fn tell(&self, events: &[Event], you: &You, names: &Names) -> (Vec<String>, usize);
    /// The whole table at a glance.
    fn picture(&self, you: &You, names: &Names, arrives: bool) -> Vec<String>;
    /// The line that opens a round's betting.
    fn opening(&self, _you: &You) -> Option<String> {
        None
    }
    /// What the reader can type now, or whom they are waiting for.
    fn prompt(&self, you: &You, names: &Names) -> String;
    /// Whether a match is being played. None in a game that has no matches.
    fn is_in_match(&self) -> Option<bool> {
        None
    }
    /// Whether a match has ended, and no other has been opened.
    fn is_over(&self) -> bool {
        false
    }
    /// What someone does who leaves while the round needs their seat.
    fn leaving(&self) -> &'static str {
        self.is_in_match().map_or("are leaving when this round ends.", |_| "give up the match.")
    }
    /// The reader's seat, in a game whose view may leave it out.
    fn unlisted_seat(&self, _you: &You) -> Option<SeatView> {
        None
    }
}

impl GameText for OtherView {
    fn prompt(&self, _: &You, _: &Names) -> String {
        "This game has no words.".into()
    }

    fn tell(&self, events: &[Event], _: &You, _: &Names) -> (Vec<String>, usize) {
        (Vec::new(), events.len())
    }

    fn picture(&self, _: &You, _: &Names, _: bool) -> Vec<String> {
        Vec::new()
    }
}

/// A heading, and commands with their meanings.
pub(super) type HelpSection = (&'static str, &'static [(&'static str, &'static str)]);

/// The cells of `history.csv` that each game fills in its own way.
#[derive(Default)]
pub(crate) struct Cells {
    pub moves: String,
    pub cards: String,
    pub outcomes: String,
    pub dealer: String,
    pub secret: String,
    pub rank: String,
    pub time_ms: String,
}

/// `Kd 7c`, for a cell.
pub(super) fn plain_cards<'a>(cards: impl IntoIterator<Item = &'a Card>) -> String {
    cards.into_iter().map(Card::as_str).join(" ")
}
