//! What each game must be able to say about its view.

use cardroom_protocol::{Event, View, You};

use super::cast::Cast;

pub(super) trait Scene {
    /// Tells the first event, with any that belong in the same breath. Returns the lines and how many events they cover.
    fn tell(&self, events: &[Event], you: &You, cast: &Cast) -> (Vec<String>, usize);
    /// The whole table at a glance.
    fn picture(&self, you: &You, cast: &Cast, arrives: bool) -> Vec<String>;
    /// The line that opens a round's betting.
    fn opening(&self, _you: &You) -> Option<String> {
        None
    }
    /// What the reader can type now, or whom they are waiting for.
    fn prompt(&self, you: &You, cast: &Cast) -> String;
}

pub(super) fn of(view: &View) -> &dyn Scene {
    match view {
        View::Blackjack(view) => view,
        View::Duel(view) => view,
        View::VideoPoker(view) => view,
        View::CowsAndBulls(view) => view,
        _ => unreachable!("every game has a scene"),
    }
}
