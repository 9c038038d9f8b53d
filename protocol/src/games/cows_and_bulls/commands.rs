//! An arena's commands, the frames that answer them, and the words for them.

use super::{ArenaYou, Board, Digits, Review};
use crate::derives::*;
use crate::words::{NUMBER, Words, optional, whole_number};
use crate::{Command, Query};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[schemars(inline)]
pub enum ArenaMove {
    Guess { digits: Digits },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[schemars(inline)]
pub enum ArenaQuery {
    /// An arena's players, leaders first, starting after that many places.
    Board { after: Option<u32> },
    /// A player's guesses in a finished arena match, beside the solver's.
    Review {
        /// The match's number in the history; by default the latest.
        #[serde(skip_serializing_if = "Option::is_none")]
        round: Option<u64>,
        /// An id, or a name in that match; by default oneself.
        #[serde(skip_serializing_if = "Option::is_none")]
        player: Option<String>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[schemars(inline)]
pub enum ArenaFrame {
    Board(Board),
    Review(Review),
}

impl ArenaMove {
    pub(crate) const WORDS: Words = Words {
        verbs: &["guess", "board", "review"],
        phrases: &[],
        read: |line| {
            let ask = |query| Command::Query(Query::CowsAndBulls(query));
            Ok(Some(match line.verb {
                "guess" | "g" => Self::Guess { digits: line.needs("0472")?.parse()? }.into(),
                NUMBER if ArenaYou::of(line.you).guesses.is_some() => {
                    Self::Guess { digits: line.rest.parse()? }.into()
                }
                "board" => ask(ArenaQuery::Board { after: optional(line.rest, whole_number)? }),
                "review" => ask(review(line.rest)),
                _ => return Ok(None),
            }))
        },
    };
}

/// `review`, `review 3` for the third match, `review Ada`, or `review 3 Ada`.
fn review(rest: &str) -> ArenaQuery {
    let (first, after) = rest.split_once(' ').unwrap_or((rest, ""));
    let round = whole_number(first).ok();
    let name = if round.is_some() { after.trim() } else { rest };
    ArenaQuery::Review { round, player: (!name.is_empty()).then(|| name.into()) }
}
