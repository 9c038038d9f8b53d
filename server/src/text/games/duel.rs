//! The duel in words.

use cardroom_protocol::blackjack::Outcome;
use cardroom_protocol::duel::{
    DuelAdvice, DuelEvent, DuelPast, DuelSeat, DuelView, DuelYou, Phase, Showdown, ShownHand, Verdict,
};
use cardroom_protocol::{Action, Event, GameEvent, PastSeat, Topic, You};

use super::blackjack::hands::{self, past_seat};
use crate::text::figures::percent;
use crate::text::phrases::{self, cards, total};
use crate::text::{Cells, GameText, HelpSection, Names, columns, headed, listed, matches};

/// Blackjack's covers it.
pub(super) const HELP: &[HelpSection] = &[];

impl GameText for DuelView {
    fn tell(&self, events: &[Event], you: &You, names: &Names) -> (Vec<String>, usize) {
        let own = DuelYou::of(you);
        let lines = match events[0] {
            Event::Deal { .. } => {
                let row = |seat: &DuelSeat| [names.name(seat.sitter.seat).into(), held(seat, you, names)];
                let pot = format!("Everyone puts the stake in, and the pot is {}.", self.pot);
                headed(pot, self.seats.iter().map(row))
            }
            Event::Moved { seat, action: Action::Hit, .. } if names.is_reader(seat) => {
                let card = own.cards.last().map(|card| card.pretty()).unwrap_or_default();
                vec![format!("You hit: {card} makes {}.", total(own.total.unwrap_or_default(), own.soft))]
            }
            Event::Moved { seat, action, .. } => vec![names.does(seat, &format!("{action}."))],
            Event::Game(GameEvent::Duel(DuelEvent::Bust { seat })) if !names.is_reader(seat) => {
                vec![names.does(seat, "are bust.")]
            }
            Event::Game(GameEvent::Duel(DuelEvent::Showdown(ref showdown))) => show_down(showdown, names),
            Event::MatchOver { .. } => result(self, names),
            _ => Vec::new(),
        };
        (lines, 1)
    }

    fn picture(&self, you: &You, names: &Names, _: bool) -> Vec<String> {
        let row = |seat @ DuelSeat { sitter, .. }: &DuelSeat| {
            let opens = (self.opener == Some(sitter.seat)).then(|| "opens".into());
            let (name, bank) = (names.name(sitter.seat).into(), format!("bank {}", sitter.bank));
            [name, held(seat, you, names), bank, phrases::notes(opens, sitter, &self.table)]
        };
        let heading = match self.phase {
            Phase::Playing => format!("Round {} is in play, for a pot of {}:", self.table.round, self.pot),
            Phase::Over => return result(self, names),
            _ if self.seats.is_empty() => return Vec::new(),
            _ => "At the table:".into(),
        };
        headed(heading, self.seats.iter().map(row))
    }

    fn opening(&self, you: &You) -> Option<String> {
        (self.phase == Phase::Betting).then(|| phrases::round_heading(&self.table, you))
    }

    fn prompt(&self, you: &You, names: &Names) -> String {
        match (self.phase, self.turn, you.min_bet.zip(you.max_bet)) {
            (Phase::Waiting, ..) => phrases::before_match(self.free_seats, &self.table, you),
            (Phase::Over, ..) => phrases::after_match(&self.table, you),
            _ if you.out.is_some() => matches::OUT.into(),
            (_, _, Some((min, max))) => {
                format!("You open. The stake? {}", phrases::ways_to_bet(min, max, you.last_bet))
            }
            (Phase::Betting, Some(opener), _) => {
                format!("Waiting for {} to name the stake.", names.name(opener))
            }
            (_, Some(seat), _) if names.is_reader(seat) => {
                let own = DuelYou::of(you);
                let hand = phrases::hand(&own.cards, own.total.unwrap_or_default(), own.soft);
                format!("You have {hand}. Type hit (h) or stand (s).")
            }
            (_, Some(seat), _) => names.waiting_for(seat),
            (_, None, _) => "Waiting for the redeal.".into(),
        }
    }

    fn is_over(&self) -> bool {
        self.phase == Phase::Over
    }

    fn is_in_match(&self) -> Option<bool> {
        Some(matches!(self.phase, Phase::Betting | Phase::Playing))
    }
}

/// A seat's cards, as the reader knows them.
fn held(seat: &DuelSeat, you: &You, names: &Names) -> String {
    let Some(hand) = seat.hands.first() else { return String::new() };
    let own = DuelYou::of(you);
    match own.total.filter(|_| names.is_reader(seat.sitter.seat)) {
        Some(held) => phrases::hand(&own.cards, held, own.soft),
        None if hand.net.is_some() => phrases::hand(&hand.cards, hand.total, hand.soft),
        None if hand.outcome.is_some() => format!("{} (bust)", cards(&hand.cards)),
        None if hand.stood => format!("{} (stood)", cards(&hand.cards)),
        None => cards(&hand.cards),
    }
}

fn show_down(Showdown { why, pot, hands }: &Showdown, names: &Names) -> Vec<String> {
    let row = |hand: &ShownHand| {
        [names.name(hand.seat).into(), cards(&hand.cards), total(hand.total, false), hand.net.signed()]
    };
    let winners: Vec<_> = hands.iter().filter(|hand| hand.outcome == Outcome::Win).collect();
    let sharers = winners.iter().map(|hand| names.name(hand.seat));
    let why = match why {
        Verdict::Highest => "the highest hand wins",
        Verdict::Natural => "21 in two cards wins",
        Verdict::OthersBust => "nobody else is left in",
        Verdict::AllTied => "everyone ties",
        Verdict::Forfeit => "the round is cut short",
    };
    let verdict = match winners[..] {
        [] => format!("The stakes go back: {why}."),
        [winner] => names.does(winner.seat, &format!("take the pot of {pot}: {why}.")),
        _ => format!("{} share the pot of {pot}: {why}.", listed(sharers, "and")),
    };
    columns(hands.iter().map(row)).into_iter().chain([verdict]).collect()
}

fn result(view: &DuelView, names: &Names) -> Vec<String> {
    matches::result(&view.ranking, view.seats.iter().map(|seat| &seat.sitter), names)
}

pub(super) fn past_round(past: &DuelPast, seats: &[PastSeat]) -> Vec<String> {
    columns(seats.iter().map(|seat| past_seat(seat, &past.moves)))
}

pub(super) fn csv_cells(past: &DuelPast, seats: &[PastSeat], place: usize) -> Cells {
    hands::cells(&seats[place], &past.moves)
}

pub(super) fn advice(advice: &DuelAdvice, topic: Topic) -> Vec<String> {
    let odds = advice.hand.filter(|_| topic != Topic::Hint);
    let bust = odds.map(|odds| format!("The next card busts you {} of the time.", percent(odds.bust)));
    std::iter::once(advice.hint.clone()).chain(bust).collect()
}
