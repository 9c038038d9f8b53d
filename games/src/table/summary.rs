//! What a table says of itself in one player's list of their tables.

use cardroom_protocol::{Overrides, Person, PlayerId, Stage, TableSummary};
use serde::{Deserialize, Serialize};

use super::account::Account;
use super::game::Game;
use super::state::TableState;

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

    pub(super) fn of(
        table: &TableState,
        game: &dyn Game,
        changed_rules: Overrides,
        player: PlayerId,
        stored: Option<&Account>,
    ) -> Self {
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
        let others = table
            .seats
            .values()
            .map(|seat| &seat.account)
            .filter(|other| other.player != player)
            .take(Self::PEOPLE_NAMED + 1);
        Self {
            shown,
            others: others.map(|other| Person { player: other.player, name: other.name.clone() }).collect(),
            changed_rules,
            is_standing: table.creator.is_none(),
            last_round: account.and_then(|account| account.last_round),
        }
    }
}
