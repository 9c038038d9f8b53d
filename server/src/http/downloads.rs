//! A table's records as files, read a page at a time as the client takes them, and a player's own.

use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::body::Body;
use axum::extract::{Path, RawQuery, State};
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use cardroom_protocol::{Code, PastRound, Refusal, TableCode};
use futures_util::{StreamExt, stream};

use super::credentials::authorization;
use super::{Answer, csv};
use crate::config::Limited;
use crate::connection::{Caller, Services};
use crate::limits::{Penalty, RateLimiter};
use crate::services::{TableHistory, password_needed};
use crate::store::Detail;
use crate::table::{TableRequest, is_stage_code};

const ROWS_A_READ: usize = 200;
const ANSWER_WITHIN: Duration = Duration::from_secs(4);
pub(super) const CSV: &str = "text/csv; charset=utf-8";

pub(super) const JSON_LINES: &str = "application/jsonl";

pub(super) type Pages = stream::BoxStream<'static, Result<Vec<u8>, Refusal>>;

pub(super) async fn file(
    State(services): State<Arc<Services>>,
    Path((code, file)): Path<(String, String)>,
    RawQuery(query): RawQuery,
    Extension(Caller { limiter, address, .. }): Extension<Caller>,
) -> Answer {
    let Services { lobby, history, tables, sanctions, .. } = &*services;
    sanctions.check(Penalty::Ban, None, address)?;
    limiter.take(Limited::Downloads)?;
    let table: TableCode = code.parse()?;
    lobby.find(table, &limiter, None).await?;
    if is_stage_code(table) && tables.call(table, TableRequest::IsSealed, ANSWER_WITHIN).await? {
        return Err(Refusal::not_allowed(
            "Others are still to play this table's cards, so its records are shut until the stage ends.",
        )
        .into());
    }
    let (kind, pages) = match file.as_str() {
        "history.csv" => (CSV, rounds(history.clone(), table, csv::HISTORY_HEADING, csv::history).await?),
        "proofs.jsonl" => (JSON_LINES, proofs_of(history.clone(), table).await?),
        "totals.csv" => {
            tables.call(table, TableRequest::WriteAccounts, ANSWER_WITHIN).await?;
            (CSV, totals(history.clone(), table))
        }
        _ => return Err(Refusal::bad_value("A table has history.csv, totals.csv and proofs.jsonl.").into()),
    };
    Ok(attachment(kind, &format!("{table}-{file}"), query.as_deref(), pages, limiter))
}

/// A player's own data. The cookie will not do, since it may be another server's.
pub(super) async fn export(
    State(services): State<Arc<Services>>,
    Extension(Caller { limiter, .. }): Extension<Caller>,
    headers: HeaderMap,
) -> Answer {
    let why = "This needs your token, in the header Authorization: Bearer TOKEN";
    let token = authorization(&headers, "Bearer").ok_or_else(|| Refusal::new(Code::BadToken, why))?;
    limiter.take(Limited::Lookups)?;
    if !services.players.admits(token).await? {
        return Err(password_needed().into());
    }
    let player = services.players.by_token(token).await?.player;
    limiter.take(Limited::Exports)?;
    let json = Box::<str>::from(services.exporter.export(player, Some(&limiter)).await?);
    let pages = stream::iter([Ok(json.into_string().into_bytes())]).boxed();
    Ok(attachment("application/json", "cardroom-export.json", None, pages, limiter))
}

pub(super) fn attachment(
    kind: &str,
    name: &str,
    query: Option<&str>,
    pages: Pages,
    limiter: Arc<RateLimiter>,
) -> Response {
    let pages = pages.then(move |page| {
        let limiter = limiter.clone();
        async move {
            limiter.wait_to_take(Limited::Downloads).await;
            page
        }
    });
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CONTENT_DISPOSITION, &format!("attachment; filename=\"{name}\"")),
        (header::CACHE_CONTROL, "no-store"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    // Excel needs a byte order mark to read UTF-8, where a script would take it for part of the first heading.
    let mark = (kind == CSV && query == Some("bom")).then(|| Ok("\u{feff}".into()));
    (headers, Body::from_stream(stream::iter(mark).chain(pages))).into_response()
}

/// The rounds that have finished by now, oldest first. A read that fails breaks the download, and does not shorten it.
async fn rounds(
    history: Arc<TableHistory>,
    table: TableCode,
    heading: &'static str,
    write: fn(&[PastRound]) -> Vec<u8>,
) -> Result<Pages, Refusal> {
    let newest = history.rounds(table, 0..u64::MAX, 1, Detail::Brief).await?;
    let end = newest.first().map_or(0, |round| round.round + 1);
    let start = history.store.oldest_round(table).await?.unwrap_or(end);
    // Where thousands play, one round is a page.
    let takes_crowds =
        newest.first().is_some_and(|round| cardroom_games::format(round.game.game()).is_simultaneous);
    let page = if takes_crowds { 1 } else { ROWS_A_READ };
    let pages = stream::iter((start..end).step_by(page)).then(move |first| {
        let history = history.clone();
        async move {
            let numbers = first..end.min(first + page as u64);
            let mut rounds = history.rounds(table, numbers, page, Detail::Full).await?;
            rounds.reverse();
            Ok::<_, Refusal>(write(&rounds))
        }
    });
    Ok(stream::iter([Ok(heading.into())]).chain(pages).boxed())
}

pub(super) async fn proofs_of(history: Arc<TableHistory>, table: TableCode) -> Result<Pages, Refusal> {
    rounds(history, table, "", proofs).await
}

fn proofs(rounds: &[PastRound]) -> Vec<u8> {
    let line = |proof| serde_json::to_string(proof).expect("a proof serialises") + "\n";
    rounds.iter().filter_map(|round| round.proof.as_ref()).map(line).collect::<String>().into()
}

fn totals(history: Arc<TableHistory>, table: TableCode) -> Pages {
    let pages = stream::try_unfold(0, move |after| {
        let history = history.clone();
        async move {
            let page = history.ranking(table, after, ROWS_A_READ).await?;
            Ok::<_, Refusal>((!page.is_empty()).then(|| (csv::totals(&page), after + page.len() as u32)))
        }
    });
    stream::iter([Ok(csv::TOTALS_HEADING.into())]).chain(pages).boxed()
}
