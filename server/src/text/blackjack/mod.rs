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

use super::cast::Cast;
use super::pieces::{self, cards, total};
use super::scene::Scene;

impl Scene for BlackjackView {
    fn tell(&self, events: &[Event], _: &You, cast: &Cast) -> (Vec<String>, usize) {
        events::tell(events, self, cast)
    }

    fn picture(&self, _: &You, cast: &Cast, arrives: bool) -> Vec<String> {
        picture::picture(self, cast, arrives)
    }

    fn opening(&self, you: &You) -> Option<String> {
        (self.phase == Phase::Betting).then(|| pieces::round_heading(&self.table, you))
    }

    fn prompt(&self, you: &You, cast: &Cast) -> String {
        prompt::prompt(self, you, cast)
    }
}
