//! What each game must be able to say about its view.

use cardroom_protocol::{Event, View, You};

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
}

pub(super) fn of(view: &View) -> &dyn GameText {
    match view {
        View::Blackjack(view) => view,
        View::Duel(view) => view,
        View::VideoPoker(view) => view,
        View::CowsAndBulls(view) => view,
    }
}
