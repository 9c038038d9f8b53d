//! The list of games that are put into words. It is the only file here that names them all.
//!
//! A game implements [`GameText`] for its view, and its module has the items that `games!` uses.

pub(crate) mod blackjack;
mod cows_and_bulls;
mod duel;
pub(crate) mod video_poker;

use cardroom_protocol::{Advice, GameAdvice, GameFrame, PastGame, PastRound, View};

use super::{Cells, GameText, HelpSection};

macro_rules! games {
    ($($Game:ident in $game:ident,)*) => {
        pub(super) const HELP: &[&[HelpSection]] = &[$($game::HELP),*];

        pub(super) fn text_of(view: &View) -> &dyn GameText {
            match view { $(View::$Game(view) => view,)* View::Other(view) => view }
        }

        pub(super) fn advice(Advice { game, topic, .. }: &Advice) -> Vec<String> {
            match game { $(GameAdvice::$Game(its) => $game::advice(its, *topic),)* GameAdvice::Other(_) => Vec::new() }
        }

        pub(super) fn past_round(PastRound { game, seats, .. }: &PastRound) -> Vec<String> {
            match game { $(PastGame::$Game(its) => $game::past_round(its, seats),)* PastGame::Other(_) => Vec::new() }
        }

        /// For the seat at this place among the round's.
        pub(crate) fn csv_cells(PastRound { game, seats, .. }: &PastRound, place: usize) -> Cells {
            match game {
                $(PastGame::$Game(its) => $game::csv_cells(its, seats, place),)*
                PastGame::Other(_) => Cells::default(),
            }
        }
    };
}

games! {
    Blackjack in blackjack,
    Duel in duel,
    VideoPoker in video_poker,
    CowsAndBulls in cows_and_bulls,
}

pub(super) fn frame(frame: &GameFrame) -> Vec<String> {
    match frame {
        GameFrame::CowsAndBulls(frame) => cows_and_bulls::frame(frame),
    }
}
