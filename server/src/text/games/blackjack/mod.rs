//! Blackjack in words.

mod events;
pub(super) mod hands;
pub(crate) mod odds;
pub(crate) mod rules;

use cardroom_protocol::blackjack::{
    BlackjackPast, BlackjackSeat, BlackjackView, BlackjackYou, DealerView, Phase, ShownCount,
};
use cardroom_protocol::{Action, Chips, Event, PastSeat, You};
use hands::{hands, past_seat};
pub(super) use odds::advice;

use crate::text::phrases::{self, cards};
use crate::text::{
    Cells, GameText, HelpSection, Names, columns, figures, headed, listed, matches, plain_cards,
};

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
        match events[0] {
            Event::MatchOver { .. } => (result(self, names), 1),
            _ => events::tell(events, self, names),
        }
    }

    /// For someone who has just arrived, a finished round is left out, and so is a table with only them at it.
    fn picture(&self, you: &You, names: &Names, arrives: bool) -> Vec<String> {
        if self.phase == Phase::Over {
            return result(self, names);
        }
        let in_play = matches!(self.phase, Phase::Insurance | Phase::Playing);
        let shows_cards = !self.dealer.cards.is_empty() && (in_play || !arrives);
        if arrives && !in_play && self.seats.iter().all(|seat| names.is_reader(seat.sitter.seat)) {
            return Vec::new();
        }
        let mut rows = Vec::new();
        if shows_cards {
            rows.push(["Dealer".into(), dealer(&self.dealer), String::new(), String::new()]);
        }
        for seat in &self.seats {
            let held = if shows_cards { hands(&seat.hands) } else { String::new() };
            let (name, bank) = (names.name(seat.sitter.seat).into(), format!("bank {}", seat.sitter.bank));
            rows.push([name, held, bank, notes(seat, self)]);
        }
        if !shows_cards {
            return headed("At the table:".into(), rows);
        }
        let (round, state) = (self.table.round, if in_play { "in play" } else { "over" });
        // A test asks for the cards left to be judged by eye.
        let shoe = if you.test.is_some() {
            String::new()
        } else {
            format!(", with {} cards in the shoe", self.cards_left)
        };
        headed(format!("Round {round} is {state}{shoe}:"), rows)
    }

    fn opening(&self, you: &You) -> Option<String> {
        (self.phase == Phase::Betting).then(|| phrases::round_heading(&self.table, you))
    }

    fn is_over(&self) -> bool {
        self.phase == Phase::Over
    }

    fn is_in_match(&self) -> Option<bool> {
        self.contest.as_ref().map(|_| !matches!(self.phase, Phase::Waiting | Phase::Over))
    }

    fn prompt(&self, you: &You, names: &Names) -> String {
        if let Some(prompt) =
            matches::prompt(self.contest.as_ref(), self.phase == Phase::Waiting, &self.table, you)
        {
            return prompt;
        }
        let Some(own) = self.seats.iter().find(|seat| names.is_reader(seat.sitter.seat)) else {
            return waiting(self, names, false);
        };
        let BlackjackYou { hand, insurance, hidden_bet } = BlackjackYou::of(you);
        if let Some(hand) = hand {
            return turn(self, own, hand, &you.actions);
        }
        if let Some(price) = insurance {
            return format!(
                "{}Insurance for {price}? It pays 2:1 if the dealer has blackjack. Type yes or no.",
                shown_count(self)
            );
        }
        if you.out.is_some() {
            return phrases::short_of_chips(you);
        }
        if let Some(bet) = hidden_bet {
            return format!("Your {bet} is hidden until all bets are in. To change it, bet again.");
        }
        match (self.phase, own.bet, you.min_bet.zip(you.max_bet)) {
            (Phase::Betting, Some(bet), _) if own.redeal => {
                format!("Your {bet} stays on the table. Waiting for the redeal.")
            }
            (Phase::Betting, Some(_), _) => "Waiting for the other bets. To change yours, bet again.".into(),
            (Phase::Betting, None, Some((min, max))) if self.hides_bets => {
                format!(
                    "Your last bet? It is hidden until all are in. {}",
                    phrases::ways_to_bet(min, max, you.last_bet)
                )
            }
            (Phase::Betting, None, Some(_)) if own.sitter.sitting_out && self.contest.is_none() => {
                "You are sitting out. Type bet AMOUNT to be dealt in.".into()
            }
            (Phase::Betting, None, Some((min, max))) => {
                format!("Your bet? {}", phrases::ways_to_bet(min, max, you.last_bet))
            }
            (Phase::Betting, None, None) => phrases::short_of_chips(you),
            _ => waiting(self, names, own.hands.is_empty()),
        }
    }
}

fn result(view: &BlackjackView, names: &Names) -> Vec<String> {
    let ranking = view.contest.as_ref().map_or(&[][..], |contest| &contest.ranking);
    matches::result(ranking, view.seats.iter().map(|seat| &seat.sitter), names)
}

fn turn(view: &BlackjackView, own: &BlackjackSeat, index: usize, actions: &[Action]) -> String {
    let hand = &own.hands[index];
    let holder = if own.hands.len() > 1 { format!("Your hand {} has", index + 1) } else { "You have".into() };
    let word = |action: &Action| match action {
        Action::Split => "split (p)".into(),
        Action::Surrender => "surrender (r)".into(),
        _ => format!("{action} ({})", &action.as_str()[..1]),
    };
    let (held, up) = (phrases::hand(&hand.cards, hand.total, hand.soft), cards(&view.dealer.cards[..1]));
    format!(
        "{}{holder} {held} against {up}. Type {}.",
        shown_count(view),
        listed(actions.iter().map(word), "or")
    )
}

/// In a drill that sets it.
fn shown_count(view: &BlackjackView) -> String {
    let told = |count: ShownCount| {
        let kind = if count.system.is_balanced() { "True" } else { "Running" };
        format!("{kind} count {}. ", figures::signed(count.true_count.into(), 0))
    };
    view.count.map(told).unwrap_or_default()
}

fn waiting(view: &BlackjackView, names: &Names, next_round: bool) -> String {
    let waiting = match (view.phase, view.turn) {
        (_, Some(seat)) => names.waiting_for(seat),
        (Phase::Insurance, _) => "Waiting for answers on insurance.".into(),
        _ if view.hides_bets => "Waiting for the last bets, which are hidden until all are in.".into(),
        _ => "Waiting for bets.".into(),
    };
    if next_round { format!("{waiting} You can bet when this round ends.") } else { waiting }
}

fn notes(seat: &BlackjackSeat, view: &BlackjackView) -> String {
    let staked: Chips = seat.hands.iter().filter(|hand| hand.outcome.is_none()).map(|hand| hand.bet).sum();
    let bet = seat.bet.or((staked > Chips::ZERO).then_some(staked));
    let note = bet.map(|bet| format!("bet {bet}")).or(seat.bet_hidden.then(|| "bet hidden".into()));
    phrases::notes(note, &seat.sitter, &view.table)
}

fn dealer(dealer: &DealerView) -> String {
    let DealerView { cards: held, total, soft } = dealer;
    if held.contains(&None) || held.len() == 1 { cards(held) } else { phrases::hand(held, *total, *soft) }
}

pub(super) fn past_round(past: &BlackjackPast, seats: &[PastSeat]) -> Vec<String> {
    let dealer = ["Dealer".into(), dealer(&past.dealer), String::new(), String::new(), String::new()];
    columns(std::iter::once(dealer).chain(seats.iter().map(|seat| past_seat(seat, &past.moves))))
}

pub(super) fn csv_cells(past: &BlackjackPast, seats: &[PastSeat], place: usize) -> Cells {
    let dealer = plain_cards(past.dealer.cards.iter().flatten());
    Cells { dealer, ..hands::cells(&seats[place], &past.moves) }
}
