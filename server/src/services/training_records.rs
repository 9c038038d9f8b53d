//! A player's training record: what each graded thing adds to it, and reading it back.

use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};

use cardroom_protocol::{Accuracy, Chips, Grade, Luck, NamedAccuracy, PlayerId, Practice};

use super::Result;
use crate::clock::Clock;
use crate::store::{Tallies, Tally};

// The sheets of a record. All but the first two have a single row.
const DAYS: &str = "day";
const SITUATIONS: &str = "situation";
const TOTAL: &str = "total";
const COUNTING: &str = "counting";
const LUCK: &str = "luck";

const DAYS_SHOWN: usize = 90;
const SITUATIONS_SHOWN: usize = 100;
/// More than all games have between them.
const ALL_SITUATIONS: usize = 2000;

#[derive(Clone)]
pub(crate) struct TrainingRecords {
    pub store: Arc<dyn Tallies>,
    pub clock: Clock,
}

impl TrainingRecords {
    pub(crate) async fn add_grade(&self, player: PlayerId, grade: &Grade, utc_offset_minutes: i16) {
        let local_ms = self.clock.wall_time().0.saturating_add_signed(i64::from(utc_offset_minutes) * 60_000);
        let mut day = humantime::format_rfc3339(UNIX_EPOCH + Duration::from_millis(local_ms)).to_string();
        day.truncate("2026-12-25".len());
        let (correct, expected) = (grade.correct.into(), -grade.cost);
        let rows = [(TOTAL, String::new()), (DAYS, day), (SITUATIONS, grade.situation.clone())];
        let tallies = rows.map(|(sheet, key)| Tally { correct, expected, ..Tally::one(sheet, key) });
        self.add(player, tallies.into()).await;
    }

    pub(crate) async fn add_quiz(&self, player: PlayerId, correct: bool) {
        let tally = Tally { correct: correct.into(), ..Tally::one(COUNTING, String::new()) };
        self.add(player, vec![tally]).await;
    }

    pub(crate) async fn add_round(&self, player: PlayerId, expected: f64, net: Chips) {
        self.add(player, vec![Tally { expected, net, ..Tally::one(LUCK, String::new()) }]).await;
    }

    async fn add(&self, player: PlayerId, tallies: Vec<Tally>) {
        if let Err(error) = self.store.add_tallies(player, tallies).await {
            tracing::warn!(%player, %error, "could not add to a training record");
        }
    }

    /// None until something has been recorded.
    pub(crate) async fn read(&self, player: PlayerId) -> Result<Option<Practice>> {
        let only_row = async |sheet| self.store.tallies(player, sheet, 1).await.map(|mut rows| rows.pop());
        let (total, counting, luck) =
            (only_row(TOTAL).await?, only_row(COUNTING).await?, only_row(LUCK).await?);
        if total.is_none() && counting.is_none() && luck.is_none() {
            return Ok(None);
        }
        let mut situations = self.named(player, SITUATIONS, ALL_SITUATIONS).await?;
        situations.sort_by_key(|row| std::cmp::Reverse((misses(&row.accuracy), row.accuracy.decisions)));
        situations.truncate(SITUATIONS_SHOWN);
        let luck = luck.map(|row| Luck { rounds: row.count, expected: row.expected, net: row.net });
        Ok(Some(Practice {
            total: total.as_ref().map(accuracy).unwrap_or_default(),
            days: self.named(player, DAYS, DAYS_SHOWN).await?,
            situations,
            counting: counting.as_ref().map(accuracy).unwrap_or_default(),
            luck: luck.unwrap_or_default(),
        }))
    }

    /// The situations that this player gets wrong, most often first. One that they have mastered drops down the list.
    pub(crate) async fn mistakes(&self, player: PlayerId) -> Result<Vec<String>> {
        let mut rows = self.named(player, SITUATIONS, ALL_SITUATIONS).await?;
        rows.retain(|row| misses(&row.accuracy) > 0);
        let share_missed = |row: &NamedAccuracy| misses(&row.accuracy) as f64 / row.accuracy.decisions as f64;
        rows.sort_by(|one, other| share_missed(other).total_cmp(&share_missed(one)));
        Ok(rows.into_iter().map(|row| row.name).collect())
    }

    async fn named(&self, player: PlayerId, sheet: &'static str, limit: usize) -> Result<Vec<NamedAccuracy>> {
        let rows = self.store.tallies(player, sheet, limit).await?;
        Ok(rows.into_iter().map(|row| NamedAccuracy { accuracy: accuracy(&row), name: row.key }).collect())
    }
}

fn accuracy(row: &Tally) -> Accuracy {
    Accuracy { decisions: row.count, correct: row.correct, cost: row.expected.abs() }
}

fn misses(accuracy: &Accuracy) -> u64 {
    accuracy.decisions - accuracy.correct
}
