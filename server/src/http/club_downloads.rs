//! A club's results as files: the latest, as in `season.csv`, or by number, as in `season-2.csv`.

use std::collections::BTreeSet;
use std::sync::Arc;

use axum::Extension;
use axum::extract::{Path, RawQuery, State};
use cardroom_games::RecordKind;
use cardroom_protocol::{ClubResults, Refusal};
use futures_util::{StreamExt, TryStreamExt, stream};

use super::downloads::{CSV, JSON_LINES, Pages, attachment, proofs_of};
use super::{Answer, csv};
use crate::config::Limited;
use crate::connection::{Caller, Services};
use crate::limits::Penalty;
use crate::services::TableHistory;

pub(super) async fn file(
    State(services): State<Arc<Services>>,
    Path((code, file)): Path<(String, String)>,
    RawQuery(query): RawQuery,
    Extension(Caller { limiter, address, .. }): Extension<Caller>,
) -> Answer {
    services.sanctions.check(Penalty::Ban, None, address)?;
    limiter.take(Limited::Lookups)?;
    let club = services.clubs.find(&code, &limiter, None).await?;
    let why = "A club has season.csv, tournament.csv and proofs.jsonl, and the same by number, such as tournament-3.csv.";
    let (stem, number, extension) = read_name(&file).ok_or_else(|| Refusal::bad_value(why))?;
    let results = |kind| services.clubs.results(club, kind, number, 0, usize::MAX);
    let sheet = |results| stream::iter([Ok(csv::club_results(&results))]).boxed();
    let (kind, pages) = match (stem, extension) {
        ("season", "csv") => (CSV, sheet(results(RecordKind::Season).await?)),
        ("tournament", "csv") => (CSV, sheet(results(RecordKind::Tournament).await?)),
        ("proofs", "jsonl") => {
            (JSON_LINES, proofs(services.history.clone(), results(RecordKind::Tournament).await?))
        }
        _ => return Err(Refusal::bad_value(why).into()),
    };
    Ok(attachment(kind, &format!("{club}-{file}"), query.as_deref(), pages, limiter))
}

fn read_name(file: &str) -> Option<(&str, Option<u32>, &str)> {
    let (stem, extension) = file.split_once('.')?;
    let Some((stem, number)) = stem.split_once('-') else { return Some((stem, None, extension)) };
    Some((stem, Some(number.parse().ok()?), extension))
}

/// Of every table of a finished tournament, stage by stage.
fn proofs(history: Arc<TableHistory>, results: ClubResults) -> Pages {
    let placings = results.ranking.iter().flat_map(|row| &row.stages);
    let tables = BTreeSet::from_iter(placings.filter_map(|it| Some((it.stage, it.table?))));
    stream::iter(tables).then(move |(_, table)| proofs_of(history.clone(), table)).try_flatten().boxed()
}
