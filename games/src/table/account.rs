//! What a player owns at one table. It waits for them when they leave.

use cardroom_protocol::{Chips, Name, PlayerId, Run, Standing, Style, Totals};
use serde::{Deserialize, Serialize};

use super::Score;
use crate::stored::{self, Unreadable};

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
    pub(super) prompt: u64,
    pub(crate) last_bet: Option<Chips>,
    pub(super) seated: bool,
    pub(super) kicked: bool,
    rounds: u64,
    won: u64,
    lost: u64,
    staked: Chips,
    run_rounds: u64,
    run_won: u64,
    run_best_bank: Chips,
}

impl Account {
    pub(super) fn open(player: PlayerId, name: Name, bank: Chips) -> Self {
        Self {
            player,
            name,
            bot: None,
            bank,
            bought: bank,
            prompt: 0,
            last_bet: None,
            seated: false,
            kicked: false,
            rounds: 0,
            won: 0,
            lost: 0,
            staked: Chips::ZERO,
            run_rounds: 0,
            run_won: 0,
            run_best_bank: bank,
        }
    }

    pub(super) fn score(&mut self, score: &Score) {
        let won = u64::from(score.net > Chips::ZERO);
        self.last_bet = Some(score.bet);
        self.rounds += 1;
        self.won += won;
        self.lost += u64::from(score.net < Chips::ZERO);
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

    /// A bot never comes back, so nothing waits for it.
    pub fn is_kept(&self) -> bool {
        self.seated || self.bot.is_none()
    }

    pub fn bank(&self) -> Chips {
        self.bank
    }

    /// What standings rank by.
    pub fn net(&self) -> Chips {
        self.bank - self.bought
    }

    pub fn standing(&self, rank: u32) -> Standing {
        let Self { player, bot, bank, bought, seated, rounds, won, lost, staked, .. } = *self;
        let totals = Totals { rounds, won, lost, tied: rounds - won - lost, staked };
        Standing { rank, player, name: self.name.clone(), bot, seated, bank, bought, net: self.net(), totals }
    }

    pub fn write(&self) -> String {
        stored::write(self)
    }

    pub fn read(text: &str) -> Result<Self, Unreadable> {
        stored::read(text)
    }
}
