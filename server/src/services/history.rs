//! Reads what has been played back from the store: history, standings and one player's record.

use std::ops::Range;
use std::sync::Arc;

use cardroom_games::read_round;
use cardroom_protocol::{History, PastRound, PlayerId, Refusal, Standings, StandingsRow, TableCode};

use super::Result;
use crate::store::{Detail, Journals};
use crate::table::{read_account, unreadable};
use crate::tasks;

const USUAL_ROUNDS: u32 = 20;
const MOST_ROUNDS: u32 = 100;
/// Keeps a frame under 64 KiB, where some clients split it.
const HISTORY_BYTES: usize = 60 * 1024;
/// A match of thousands takes too long to read on an async thread.
const BYTES_READ_IN_PLACE: usize = 256 * 1024;
const STANDINGS_PAGE: usize = 50;

pub(crate) struct TableHistory {
    pub store: Arc<dyn crate::store::History>,
    pub journals: Arc<dyn Journals>,
}

impl TableHistory {
    pub(crate) async fn page(
        &self,
        table: TableCode,
        table_url: &str,
        before: Option<u64>,
        limit: Option<u32>,
    ) -> Result<History> {
        let limit = match limit.unwrap_or(USUAL_ROUNDS) {
            0 => return Err(Refusal::bad_value(format!("A page of history has 1 to {MOST_ROUNDS} rounds."))),
            limit => limit.min(MOST_ROUNDS) as usize,
        };
        let mut rounds = self.rounds(table, 0..before.unwrap_or(u64::MAX), limit + 1, Detail::Brief).await?;
        let size = |round: &PastRound| serde_json::to_vec(round).expect("history serialises").len() + 1;
        if let Some(newest) = rounds.first_mut() {
            while size(newest) > HISTORY_BYTES {
                newest.keep_first(newest.seats.len() * 3 / 4);
            }
        }
        let mut bytes = 0;
        let fits = |round: &&PastRound| {
            bytes += size(round);
            bytes <= HISTORY_BYTES
        };
        let shown = rounds.iter().take(limit).take_while(fits).count().max(1);
        let next = (rounds.len() > shown).then(|| rounds[shown - 1].round);
        rounds.truncate(shown);
        Ok(History { table, rounds, next, csv: format!("{table_url}/history.csv") })
    }

    /// The newest `limit` of the rounds in this range, newest first.
    pub(crate) async fn rounds(
        &self,
        table: TableCode,
        numbers: Range<u64>,
        limit: usize,
        detail: Detail,
    ) -> Result<Vec<PastRound>> {
        let records = self.store.rounds(table, numbers, limit, detail).await?;
        let is_large = records.iter().map(String::len).sum::<usize>() > BYTES_READ_IN_PLACE;
        let read = move || {
            records.iter().map(|record| read_round(record).map_err(|why| unreadable(table, &why))).collect()
        };
        if is_large {
            tasks::spawn_blocking(read).await.expect("reading a record does not panic")
        } else {
            read()
        }
    }

    /// The table should have written its seated players' accounts first.
    pub(crate) async fn standings(&self, table: TableCode, after: u32) -> Result<Standings> {
        let mut standings = self.ranking(table, after, STANDINGS_PAGE + 1).await?;
        let next = (standings.len() > STANDINGS_PAGE).then(|| after + STANDINGS_PAGE as u32);
        standings.truncate(STANDINGS_PAGE);
        Ok(Standings { table, standings, next })
    }

    pub(crate) async fn ranking(
        &self,
        table: TableCode,
        after: u32,
        limit: usize,
    ) -> Result<Vec<StandingsRow>> {
        let rows = self.store.ranking(table, after, limit).await?;
        rows.iter()
            .zip(1..)
            .map(|(row, place)| Ok(read_account(table, row)?.standing(after + place)))
            .collect()
    }

    pub(crate) async fn record(&self, table: TableCode, player: PlayerId) -> Result<Option<StandingsRow>> {
        let Some(row) = self.journals.account(table, player).await? else { return Ok(None) };
        let account = read_account(table, &row)?;
        Ok(Some(account.standing(self.store.count_ahead(table, account.merit(), player).await? + 1)))
    }
}
