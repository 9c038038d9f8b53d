//! Cows & Bulls in words.

mod boards;

pub(super) use boards::{board, past_round, review};
use cardroom_protocol::cows_and_bulls::{ArenaSeat, ArenaView, Clue, Guess, Phase};
use cardroom_protocol::{Action, Event, You};

use super::columns::columns;
use super::game_text::GameText;
use super::names::Names;
use super::{counted, phrases};

impl GameText for ArenaView {
    fn tell(&self, events: &[Event], you: &You, names: &Names) -> (Vec<String>, usize) {
        let lines = match events[0] {
            Event::Turn { turn } => vec![format!("--- Turn {turn} of {} ---", self.turn_limit)],
            Event::Clue { seat, clue: Clue::FOUND, .. } => vec![names.does(seat, "find the secret!")],
            Event::Clue { seat, clue, .. } => {
                match own_guesses(you).last().filter(|_| names.is_reader(seat)) {
                    Some(guess) => vec![format!("{}: {clue}.", guess.digits)],
                    None => vec![names.does(seat, &format!("get {clue}."))],
                }
            }
            Event::MatchOver { .. } => result(self, you, names),
            _ => Vec::new(),
        };
        (lines, 1)
    }

    fn picture(&self, you: &You, names: &Names, _: bool) -> Vec<String> {
        let row = |ArenaSeat { sitter, search, .. }: &ArenaSeat| {
            let found = search.found.then(|| "found it".into());
            [
                names.name(sitter.seat).into(),
                boards::turns(search),
                phrases::notes(found, sitter, &self.table),
            ]
        };
        let (players, is_whole) =
            (counted(self.players.into(), "player"), self.seats.len() as u32 == self.players);
        let heading = match self.phase {
            Phase::Over => return result(self, you, names),
            Phase::Waiting if self.seats.is_empty() => return Vec::new(),
            Phase::Waiting => format!("{players} at the table:"),
            Phase::Playing => {
                format!("Turn {} of {}, with {players}. B is bulls, and C cows:", self.turn, self.turn_limit)
            }
        };
        let mut lines = vec![heading];
        lines.extend(columns(self.seats.iter().map(row)));
        lines.extend((!is_whole).then(|| "For everyone: board".into()));
        if !own_guesses(you).is_empty() {
            lines.push("Your guesses:".into());
            lines.extend(columns(
                own_guesses(you).iter().map(|guess| [guess.digits.to_string(), guess.clue.to_string()]),
            ));
        }
        lines
    }

    fn prompt(&self, you: &You, _: &Names) -> String {
        let has_found = own_guesses(you).last().is_some_and(|guess| guess.clue == Clue::FOUND);
        match self.phase {
            Phase::Waiting => phrases::before_match(self.free_seats, &self.table, you),
            Phase::Over if own_guesses(you).is_empty() && you.host => {
                format!(
                    "{} For a player's guesses beside the solver's: review NAME",
                    phrases::after_match(you)
                )
            }
            Phase::Over if own_guesses(you).is_empty() => phrases::after_match(you),
            Phase::Over => {
                format!("{} To compare your guesses with the solver's: review", phrases::after_match(you))
            }
            _ if you.actions.contains(&Action::Guess) => "Your guess? Type four different digits.".into(),
            _ if has_found => "Waiting for the others to finish.".into(),
            Phase::Playing => "Waiting for guesses.".into(),
        }
    }
}

fn own_guesses(you: &You) -> &[Guess] {
    you.guesses.as_deref().unwrap_or_default()
}

fn result(view: &ArenaView, you: &You, names: &Names) -> Vec<String> {
    let secret = view.secret.map(|secret| secret.to_string()).unwrap_or_default();
    let winner = match (view.winners.first(), view.ranking.first()) {
        (Some(&seat), _) if names.is_reader(seat) => "You win!".into(),
        (_, Some(first)) if first.search.found => format!("{} wins.", first.name),
        _ => "Nobody found it.".into(),
    };
    let mut lines = vec![format!("The secret was {secret}. {winner}")];
    lines.extend(boards::places(&view.ranking, 0));
    let own = you.own.as_deref().or(view.seats.iter().find(|seat| names.is_reader(seat.sitter.seat)));
    let rank = own.and_then(|own| own.search.rank).filter(|&rank| rank as usize > view.ranking.len());
    lines.extend(rank.map(|rank| format!("You are number {rank}.")));
    lines.extend((view.players as usize > view.ranking.len()).then(|| "For everyone: board".into()));
    lines
}
