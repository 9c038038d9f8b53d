//! Video poker in words.

pub(crate) mod odds;

use cardroom_protocol::video_poker::{
    Category, PayRow, Phase, PokerAdvice, PokerEvent, PokerPast, PokerView, PokerYou,
};
use cardroom_protocol::{Card, Chips, Event, PastSeat, Topic, You};

use crate::text::phrases::{self, cards};
use crate::text::{Cells, GameText, HelpSection, Names, columns, counted, matches, plain_cards};

const HOLDS_SHOWN: usize = 5;
const SEAT: u32 = 0;

pub(super) const HELP: &[HelpSection] = &[(
    "Video poker",
    &[
        ("deal 5", "bet 1 to 5 coins; deal alone repeats your last"),
        ("hold 1 3 5", "keep those cards and draw; also hold all, discard 2"),
    ],
)];

impl GameText for PokerView {
    fn tell(&self, events: &[Event], _: &You, names: &Names) -> (Vec<String>, usize) {
        let lines = match PokerEvent::of(&events[0]) {
            Some(&PokerEvent::PokerDealt { coins, .. }) => {
                let bet = names.does(SEAT, &format!("bet {}.", counted(coins.into(), "coin")));
                std::iter::once(bet).chain(screen(self)).collect()
            }
            Some(PokerEvent::PokerDrawn(past)) => {
                let result = match past.hand {
                    Category::Nothing if self.low_pair => "A pair below jacks pays nothing.".into(),
                    Category::Nothing => "No win.".into(),
                    hand => names.does(SEAT, &format!("win {} for {}.", past.win, hand.name())),
                };
                let made = (past.cards != past.dealt).then(|| format!(", making {}", cards(&past.cards)));
                vec![names.does(SEAT, &format!("hold {}{}.", kept(past), made.unwrap_or_default())), result]
            }
            _ if matches!(events[0], Event::MatchOver { .. }) => result(self, names),
            _ => Vec::new(),
        };
        (lines, 1)
    }

    fn picture(&self, _: &You, names: &Names, arrives: bool) -> Vec<String> {
        if self.phase == Phase::Over {
            return result(self, names);
        }
        let heading = ["Coins", "1", "2", "3", "4", "5"].map(|cell| format!("{cell:>4}"));
        let row = |row: &PayRow| {
            std::array::from_fn(|column| match column {
                0 => row.hand.name().into(),
                coins => format!("{:4}", row.pays[coins - 1]),
            })
        };
        let paying = self.paytable.iter().filter(|row| row.hand != Category::Nothing);
        let mut lines = columns(std::iter::once(heading).chain(paying.map(row)));
        if self.phase == Phase::Drawing || !arrives {
            lines.extend(screen(self));
        }
        lines
    }

    fn opening(&self, you: &You) -> Option<String> {
        (self.phase == Phase::Betting).then(|| phrases::round_heading(&self.table, you))
    }

    fn prompt(&self, you: &You, names: &Names) -> String {
        if let Some(prompt) =
            matches::prompt(self.contest.as_ref(), self.phase == Phase::Waiting, &self.table, you)
        {
            return prompt;
        }
        let own = PokerYou::of(you);
        match (self.phase, own.coins, own.max_coins) {
            _ if self.seats.is_empty() => "Nobody is playing.".into(),
            _ if you.seat.is_none() => names.waiting_for(SEAT),
            (Phase::Drawing, _, None) => {
                "Type hold and the cards to keep (hold 1 3 5), hold all or hold none.".into()
            }
            (Phase::Drawing, _, Some(most)) => {
                format!(
                    "Type hold and the cards to keep (hold 1 3 5), and to change your bet add coins 1 to {most}."
                )
            }
            (Phase::Betting, Some(coins), Some(most)) => {
                format!("Type deal to bet {}, or deal COINS (1 to {most}).", counted(coins.into(), "coin"))
            }
            _ => phrases::short_of_chips(you),
        }
    }

    fn is_over(&self) -> bool {
        self.phase == Phase::Over
    }

    fn is_in_match(&self) -> Option<bool> {
        self.contest.as_ref().map(|_| !matches!(self.phase, Phase::Waiting | Phase::Over))
    }

    fn leaving(&self) -> &'static str {
        if self.contest.is_some() { "give up the match." } else { "step away from the hand." }
    }
}

fn result(view: &PokerView, names: &Names) -> Vec<String> {
    let ranking = view.contest.as_ref().map_or(&[][..], |contest| &contest.ranking);
    matches::result(ranking, view.seats.iter().map(|seat| &seat.sitter), names)
}

/// The five cards over their positions.
fn screen(view: &PokerView) -> Vec<String> {
    let Ok(hand) = <[Card; 5]>::try_from(&view.cards[..]) else { return Vec::new() };
    let made = match view.hand {
        _ if view.low_pair => "low pair",
        Some(Category::Nothing) | None => "",
        Some(hand) => hand.name(),
    };
    let faces = std::array::from_fn(|at| hand.get(at).map_or(made.into(), |card| card.pretty()));
    columns([faces, ["1", "2", "3", "4", "5", ""].map(String::from)])
}

fn kept(past: &PokerPast) -> String {
    let held: Vec<_> = past.held.cards(&past.dealt).collect();
    if held.is_empty() { "nothing".into() } else { cards(&held) }
}

pub(super) fn past_round(past: &PokerPast, seats: &[PastSeat]) -> Vec<String> {
    let line = |PastSeat { name, net, bank, .. }: &PastSeat| {
        let (dealt, kept, ended) = (cards(&past.dealt), kept(past), cards(&past.cards));
        [
            format!("  {name} bet {} on {dealt} and held {kept}", Chips::whole(past.coins.into())),
            format!("  {ended}  {}  {}  bank {bank}", past.hand.name(), net.signed()),
        ]
    };
    seats.iter().flat_map(line).collect()
}

pub(super) fn csv_cells(past: &PokerPast, _: &[PastSeat], _: usize) -> Cells {
    let held: Vec<_> = past.held.cards(&past.dealt).collect();
    let held = if held.is_empty() { "none".into() } else { plain_cards(&held) };
    let moves = format!("deal {} / hold {held}", plain_cards(&past.dealt));
    Cells { moves, cards: plain_cards(&past.cards), outcomes: past.hand.name().into(), ..Cells::default() }
}

pub(super) fn advice(advice: &PokerAdvice, topic: Topic) -> Vec<String> {
    let mut lines = match (&advice.hand, &advice.machine) {
        _ if topic == Topic::Hint => Vec::new(),
        (Some(hand), _) => odds::hand(hand, HOLDS_SHOWN),
        (None, machine) => machine.iter().flat_map(odds::machine).collect(),
    };
    lines.push(advice.hint.clone());
    lines
}
