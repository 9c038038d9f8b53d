//! Cows & Bulls in words.

mod boards;

pub(super) use boards::{csv_cells, past_round};
use cardroom_protocol::cows_and_bulls::{
    ArenaAdvice, ArenaEvent, ArenaFrame, ArenaSeat, ArenaView, ArenaYou, Clue, Guess, Phase,
};
use cardroom_protocol::{Action, Event, SeatView, Topic, You};

use crate::text::{GameText, HelpSection, Names, counted, headed, phrases};

pub(super) const HELP: &[HelpSection] = &[(
    "Cows & Bulls",
    &[
        ("guess 0472", "or just 0472"),
        ("board, review", "everyone's clues; your guesses beside the solver's"),
        ("review 3 Ada", "the same for an earlier match, or another player"),
    ],
)];

impl GameText for ArenaView {
    fn tell(&self, events: &[Event], you: &You, names: &Names) -> (Vec<String>, usize) {
        let lines = match ArenaEvent::of(&events[0]) {
            Some(&ArenaEvent::Turn { turn }) => vec![format!("--- Turn {turn} of {} ---", self.turn_limit)],
            Some(&ArenaEvent::Clue { seat, clue: Clue::FOUND, .. }) => {
                vec![names.does(seat, "find the secret!")]
            }
            Some(&ArenaEvent::Clue { seat, clue, .. }) => {
                match own_guesses(you).last().filter(|_| names.is_reader(seat)) {
                    Some(guess) => vec![format!("{}: {clue}.", guess.digits)],
                    None => vec![names.does(seat, &format!("get {clue}."))],
                }
            }
            None if matches!(events[0], Event::MatchOver { .. }) => result(self, you, names),
            None => Vec::new(),
        };
        (lines, 1)
    }

    fn picture(&self, you: &You, names: &Names, _: bool) -> Vec<String> {
        let row = |ArenaSeat { sitter, search, .. }: &ArenaSeat| {
            let found = search.found.then(|| "found it".into());
            let notes = phrases::notes(found, sitter, &self.table);
            [names.name(sitter.seat).into(), boards::turns(search), notes]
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
        let mut lines = headed(heading, self.seats.iter().map(row));
        lines.extend((!is_whole).then(|| "For everyone: board".into()));
        let guesses = own_guesses(you);
        if !guesses.is_empty() {
            let row = |guess: &Guess| [guess.digits.to_string(), guess.clue.to_string()];
            lines.extend(headed("Your guesses:".into(), guesses.iter().map(row)));
        }
        lines
    }

    fn prompt(&self, you: &You, _: &Names) -> String {
        let has_found = own_guesses(you).last().is_some_and(|guess| guess.clue == Clue::FOUND);
        match self.phase {
            Phase::Waiting => phrases::before_match(self.free_seats, &self.table, you),
            Phase::Over => {
                let review = match own_guesses(you)[..] {
                    [] if you.host => " For a player's guesses beside the solver's: review NAME",
                    [] => "",
                    _ => " To compare your guesses with the solver's: review",
                };
                phrases::after_match(&self.table, you) + review
            }
            _ if you.actions.contains(&Action::Guess) => "Your guess? Type four different digits.".into(),
            _ if has_found => "Waiting for the others to finish.".into(),
            Phase::Playing => "Waiting for guesses.".into(),
        }
    }

    fn is_over(&self) -> bool {
        self.phase == Phase::Over
    }

    fn is_in_match(&self) -> Option<bool> {
        Some(self.phase == Phase::Playing)
    }

    fn unlisted_seat(&self, you: &You) -> Option<SeatView> {
        ArenaYou::of(you).own.map(|own| own.sitter)
    }
}

fn own_guesses(you: &You) -> Vec<Guess> {
    ArenaYou::of(you).guesses.unwrap_or_default()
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
    let unlisted = ArenaYou::of(you).own;
    let own = unlisted.as_deref().or(view.seats.iter().find(|seat| names.is_reader(seat.sitter.seat)));
    let rank = own.and_then(|own| own.search.rank).filter(|&rank| rank as usize > view.ranking.len());
    lines.extend(rank.map(|rank| format!("You are number {rank}.")));
    lines.extend((view.players as usize > view.ranking.len()).then(|| "For everyone: board".into()));
    lines
}

pub(super) fn advice(advice: &ArenaAdvice, _: Topic) -> Vec<String> {
    vec![advice.hint.clone()]
}

pub(super) fn frame(frame: &ArenaFrame) -> Vec<String> {
    match frame {
        ArenaFrame::Board(board) => boards::board(board),
        ArenaFrame::Review(review) => boards::review(review),
    }
}
