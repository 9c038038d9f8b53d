//! Answers `board`, and `review`, which sets a player's guesses in a finished match beside the solver's.

use cardroom_protocol::cows_and_bulls::{ArenaFrame, ArenaQuery, Board, Digits, Review};
use cardroom_protocol::{
    Drawn, Frame, GameFrame, Name, PastGame, PastRound, Person, PlayerId, Refusal, TableCode,
};
use serde::{Deserialize, Serialize};

use super::{Arena, solver, view};
use crate::lookup::LookupStep;
use crate::table::{TableState, find};

#[derive(Debug, Serialize, Deserialize)]
pub enum Found {
    Board(Board),
    Review(Hindsight),
    InHistory(PastReview),
}

/// All that a review is worked out from.
#[derive(Debug, Serialize, Deserialize)]
pub struct Hindsight {
    table: TableCode,
    round: u64,
    searcher: Person,
    leading_zero: bool,
    secret: Digits,
    guesses: Vec<Digits>,
}

/// A review of a match that only the table's history still has.
#[derive(Debug, Serialize, Deserialize)]
pub struct PastReview {
    table: TableCode,
    /// None for the latest.
    round: Option<u64>,
    /// The table's rule. A proof has the match's own.
    leading_zero: bool,
    whose: Whose,
}

#[derive(Debug, Serialize, Deserialize)]
struct Whose {
    asker: PlayerId,
    /// Someone else's id or name.
    typed: Option<String>,
}

impl Whose {
    fn among<'a>(
        &self,
        mut people: impl Iterator<Item = (PlayerId, &'a Name)> + Clone,
    ) -> Result<Person, Refusal> {
        if let Some(typed) = &self.typed {
            return find(people, typed, "Nobody who played in that match");
        }
        let (player, name) = people.find(|&(player, _)| player == self.asker).ok_or_else(|| {
            Refusal::not_allowed("You did not play in that match. To see someone's who did: review NAME")
        })?;
        Ok(Person { player, name: name.clone() })
    }
}

pub(crate) fn look_up(
    arena: &Arena,
    table: &TableState,
    asker: PlayerId,
    query: &ArenaQuery,
) -> Result<Found, Refusal> {
    let (round, whose) = match query {
        ArenaQuery::Board { after } => {
            return Ok(Found::Board(view::board(arena, table, after.unwrap_or(0))));
        }
        ArenaQuery::Review { round, player } => (*round, Whose { asker, typed: player.clone() }),
    };
    let (code, leading_zero) = (table.code, arena.rules.leading_zero);
    let latest = arena.current.as_ref().filter(|current| current.is_over());
    let Some(current) = latest.filter(|_| round.is_none_or(|round| round == table.round)) else {
        return Ok(Found::InHistory(PastReview { table: code, round, leading_zero, whose }));
    };
    let searcher = whose.among(current.ranking.iter().map(|finisher| (finisher.player, &finisher.name)))?;
    let finisher = current.ranking.iter().find(|finisher| finisher.player == searcher.player);
    let guesses = finisher.into_iter().flat_map(|finisher| current.searchers[&finisher.seat].guesses());
    let (round, secret, guesses) = (table.round, current.secret, guesses.map(|guess| guess.digits).collect());
    Ok(Found::Review(Hindsight { table: code, round, searcher, leading_zero, secret, guesses }))
}

impl Found {
    pub(crate) fn next_step(self) -> LookupStep {
        let frame = |frame| Frame::Game(GameFrame::CowsAndBulls(frame));
        match self {
            Self::Board(board) => LookupStep::Done(Box::new(frame(ArenaFrame::Board(board)))),
            Self::Review(hindsight) => LookupStep::Compute(Box::new(move || frame(hindsight.review()))),
            Self::InHistory(review) => {
                let rounds = review.round.map_or(0..u64::MAX, |round| round..round.saturating_add(1));
                LookupStep::ReadHistory(rounds, Box::new(|round| review.read(round).map(Self::next_step)))
            }
        }
    }
}

impl PastReview {
    fn read(self, record: Option<&PastRound>) -> Result<Found, Refusal> {
        let Some(PastRound { round, game: PastGame::CowsAndBulls(past), proof, .. }) = record else {
            return Err(Refusal::not_allowed(match self.round {
                None => "A review comes once a match is over.".into(),
                Some(round) => format!("The history has no finished match {round}. To list them: history"),
            }));
        };
        let searcher =
            self.whose.among(past.ranking.iter().map(|placing| (placing.player, &placing.name)))?;
        let placing = past.ranking.iter().find(|placing| placing.player == searcher.player);
        let guesses = placing.into_iter().flat_map(|placing| placing.search.digits.iter().flatten().copied());
        let leading_zero = match proof.as_ref().map(|proof| &proof.drawn) {
            Some(&Drawn::Secret { leading_zero, .. }) => leading_zero,
            _ => self.leading_zero,
        };
        let (table, round, secret, guesses) = (self.table, *round, past.secret, guesses.collect());
        Ok(Found::Review(Hindsight { table, round, searcher, leading_zero, secret, guesses }))
    }
}

impl Hindsight {
    fn review(self) -> ArenaFrame {
        let Self { table, round, searcher: Person { player, name }, leading_zero, secret, guesses } = self;
        let guesses = solver::review(leading_zero, secret, &guesses);
        ArenaFrame::Review(Review { table, round, player, name, secret, guesses })
    }
}
