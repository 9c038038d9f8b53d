//! A blackjack table's state, and the facts that change it.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use cardroom_protocol::blackjack::{BlackjackPays, BlackjackRules, Dealer, Double, SplitBy, Surrender, Ties};
use cardroom_protocol::{Chips, SeatNumber, TableRules};
use serde::{Deserialize, Serialize};

use super::{Discards, Lesson, Play, Round};
use crate::cards::{Shoe, Stock};
use crate::stored::StoredTableRules;
use crate::table::Journalled;

#[derive(Serialize, Deserialize)]
pub(super) struct Blackjack {
    #[serde(with = "StoredRules")]
    pub rules: BlackjackRules,
    pub stock: Stock,
    pub phase: Phase,
    /// Present at a drill table.
    pub lesson: Option<Lesson>,
    /// Kept only where there is advice.
    #[serde(default, skip_serializing_if = "Discards::is_empty")]
    pub discards: Discards,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "BlackjackRules")]
pub(super) struct StoredRules {
    #[serde(flatten, with = "StoredTableRules")]
    table: TableRules,
    dealer: Dealer,
    decks: u8,
    reshuffle_below: u16,
    blackjack_pays: BlackjackPays,
    ties: Ties,
    double: Double,
    double_after_split: bool,
    max_hands: u8,
    split_by: SplitBy,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    resplit_aces: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    hit_split_aces: bool,
    #[serde(default = "has_hole_card", skip_serializing_if = "Clone::clone")]
    hole_card: bool,
    surrender: Surrender,
    insurance: bool,
    min_bet: Chips,
    max_bet: Option<Chips>,
    bank: Chips,
    top_up: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rounds: Option<u32>,
}

fn has_hole_card() -> bool {
    true
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Phase {
    Betting(Betting),
    Dealt(Dealt),
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Betting {
    pub bets: BTreeMap<SeatNumber, Bet>,
    /// Bets on a match's last round. Their chips stay in the banks until the deal, so no figure can give them away.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub hidden: BTreeMap<SeatNumber, Chips>,
    /// Seats that ran out of time to bet.
    pub skipped: BTreeSet<SeatNumber>,
    /// Stays on show until the next deal.
    pub last_round: Round,
    /// After a voided round: the seat that played first in it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub voided_first: Option<SeatNumber>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Bet {
    pub amount: Chips,
    /// Left on the table by a tie, and not to be changed.
    pub carried: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Dealt {
    pub round: Round,
    /// Everything so far, which becomes the round's record.
    pub plays: Vec<Play>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Fact {
    Bet(SeatNumber, Chips),
    HiddenBet(SeatNumber, Chips),
    BetReturned(SeatNumber),
    /// A match begins at a bare table.
    Began,
    Skipped(SeatNumber),
    /// No person has a bet any more, so the betting starts over, and so does everyone's time.
    Reopened,
    /// The seat's player has gone, and the next must not inherit their cards.
    Cleared(SeatNumber),
    Dealt,
    Play(Play),
    Refilled(Shoe),
    Gathered {
        shuffle: bool,
    },
    /// The round in play is dropped, and the shoe is made whole.
    Voided,
    /// Between rounds, and before it was due.
    Shuffled,
}

impl Blackjack {
    pub(super) fn betting(&self) -> Option<&Betting> {
        match &self.phase {
            Phase::Betting(betting) => Some(betting),
            Phase::Dealt(_) => None,
        }
    }

    /// The round in play, or between rounds the last one.
    pub(super) fn round(&self) -> &Round {
        match &self.phase {
            Phase::Betting(betting) => &betting.last_round,
            Phase::Dealt(dealt) => &dealt.round,
        }
    }
}

impl Journalled for Blackjack {
    type Fact = Fact;

    fn apply(&mut self, fact: Fact) {
        match (&mut self.phase, fact) {
            (Phase::Betting(betting), Fact::Bet(seat, amount)) => {
                betting.bets.insert(seat, Bet { amount, carried: false });
            }
            (Phase::Betting(betting), Fact::BetReturned(seat)) => {
                betting.bets.remove(&seat);
                betting.hidden.remove(&seat);
            }
            (Phase::Betting(betting), Fact::HiddenBet(seat, amount)) => {
                betting.hidden.insert(seat, amount);
            }
            (Phase::Betting(betting), Fact::Began) => *betting = Betting::default(),
            (Phase::Betting(betting), Fact::Reopened) => betting.skipped.clear(),
            (Phase::Betting(betting), Fact::Skipped(seat)) => {
                betting.skipped.insert(seat);
            }
            (Phase::Betting(betting), Fact::Cleared(seat)) => {
                betting.skipped.remove(&seat);
                betting.last_round.forget(seat);
            }
            (Phase::Betting(_), Fact::Dealt) => self.phase = Phase::Dealt(Dealt::default()),
            (Phase::Dealt(dealt), Fact::Play(play)) => {
                if let Play::Card(_, card) | Play::DealerCard(card) = play {
                    self.stock.take(card);
                }
                dealt.round.apply(play);
                dealt.plays.push(play);
            }
            (Phase::Dealt(_), Fact::Refilled(shoe)) => self.stock.refill(shoe),
            (Phase::Dealt(dealt), Fact::Gathered { shuffle }) => {
                if shuffle {
                    self.discards.clear();
                } else if self.rules.table.advice {
                    self.discards.add_round(self.stock.on_table());
                }
                self.stock.gather(shuffle);
                let last_round = mem::take(&mut dealt.round);
                let tied =
                    last_round.hands.iter().filter(|hand| hand.result.is_some_and(|result| result.carried));
                let bets = tied.map(|hand| (hand.seat, Bet { amount: hand.bet, carried: true })).collect();
                self.phase = Phase::Betting(Betting { bets, last_round, ..Betting::default() });
            }
            (Phase::Dealt(dealt), Fact::Voided) => {
                self.discards.clear();
                self.stock.gather(true);
                let voided_first = dealt.round.hands.first().map(|hand| hand.seat);
                self.phase = Phase::Betting(Betting { voided_first, ..Betting::default() });
            }
            (Phase::Betting(_), Fact::Shuffled) => {
                self.discards.clear();
                self.stock.gather(true);
            }
            _ => unreachable!("a fact is recorded in the phase that it belongs to"),
        }
    }
}
