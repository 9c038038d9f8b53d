//! Blackjack in words.

mod advice;
mod events;
pub(super) mod hands;
pub(crate) mod odds;
mod picture;
mod prompt;

pub(super) use advice::advice;
use cardroom_protocol::blackjack::{BlackjackPast, BlackjackView, Phase};
use cardroom_protocol::{Event, PastSeat, You};
pub(super) use picture::past_round;

use crate::text::game_text::{Cells, GameText, HelpSection, plain_cards};
use crate::text::names::Names;
use crate::text::phrases::{self, cards, total};

pub(super) const HELP: &[HelpSection] = &[(
    "Blackjack and the duel",
    &[
        ("bet 25", "or just 25; bet all; bet alone repeats your last"),
        ("hit (h), stand (s)", "take a card, or stop; stay also stands"),
        ("double (d), split (p)", "where the rules allow; also surrender (r)"),
        ("yes, no", "take or decline insurance"),
        ("top up, again", "refill your bank; start a new run, or ask for a rematch"),
        ("seed WORD", "mix a word of your own into the next deal"),
    ],
)];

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

pub(super) fn csv_cells(past: &BlackjackPast, seats: &[PastSeat], place: usize) -> Cells {
    Cells {
        dealer: plain_cards(past.dealer.cards.iter().flatten()),
        ..hands::cells(&seats[place], &past.moves)
    }
}
