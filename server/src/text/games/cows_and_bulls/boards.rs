//! An arena's lists: its players in order, and a review of one player's guesses.

use cardroom_protocol::PastSeat;
use cardroom_protocol::cows_and_bulls::{
    ArenaPast, Board, Clue, Digits, Outlook, Placing, Review, ReviewedGuess, Search,
};
use itertools::Itertools;

use crate::text::{Cells, columns, headed};

const PLACES_IN_HISTORY: usize = 10;

/// `1B2C ---- 4B0C` in play, and the digits guessed afterwards.
pub(super) fn turns(search: &Search) -> String {
    let clues = search.clues.iter().map(|clue| clue.map(|[bulls, cows]| format!("{bulls}B{cows}C")));
    let digits = search.digits.iter().map(|digits| digits.map(|digits| digits.to_string()));
    let turns: Vec<_> = if search.digits.is_empty() { clues.collect() } else { digits.collect() };
    turns.iter().map(|turn| turn.as_deref().unwrap_or("----")).join(" ")
}

pub(super) fn places(places: &[Placing], after: u32) -> Vec<String> {
    let row = |(Placing { name, search, .. }, place): (&Placing, u32)| {
        let (guesses, seconds) = (search.guesses, search.time_ms as f64 / 1000.0);
        let found = if search.found { format!("found in {guesses}, {seconds:.1} s") } else { String::new() };
        [place.to_string(), name.to_string(), found, turns(search)]
    };
    columns(places.iter().zip(after + 1..).map(row))
}

pub(super) fn board(board: &Board) -> Vec<String> {
    if board.places.is_empty() {
        return vec!["There is nobody to list.".into()];
    }
    let mut lines = places(&board.places, board.after);
    lines.extend(board.next.map(|next| format!("For more: board {next}")));
    lines
}

pub(in crate::text) fn past_round(past: &ArenaPast, _: &[PastSeat]) -> Vec<String> {
    let shown = &past.ranking[..past.ranking.len().min(PLACES_IN_HISTORY)];
    let mut lines = vec![format!("  The secret was {}.", past.secret)];
    lines.extend(places(shown, 0));
    let rest = past.players as usize - shown.len();
    lines.extend((rest > 0).then(|| format!("  and {rest} more")));
    lines
}

pub(super) fn review(Review { round, name, secret, guesses, .. }: &Review) -> Vec<String> {
    if guesses.is_empty() {
        return vec![format!("{name} made no guesses in match {round}.")];
    }
    let heading = ["Possible", "Guess", "Left", "Average", "Solver", "Left", "Average", ""].map(String::from);
    let cells = |outlook: &Outlook| {
        let left = if outlook.guess.clue == Clue::FOUND { "found".into() } else { outlook.left.to_string() };
        [outlook.guess.digits.to_string(), left, format!("{:.1}", outlook.expected_left)]
    };
    let row = |ReviewedGuess { possible, made, solver }: &ReviewedGuess| {
        let ([digits, left, average], [its_digits, its_left, its_average]) = (cells(made), cells(solver));
        let note = if made.fits { "" } else { "could not be it" };
        [possible.to_string(), digits, left, average, its_digits, its_left, its_average, note.into()]
    };
    let title =
        format!("Match {round}: how many secrets each guess by {name} left, for {secret} and on average:");
    headed(title, std::iter::once(heading).chain(guesses.iter().map(row)))
}

pub(in crate::text) fn csv_cells(past: &ArenaPast, _: &[PastSeat], place: usize) -> Cells {
    let search = &past.ranking[place].search;
    let turn = |(digits, clue): (&Option<Digits>, &Option<[u8; 2]>)| match digits.zip(*clue) {
        Some((digits, [bulls, cows])) => format!("guess {digits} {bulls}B{cows}C"),
        None => "missed".into(),
    };
    Cells {
        moves: search.digits.iter().zip(&search.clues).map(turn).join(" / "),
        outcomes: if search.found { "found" } else { "not found" }.into(),
        // Spaced, so that a spreadsheet keeps a leading zero.
        secret: past.secret.values().map(|digit| digit.to_string()).join(" "),
        rank: search.rank.map(|rank| rank.to_string()).unwrap_or_default(),
        time_ms: search.time_ms.to_string(),
        ..Cells::default()
    }
}
