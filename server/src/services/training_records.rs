//! A player's training record: what each graded thing adds to it, and reading it back.

use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};

use cardroom_games::{DrillMaterial, Marked};
use cardroom_protocol::{
    Accuracy, Chips, Countdowns, DecisionKind, KindAccuracy, Luck, NamedAccuracy, PlayerId, Practice,
    Standard,
};

use super::Result;
use crate::clock::Clock;
use crate::store::{Tallies, Tally};

// The sheets of a record. They are stored under these names, as their rows are under theirs.
const DAYS: &str = "day";
const SITUATIONS: &str = "situation";
/// The part of each situation's row that was met after the first two cards.
const DRAWN: &str = "drawn";
/// Decisions outside drills.
const KINDS: &str = "kind";
/// The rounds that those were made in, by whether the count was graded.
const ROUNDS: &str = "rounds";
/// By the seconds taken.
const COUNTDOWNS: &str = "countdown";
// These have a single row.
const TOTAL: &str = "total";
const COUNTING: &str = "counting";
const TRUE_COUNTS: &str = "true count";
const LUCK: &str = "luck";

const COUNTED: &str = "counted";
const DAYS_SHOWN: usize = 90;
const SITUATIONS_SHOWN: usize = 100;
/// More than any sheet but `DAYS` can have.
const ALL_ROWS: usize = 2000;
const ROUNDS_AN_HOUR: f64 = 100.0;
const SLOWEST_COUNTDOWN_SECONDS: f64 = 600.0;

#[derive(Clone)]
pub(crate) struct TrainingRecords {
    pub store: Arc<dyn Tallies>,
    pub clock: Clock,
}

impl TrainingRecords {
    pub(crate) async fn add_grade(
        &self,
        player: PlayerId,
        marked: &Marked,
        is_drill: bool,
        utc_offset_minutes: i16,
    ) {
        let local_ms = self.clock.wall_time().0.saturating_add_signed(i64::from(utc_offset_minutes) * 60_000);
        let mut day = humantime::format_rfc3339(UNIX_EPOCH + Duration::from_millis(local_ms)).to_string();
        day.truncate("2026-12-25".len());
        let Marked { grade, kind, is_drawn, .. } = marked;
        let mut rows = vec![(TOTAL, String::new()), (DAYS, day), (SITUATIONS, grade.situation.clone())];
        rows.extend(is_drawn.then(|| (DRAWN, grade.situation.clone())));
        rows.extend(kind.filter(|_| !is_drill).map(|kind| (KINDS, kind.to_string())));
        let (correct, expected) = (grade.correct.into(), -grade.cost);
        self.add(
            player,
            rows.into_iter()
                .map(|(sheet, key)| Tally { correct, expected, ..Tally::one(sheet, key) })
                .collect(),
        )
        .await;
    }

    /// A round whose decisions go under their kinds.
    pub(crate) async fn add_graded_round(&self, player: PlayerId, standard: Standard) {
        let key = if standard == Standard::Count { COUNTED } else { "" };
        self.add(player, vec![Tally::one(ROUNDS, key.into())]).await;
    }

    pub(crate) async fn add_quiz(&self, player: PlayerId, is_true_count: bool, correct: bool) {
        let sheet = if is_true_count { TRUE_COUNTS } else { COUNTING };
        self.add(player, vec![Tally { correct: correct.into(), ..Tally::one(sheet, String::new()) }]).await;
    }

    pub(crate) async fn add_countdown(&self, player: PlayerId, seconds: f64, correct: bool) {
        let key = seconds.min(SLOWEST_COUNTDOWN_SECONDS).ceil().to_string();
        self.add(player, vec![Tally { correct: correct.into(), ..Tally::one(COUNTDOWNS, key) }]).await;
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
        let only_accuracy =
            async |sheet| only_row(sheet).await.map(|row| row.as_ref().map(accuracy).unwrap_or_default());
        let mut situations = self.named(player, SITUATIONS, ALL_ROWS).await?;
        situations.sort_by_key(|row| std::cmp::Reverse((misses(&row.accuracy), row.accuracy.decisions)));
        situations.truncate(SITUATIONS_SHOWN);
        let luck =
            only_row(LUCK).await?.map(|row| Luck { rounds: row.count, expected: row.expected, net: row.net });
        let practice = Practice {
            total: only_accuracy(TOTAL).await?,
            days: self.named(player, DAYS, DAYS_SHOWN).await?,
            situations,
            counting: only_accuracy(COUNTING).await?,
            true_counts: only_accuracy(TRUE_COUNTS).await?,
            countdowns: self.countdowns(player).await?,
            kinds: self.kinds(player).await?,
            luck: luck.unwrap_or_default(),
        };
        Ok(Some(practice).filter(|practice| *practice != Practice::default()))
    }

    async fn countdowns(&self, player: PlayerId) -> Result<Countdowns> {
        let rows = self.store.tallies(player, COUNTDOWNS, ALL_ROWS).await?;
        Ok(Countdowns {
            tries: rows.iter().map(|row| row.count).sum(),
            correct: rows.iter().map(|row| row.correct).sum(),
            best_seconds: rows
                .iter()
                .filter(|row| row.correct > 0)
                .filter_map(|row| row.key.parse().ok())
                .min(),
        })
    }

    async fn kinds(&self, player: PlayerId) -> Result<Vec<KindAccuracy>> {
        let (rows, rounds) =
            (self.named(player, KINDS, ALL_ROWS).await?, self.store.tallies(player, ROUNDS, ALL_ROWS).await?);
        let of_kind = |kind: DecisionKind| {
            let accuracy = rows.iter().find(|row| row.name == kind.to_string())?.accuracy;
            let needs_count = matches!(kind, DecisionKind::Index | DecisionKind::Bet);
            let rounds: u64 =
                rounds.iter().filter(|row| !needs_count || row.key == COUNTED).map(|row| row.count).sum();
            Some(KindAccuracy {
                kind,
                accuracy,
                cost_per_hour: accuracy.cost * ROUNDS_AN_HOUR / rounds.max(1) as f64,
            })
        };
        let mut kinds: Vec<_> = DecisionKind::ALL.into_iter().filter_map(of_kind).collect();
        kinds.sort_by(|one, other| other.cost_per_hour.total_cmp(&one.cost_per_hour));
        Ok(kinds)
    }

    /// The decisions that this player gets wrong, most often first. One that they have mastered drops down the list.
    pub(crate) async fn mistakes(&self, player: PlayerId) -> Result<Vec<String>> {
        // In this order, a grade that is added between the two reads cannot make a part exceed its whole.
        let drawn = self.named(player, DRAWN, ALL_ROWS).await?;
        let mut rows = self.named(player, SITUATIONS, ALL_ROWS).await?;
        for NamedAccuracy { name, accuracy: part } in drawn {
            if let Some(whole) = rows.iter_mut().find(|row| row.name == name) {
                whole.accuracy.decisions -= part.decisions;
                whole.accuracy.correct -= part.correct;
            }
            rows.push(NamedAccuracy { name: name + DrillMaterial::DRAWN, accuracy: part });
        }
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
