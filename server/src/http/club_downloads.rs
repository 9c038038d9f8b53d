//! A club's results as files: `season.csv` and `tournament.csv` for the latest, or with a number, as in `season-2.csv`.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Path, RawQuery, State};
use cardroom_games::RecordKind;
use cardroom_protocol::Refusal;
use futures_util::{StreamExt, stream};

use super::downloads::{CSV, attachment};
use super::{Answer, csv};
use crate::config::Limited;
use crate::connection::{Caller, Services};
use crate::limits::Penalty;

pub(super) async fn file(
    State(services): State<Arc<Services>>,
    Path((code, file)): Path<(String, String)>,
    RawQuery(query): RawQuery,
    Extension(Caller { limiter, address, .. }): Extension<Caller>,
) -> Answer {
    services.sanctions.check(Penalty::Ban, None, address)?;
    limiter.take(Limited::Lookups)?;
    let club = services.clubs.find(&code, &limiter, None).await?;
    let why = "A club has season.csv and tournament.csv, and the same by number, such as tournament-3.csv.";
    let (kind, number) = read_name(&file).ok_or_else(|| Refusal::bad_value(why))?;
    let sheet = csv::club_results(&services.clubs.results(club, kind, number, 0, usize::MAX).await?);
    Ok(attachment(CSV, &format!("{club}-{file}"), query.as_deref(), stream::iter([Ok(sheet)]).boxed()))
}

fn read_name(file: &str) -> Option<(RecordKind, Option<u32>)> {
    let stem = file.strip_suffix(".csv")?;
    let (kind, number) = stem.split_once('-').map_or((stem, None), |(kind, number)| (kind, Some(number)));
    let kind = [RecordKind::Tournament, RecordKind::Season].into_iter().find(|it| it.to_string() == kind)?;
    Some((kind, number.map(str::parse).transpose().ok()?))
}
