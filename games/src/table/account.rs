//! What a player owns at one table. It waits for them when they leave.

use cardroom_protocol::{Chips, Name, PlayerId, Run, StandingsRow, Style, Totals};
use serde::{Deserialize, Serialize};

use super::Score;
use crate::stored::{self, UnreadableData};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Account {
    pub(crate) player: PlayerId,
    /// As shown at this table, where it is unique among those seated.
    pub(crate) name: Name,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) bot: Option<Style>,
    pub(crate) bank: Chips,
    /// Every chip that did not come from play, so that a fresh start hides no loss.
    pub(super) bought: Chips,
    /// Present in a game without chips.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    points: Option<u64>,
    pub(super) prompt: u64,
    pub(crate) last_bet: Option<Chips>,
    /// The latest round that its player was in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) last_round: Option<u64>,
    pub(super) seated: bool,
    pub(super) kicked: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) origin: Option<u16>,
    rounds: u64,
    won: u64,
    lost: u64,
    staked: Chips,
    run_rounds: u64,
    run_won: u64,
    run_best_bank: Chips,
}

/// A game's terms for chips.
#[derive(Clone, Copy)]
pub(crate) struct Banking {
    /// A newcomer's chips.
    pub bank: Chips,
    pub top_up: bool,
    /// Below this a player cannot play.
    pub min_bet: Chips,
}

impl Account {
    pub(super) fn open(player: PlayerId, name: Name, banking: Option<Banking>) -> Self {
        let bank = banking.map_or(Chips::ZERO, |banking| banking.bank);
        Self {
            player,
            name,
            bot: None,
            bank,
            bought: bank,
            points: banking.is_none().then_some(0),
            prompt: 0,
            last_bet: None,
            last_round: None,
            seated: false,
            kicked: false,
            origin: None,
            rounds: 0,
            won: 0,
            lost: 0,
            staked: Chips::ZERO,
            run_rounds: 0,
            run_won: 0,
            run_best_bank: bank,
        }
    }

    /// A standing table may have changed its game since this account was stored.
    pub(super) fn adapt_to(&mut self, banking: Option<Banking>) {
        match banking {
            None => self.points = self.points.or(Some(0)),
            Some(banking) if self.points.take().is_some() && self.bank == Chips::ZERO => {
                self.buy(banking.bank)
            }
            Some(_) => {}
        }
    }

    pub(super) fn score(&mut self, round: u64, score: &Score) {
        let (won, lost) = match score.placed {
            Some(placed) => (u64::from(placed.won), u64::from(!placed.won)),
            None => (u64::from(score.net > Chips::ZERO), u64::from(score.net < Chips::ZERO)),
        };
        self.points = self.points.map(|points| points + score.placed.map_or(0, |placed| placed.points));
        (self.last_bet, self.last_round) = (Some(score.bet), Some(round));
        self.rounds += 1;
        self.won += won;
        self.lost += lost;
        self.staked += score.staked;
        self.run_rounds += 1;
        self.run_won += won;
        self.run_best_bank = self.run_best_bank.max(self.bank);
    }

    pub(super) fn buy(&mut self, amount: Chips) {
        self.bank += amount;
        self.bought += amount;
    }

    pub(super) fn restart(&mut self, bank: Chips) {
        self.buy(bank - self.bank);
        (self.run_rounds, self.run_won, self.run_best_bank, self.last_bet) = (0, 0, bank, None);
    }

    pub(super) fn run(&self) -> Run {
        Run { rounds: self.run_rounds, won: self.run_won, best_bank: self.run_best_bank }
    }

    pub fn player(&self) -> PlayerId {
        self.player
    }

    /// The [`Context::origin`](super::Context::origin) with which its player took their seat.
    pub fn origin(&self) -> Option<u16> {
        self.origin
    }

    /// A bot or a deleted player never comes back, so nothing waits for them.
    pub fn is_kept(&self) -> bool {
        self.seated || (self.bot.is_none() && self.name != Name::forgotten())
    }

    /// Whether its player has left without playing a round.
    pub fn is_blank(&self) -> bool {
        !self.seated && self.rounds == 0
    }

    /// None in a game without chips.
    pub fn bank(&self) -> Option<Chips> {
        self.points.is_none().then_some(self.bank)
    }

    pub(crate) fn net(&self) -> Chips {
        self.bank - self.bought
    }

    /// What standings rank by: points, or else the net in hundredths. Whoever is yet to play comes last.
    pub fn merit(&self) -> i64 {
        match self.rounds {
            0 => i64::MIN,
            _ => self.points.map_or(self.net().hundredths(), |points| points as i64),
        }
    }

    pub fn standing(&self, rank: u32) -> StandingsRow {
        let Self { player, bot, bank, bought, points, seated, rounds, won, lost, staked, .. } = *self;
        let totals = Totals { rounds, won, lost, tied: rounds - won - lost, staked };
        let (name, net) = (self.name.clone(), self.net());
        StandingsRow { rank, player, name, bot, seated, bank, bought, net, points, totals }
    }

    pub fn write(&self) -> String {
        stored::write(self)
    }

    pub fn read(text: &str) -> Result<Self, UnreadableData> {
        stored::read(text)
    }
}
