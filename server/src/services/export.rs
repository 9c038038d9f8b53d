//! All that is kept on one player, as one JSON document. It has nobody else's name or cards in it.

use std::sync::Arc;
use std::time::Duration;

use cardroom_games::{Results, read_round};
use cardroom_protocol::{PlayerId, Refusal};
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

use super::erasure::unreadable;
use super::{Archive, Result, SavedPlans, TableHistory, TrainingRecords};
use crate::config::Limited;
use crate::limits::{RateLimiter, Target};
use crate::store::{ActorRow, Clubs, Sanctions, Series, VisitQuery, Visits};
use crate::table::{TableRegistry, TableRequest};
use crate::tasks;

const ANSWER_WITHIN: Duration = Duration::from_secs(10);

pub(crate) struct Exporter {
    pub archive: Archive,
    pub visits: Arc<dyn Visits>,
    pub clubs: Arc<dyn Clubs>,
    pub sanctions: Arc<dyn Sanctions>,
    pub history: Arc<TableHistory>,
    pub tables: TableRegistry,
    pub training: TrainingRecords,
    pub plans: SavedPlans,
}

/// Its records are kept as text, which takes a tenth of the room of a `Value`.
#[derive(serde::Serialize)]
struct Part<T> {
    #[serde(flatten)]
    about: Value,
    #[serde(flatten)]
    lists: std::collections::BTreeMap<&'static str, Vec<T>>,
}

type Place = Part<Box<RawValue>>;

impl Exporter {
    /// A `payer` is slowed down as by any other download.
    pub(crate) async fn export(
        &self,
        player: PlayerId,
        payer: Option<&RateLimiter>,
    ) -> Result<Box<RawValue>> {
        let (name, places) = (self.archive.0.name_of(player).await?, self.archive.places_of(player).await?);
        if name.is_none() && places.is_empty() {
            return Err(Refusal::bad_value(format!("Nothing is stored on {player}.")));
        }
        let visits = self
            .visits
            .visits(VisitQuery { player, preset: None, hidden: None, skip: 0, limit: usize::MAX })
            .await?;
        let memberships = self.clubs.clubs_of(player, usize::MAX).await?;
        let (mut tables, mut clubs) = (Vec::new(), Vec::new());
        for place @ ActorRow { code, is_club } in places {
            let records = self.records(player, place, payer).await?;
            if is_club {
                let membership = memberships.iter().find(|it| it.club == code);
                let about = json!({ "club": code, "membership": membership });
                clubs.push(Place { about, lists: [("results", records)].into() });
                continue;
            }
            self.tables.call(code, TableRequest::WriteAccounts, ANSWER_WITHIN).await?;
            let visit = visits.iter().find(|it| it.table == code);
            let about = json!({
                "table": code,
                "preset": visit.map(|it| &it.preset),
                "visited_at_ms": visit.and_then(|it| it.at),
                "record": self.history.record(code, player).await?,
            });
            tables.push(Place { about, lists: [("rounds", records)].into() });
        }
        let mut sanctions = self.sanctions.sanctions().await?;
        sanctions.retain(|it| it.target == Target::Player(player));
        let about = json!({
            "player": player,
            "name": name,
            "practice": self.training.read(player).await?,
            "plans": self.plans.list(Some(player)).await?,
            "sanctions": sanctions,
        });
        Ok(raw(&Part { about, lists: [("tables", tables), ("clubs", clubs)].into() }))
    }

    async fn records(
        &self,
        player: PlayerId,
        place: ActorRow,
        payer: Option<&RateLimiter>,
    ) -> Result<Vec<Box<RawValue>>> {
        let mut records = Vec::new();
        for mut cursor in self.archive.cursors(player, place).await? {
            loop {
                if let Some(payer) = payer {
                    payer.wait_to_take(Limited::Downloads).await;
                }
                let (page, series) = (self.archive.read_on(&mut cursor).await?, cursor.series);
                if page.is_empty() {
                    break;
                }
                let read = move || {
                    page.iter().map(|row| own_part(series, &row.record, player)).collect::<Result<Vec<_>>>()
                };
                records.extend(tasks::spawn_blocking(read).await.expect("reading a record does not panic")?);
            }
        }
        Ok(records)
    }
}

fn own_part(series: Series, record: &str, player: PlayerId) -> Result<Box<RawValue>> {
    if let Series::Rounds(_) = series {
        let round = read_round(record).map_err(unreadable)?;
        let seat = round.seats.iter().find(|seat| seat.player == player);
        return Ok(raw(&json!({ "round": round.round, "ended_at_ms": round.ended_at_ms, "seat": seat })));
    }
    Ok(raw(&match Results::read(record).map_err(unreadable)? {
        Results::Tournament(tournament, rows) => {
            json!({ "tournament": tournament, "row": rows.iter().map(|(_, row)| row).find(|row| row.player == player) })
        }
        Results::Season(season, rows) => {
            json!({ "season": season.number, "row": rows.iter().map(|(_, row)| row).find(|row| row.player == player) })
        }
    }))
}

fn raw(value: &impl serde::Serialize) -> Box<RawValue> {
    to_raw_value(value).expect("records serialise")
}
