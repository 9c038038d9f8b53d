//! A machine's state, and the facts that change it.

use cardroom_protocol::video_poker::{Category, Hold, Paytable, PokerRules};
use cardroom_protocol::{Card, Chips, TableRules};
use serde::{Deserialize, Serialize};

use crate::cards::Stock;
use crate::stored::StoredTableRules;
use crate::table::Journalled;

#[derive(Serialize, Deserialize)]
pub(super) struct Poker {
    #[serde(with = "StoredRules")]
    pub rules: PokerRules,
    pub stock: Stock,
    pub phase: Phase,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "PokerRules")]
struct StoredRules {
    #[serde(flatten, with = "StoredTableRules")]
    table: TableRules,
    paytable: Paytable,
    late_bet: bool,
    bank: Chips,
    top_up: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rounds: Option<u32>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Phase {
    /// The last hand stays on show.
    Betting { last: Option<Finished> },
    /// Only within a step: the player's seed comes in between the bet and the deal.
    Staked { coins: u32 },
    /// The player has to choose what to hold.
    Drawing { coins: u32, dealt: [Card; 5] },
}

/// Also a round's stored record.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Finished {
    pub dealt: [Card; 5],
    pub held: Hold,
    pub cards: [Card; 5],
    pub hand: Category,
    pub coins: u32,
    pub win: Chips,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Fact {
    Staked(u32),
    /// A card leaves the deck.
    Took(Card),
    Dealt(u32, [Card; 5]),
    Finished(Finished),
    /// The hand in play is dropped.
    Voided,
    /// The next player, or the next match, must not inherit the cards on show.
    Cleared,
}

impl Journalled for Poker {
    type Fact = Fact;

    fn apply(&mut self, fact: Fact) {
        match fact {
            Fact::Staked(coins) => self.phase = Phase::Staked { coins },
            Fact::Took(card) => self.stock.take(card),
            Fact::Dealt(coins, dealt) => self.phase = Phase::Drawing { coins, dealt },
            Fact::Finished(finished) => {
                self.stock.gather(true);
                self.phase = Phase::Betting { last: Some(finished) };
            }
            Fact::Voided => {
                self.stock.gather(true);
                self.phase = Phase::Betting { last: None };
            }
            Fact::Cleared => self.phase = Phase::Betting { last: None },
        }
    }
}
