//! A blackjack question as a person or a program writes it, with cards by rank.

use std::str::FromStr;

use cardroom_games::odds::{HandQuestion, ShoeQuestion, Unseen, hand_odds, shoe_odds};
use cardroom_protocol::blackjack::BlackjackRules;
use cardroom_protocol::{Card, Refusal, ascii_form, quoted};

use super::Answer;

/// Cards whose suits make no difference.
#[derive(Clone, Default)]
pub(super) struct Ranks(Vec<Card>);

/// Reads `T`, `10`, `Td`, `T,6`, `T 6` and `T6`.
impl FromStr for Ranks {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let word = |word: &str| {
            let by_rank = || word.replace("10", "T").chars().map(|rank| format!("{rank}s").parse()).collect();
            word.parse().map(|card| vec![card]).or_else(|_| by_rank()).map(Self).map_err(|_: Refusal| {
                Refusal::bad_value(format!("{} is not a card. Write A, 2 to 9, T, J, Q or K.", quoted(word)))
            })
        };
        ascii_form(text).split(|c: char| c == ',' || c.is_whitespace()).map(word).collect()
    }
}

impl FromIterator<Self> for Ranks {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        Self(parts.into_iter().flat_map(|part| part.0).collect())
    }
}

/// About a hand, or with neither `hand` nor `up` about the next round.
pub(super) struct Question {
    pub hand: Option<Ranks>,
    pub up: Option<Ranks>,
    /// Gone from the shoe, besides the hand and the up card.
    pub seen: Ranks,
    /// By value. The hand and the up card are already out of it.
    pub unseen: Option<Vec<u8>>,
}

impl Question {
    pub(super) fn answer(&self, rules: &BlackjackRules) -> Result<Answer, Refusal> {
        let unseen = self.unseen(rules.decks)?;
        match (&self.hand, self.up.as_ref().map(|up| &up.0[..])) {
            (None, None) => Ok(Answer::Shoe(shoe_odds(&ShoeQuestion { rules: rules.into(), unseen }))),
            (Some(hand), Some(&[up])) => {
                hand_odds(&HandQuestion::alone(rules, unseen, &hand.0, up)?).map(Answer::Hand)
            }
            (Some(_), _) => Err(Refusal::bad_value("A hand needs up, the one card that the dealer shows.")),
            (None, _) => Err(Refusal::bad_value("An up card needs a hand to go with it.")),
        }
    }

    fn unseen(&self, decks: u8) -> Result<Unseen, Refusal> {
        let Some(counts) = &self.unseen else {
            let mut unseen = Unseen::whole(decks);
            let mut shown = self.hand.iter().chain(&self.up).chain([&self.seen]).flat_map(|cards| &cards.0);
            let missing = shown.find(|&&card| !unseen.remove(card));
            return missing.map_or(Ok(unseen), |&card| Err(too_many(card, decks)));
        };
        if !self.seen.0.is_empty() {
            return Err(Refusal::bad_value("Give seen or unseen, not both."));
        }
        let given = counts.len();
        let why = || format!("unseen takes 10 counts (aces, twos, … nines, ten-values), not {given}.");
        counts[..].try_into().map(Unseen::from_counts).map_err(|_| Refusal::bad_value(why()))
    }
}

fn too_many(card: Card, decks: u8) -> Refusal {
    let (name, each) = match &card.as_str()[..1] {
        "A" => ("ace", 4),
        "T" | "J" | "Q" | "K" => ("ten-value", 16),
        rank => (rank, 4),
    };
    Refusal::bad_value(format!("That is too many {name}s: the shoe has only {}.", each * decks))
}
