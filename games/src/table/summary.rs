//! What a table says of itself in one player's list of their tables.

use cardroom_protocol::{Overrides, Person, PlayerId, Refusal, Stage, TableSummary};
use serde::{Deserialize, Serialize};

use super::handlers::entry;
use super::{Account, Table};

#[derive(Serialize, Deserialize)]
pub struct Summary {
    /// Without its people, since only the store knows those who have left.
    pub shown: TableSummary,
    /// The first few who are seated, besides the player.
    pub others: Vec<Person>,
    pub changed_rules: Overrides,
    pub is_standing: bool,
    /// The latest round that the player was in.
    pub last_round: Option<u64>,
}

impl Summary {
    pub const PEOPLE_NAMED: usize = 4;
}

impl Table {
    /// `stored` is the player's row here, if they have one. Whoever could not enter the table is refused.
    pub fn summary(&self, player: PlayerId, stored: Option<&Account>) -> Result<Summary, Refusal> {
        let (table, game) = (&self.state, &self.game);
        entry::refuse_entry(table, player, stored)?;
        let seat = table.seat_kept_for(player);
        let account = seat.map(|seat| &table.seat(seat).account).or(stored);
        let seated = table.seat_of(player).is_some();
        // Every match starts with fresh banks.
        let is_bank_kept = table.stage.is_none_or(|stage| stage == Stage::UnderWay && seated);
        let stake = seat.map(|seat| game.stake(seat)).unwrap_or_default();
        let bank = account.and_then(Account::bank).filter(|_| is_bank_kept && game.banking().is_some());
        let shown = TableSummary {
            name: table.name.clone(),
            game: game.entry().kind,
            preset: table.preset.clone(),
            drill: table.drill,
            private: table.private,
            seats: game.table_rules().seats,
            stage: table.stage,
            host: table.creator == Some(player),
            seated,
            has_sat: account.is_some(),
            bank: bank.map(|bank| bank + stake),
            people: Vec::new(),
            more_people: false,
        };
        let others = self.accounts().filter(|other| other.player != player).take(Summary::PEOPLE_NAMED + 1);
        Ok(Summary {
            shown,
            others: others.map(|other| Person { player: other.player, name: other.name.clone() }).collect(),
            changed_rules: self.changed_rules(),
            is_standing: self.is_standing(),
            last_round: account.and_then(|account| account.last_round),
        })
    }
}
