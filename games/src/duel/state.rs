//! A duel's state, and the facts that change it.

use cardroom_protocol::blackjack::Outcome;
use cardroom_protocol::duel::{DuelRules, Verdict};
use cardroom_protocol::{Action, Card, Chips, SeatNumber, TableRules};
use serde::{Deserialize, Serialize};

use super::{Hand, Round};
use crate::cards::Stock;
use crate::stored::StoredTableRules;
use crate::table::{Journalled, Ranking};

#[derive(Serialize, Deserialize)]
pub(super) struct Duel {
    #[serde(with = "StoredRules")]
    pub rules: DuelRules,
    pub stock: Stock,
    pub phase: Phase,
    /// The round in play, or the last one, which stays on show.
    pub round: Round,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "DuelRules")]
struct StoredRules {
    #[serde(flatten, with = "StoredTableRules")]
    table: TableRules,
    decks: u8,
    min_bet: Chips,
    bank: Chips,
    #[serde(default)]
    host_starts: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rounds: Option<u32>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Phase {
    /// Between matches, with the last one's result. The table has that of a match of fixed length.
    Idle { ranking: Ranking },
    /// The opener has to name the stake.
    Betting { opener: SeatNumber },
    /// Only within a step: the opener's seed comes in between the bet and the deal.
    Named { opener: SeatNumber, stake: Chips },
    /// The stakes are back in the banks while everyone sees the tie.
    Tied { opener: SeatNumber, stake: Chips },
    /// The stakes are in the pot.
    Playing,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Fact {
    /// Play begins at a bare table, with this opener.
    Began(SeatNumber),
    Phase(Phase),
    /// The stake, and the seats from the opener on.
    Dealt(Chips, Vec<SeatNumber>),
    Card(SeatNumber, Card),
    Moved(SeatNumber, Action),
    /// The results are in the order of the hands.
    Settled(Verdict, Vec<(Outcome, Chips)>),
    Gathered,
    /// The seat's player has gone, and the next must not inherit their cards.
    Cleared(SeatNumber),
}

impl Duel {
    /// The seat that must name the stake, or move.
    pub(super) fn turn(&self) -> Option<SeatNumber> {
        match self.phase {
            Phase::Betting { opener } => Some(opener),
            Phase::Playing => self.round.turn(),
            _ => None,
        }
    }
}

impl Journalled for Duel {
    type Fact = Fact;

    fn apply(&mut self, fact: Fact) {
        match fact {
            Fact::Began(opener) => (self.phase, self.round) = (Phase::Betting { opener }, Round::default()),
            Fact::Phase(phase) => self.phase = phase,
            Fact::Dealt(stake, seats) => {
                let hand = |seat| Hand { seat, cards: Default::default(), stood: false, result: None };
                self.round =
                    Round { stake, hands: seats.into_iter().map(hand).collect(), ..Round::default() };
                self.phase = Phase::Playing;
            }
            Fact::Card(seat, card) => {
                self.stock.take(card);
                self.round.hand_mut(seat).cards.push(card);
            }
            Fact::Moved(seat, action) => {
                self.round.hand_mut(seat).stood = action == Action::Stand;
                self.round.moves.push((seat, action));
            }
            Fact::Settled(verdict, results) => {
                self.round.verdict = Some(verdict);
                for (hand, result) in self.round.hands.iter_mut().zip(results) {
                    hand.result = Some(result);
                }
            }
            Fact::Gathered => self.stock.gather(true),
            Fact::Cleared(seat) => self.round.hands.retain(|hand| hand.seat != seat),
        }
    }
}
