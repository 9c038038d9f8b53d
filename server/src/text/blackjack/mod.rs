//! Blackjack in words.

mod advice;
mod events;
pub(crate) mod odds;
mod picture;
mod prompt;

pub(super) use advice::advice;
use cardroom_protocol::blackjack::{BlackjackView, Phase};
use cardroom_protocol::{Event, You};
pub(super) use picture::past_round;

use super::game_text::GameText;
use super::names::Names;
use super::phrases::{self, cards, total};

impl GameText for BlackjackView {
    fn tell(&self, events: &[Event], _: &You, names: &Names) -> (Vec<String>, usize) {
        events::tell(events, self, names)
    }

    fn picture(&self, _: &You, names: &Names, arrives: bool) -> Vec<String> {
        picture::picture(self, names, arrives)
    }

    fn opening(&self, you: &You) -> Option<String> {
        (self.phase == Phase::Betting).then(|| phrases::round_heading(&self.table, you))
    }

    fn prompt(&self, you: &You, names: &Names) -> String {
        prompt::prompt(self, you, names)
    }
}
