//! Writing tables' commits: all that are waiting go in one statement, in which each is fenced by its own epoch.

use std::collections::BTreeMap;
use std::time::Duration;

use cardroom_games::StoredListing;
use cardroom_protocol::{Chips, PlayerId};
use serde_json::json;
use sqlx::postgres::PgArguments;
use sqlx::query::QueryScalar;
use sqlx::{PgConnection, Postgres};
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep_until};

use super::clubs::club_rows;
use super::pool::Pool;
use crate::ids::NodeId;
use crate::store::{Commit, Listed, Result, StoreError, Visit, group_commit_delay};

const COMMITS_PER_STATEMENT: usize = 512;

/// A whole statement, from the clause that names the codes whose rows may be written and the files that write them.
macro_rules! sql {
    ($held:expr, $($file:literal),+) => { concat!($held, "\n", $(include_str!($file),)+ "SELECT code FROM held") };
}

/// The lock makes a claim wait for this statement, and this statement see a claim that came first. No claim from
/// before a restore counts, whether or not the restore has been noticed yet.
macro_rules! fence {
    () => {
        "WITH held AS (
        SELECT owners.code FROM owners JOIN unnest($1::text[], $2::bigint[]) AS sent (code, epoch)
            ON owners.code = sent.code AND owners.epoch = sent.epoch
        WHERE owners.code = ANY ($1) AND sent.epoch >= (SELECT first_epoch FROM origin WHERE written_by = xmin)
        FOR SHARE OF owners
    )"
    };
}

const COMMIT: &str = sql!(fence!(), "commit.sql");
/// `$23` holds the clubs' rows.
const COMMIT_WITH_CLUBS: &str = sql!(fence!(), "commit.sql", "commit_clubs.sql");

/// `$2` holds the first owner, and `$24` the creator.
const CREATE: &str = sql!(
    "WITH held AS (
        INSERT INTO tables SELECT ($1::text[])[1], ($7::bigint[])[1], ($18::smallint[])[1], ($19::bigint[])[1],
            $24::uuid, ($8::text[])[1]
        ON CONFLICT DO NOTHING RETURNING code
    ), owner AS (
        INSERT INTO owners
        SELECT code, ($2::bigint[])[1], 0 FROM held
    )", "commit.sql", "commit_clubs.sql");

pub(super) type Job = (Commit, oneshot::Sender<Result<()>>);

pub(super) async fn create(db: &mut PgConnection, node: NodeId, first: &Commit) -> sqlx::Result<bool> {
    let creator = first.snapshot.as_ref().and_then(|snapshot| snapshot.creator).map(|it| it.0);
    let creating = statement(CREATE, vec![first.first_owner.unwrap_or(node).0], &[first]);
    let creating = creating.bind(club_rows(&[first])).bind(creator);
    Ok(!creating.fetch_all(db).await?.is_empty())
}

/// Returns when the store is dropped.
pub(super) async fn write(pool: Pool, mut jobs: mpsc::Receiver<Job>) {
    let mut group = Vec::new();
    while jobs.recv_many(&mut group, COMMITS_PER_STATEMENT).await > 0 {
        let next_at = Instant::now() + group_commit_delay(group.len());
        let mut groups = vec![std::mem::take(&mut group)];
        while let Some(group) = groups.pop() {
            groups.extend(write_group(&pool, group).await.into_iter().map(|job| vec![job]));
        }
        if next_at > Instant::now() + Duration::from_millis(1) {
            sleep_until(next_at).await;
        }
    }
}

/// Returns the jobs to try one by one: one table's bad row must not fail the others.
async fn write_group(pool: &Pool, mut group: Vec<Job>) -> Vec<Job> {
    let mut may_be_one_rows_fault = false;
    let writing = async |db: &mut PgConnection| {
        // Their tables have given up on them, and will load what is stored.
        group.retain(|(_, reply)| !reply.is_closed());
        let commits: Vec<_> = group.iter().map(|(commit, _)| commit).collect();
        let epochs = commits.iter().map(|commit| commit.epoch as i64).collect();
        let query = match commits.iter().any(|commit| commit.club.is_some()) {
            true => statement(COMMIT_WITH_CLUBS, epochs, &commits).bind(club_rows(&commits)),
            false => statement(COMMIT, epochs, &commits),
        };
        let held = query.fetch_all(db).await;
        may_be_one_rows_fault = held.as_ref().is_err_and(is_one_rows_fault);
        held
    };
    let held = pool.run(writing).await;
    if may_be_one_rows_fault && group.len() > 1 {
        return group;
    }
    let held = held.map(std::collections::HashSet::<String>::from_iter);
    for (commit, reply) in group {
        let _ = reply.send(match &held {
            Ok(held) if held.contains(commit.table.as_str()) => Ok(()),
            Ok(_) => Err(StoreError::Fenced),
            Err(error) => Err(error.clone()),
        });
    }
    Vec::new()
}

fn is_one_rows_fault(error: &sqlx::Error) -> bool {
    let code = error.as_database_error().and_then(|error| error.code());
    code.is_some_and(|code| ["21", "22", "23"].iter().any(|class| code.starts_with(class)))
}

fn statement<'a>(
    sql: &'static str,
    numbers: Vec<i64>,
    commits: &[&'a Commit],
) -> QueryScalar<'a, Postgres, String, PgArguments> {
    let each = || commits.iter().map(|commit| (commit.table.as_str(), *commit));
    let steps: (Vec<_>, Vec<_>, Vec<_>) = each()
        .filter(|(_, commit)| commit.snapshot.is_none())
        .flat_map(|(code, commit)| {
            commit.steps.iter().map(move |(seq, facts)| (code, *seq as i64, facts.as_str()))
        })
        .collect();
    let snapshots: (Vec<_>, Vec<_>, Vec<_>, Vec<_>, Vec<_>) = each()
        .filter_map(|(code, commit)| {
            commit
                .snapshot
                .as_ref()
                .map(|it| (code, it.seq as i64, it.state.as_str(), it.usage as i16, it.saved_at.0 as i64))
        })
        .collect();
    // A statement may change a row only once, and the last is the one that counts.
    let accounts: BTreeMap<_, _> = each()
        .flat_map(|(code, commit)| commit.accounts.iter().map(move |row| ((code, row.player), row)))
        .collect();
    let accounts: (Vec<_>, Vec<_>, Vec<_>, Vec<_>, Vec<_>) = accounts
        .into_iter()
        .map(|((code, player), row)| (code, player.0, row.merit, row.account.as_deref(), row.is_blank))
        .collect();
    let rounds: (Vec<_>, Vec<_>, Vec<_>, Vec<_>, Vec<_>) = each()
        .flat_map(|(code, commit)| {
            commit.rounds.iter().map(move |it| {
                (code, it.round as i64, it.brief.as_deref(), it.record.as_str(), it.ended_at.0 as i64)
            })
        })
        .collect();
    let listings: serde_json::Value =
        each().filter_map(|(_, commit)| commit.listed.as_deref()).map(listing_row).collect();
    let visits: serde_json::Value = each().flat_map(|(_, commit)| &commit.visits).map(visit_row).collect();

    let query = sqlx::query_scalar(sql).bind(each().map(|(code, _)| code).collect::<Vec<_>>()).bind(numbers);
    let query = query.bind(steps.0).bind(steps.1).bind(steps.2);
    let query = query.bind(snapshots.0).bind(snapshots.1).bind(snapshots.2);
    let query = query.bind(accounts.0).bind(accounts.1).bind(accounts.2).bind(accounts.3);
    let query = query.bind(rounds.0).bind(rounds.1).bind(rounds.2).bind(rounds.3).bind(listings.to_string());
    query.bind(snapshots.3).bind(snapshots.4).bind(accounts.4).bind(rounds.4).bind(visits.to_string())
}

fn listing_row(Listed { listing, until }: &Listed) -> serde_json::Value {
    let mut row =
        StoredListing::serialize(listing, serde_json::value::Serializer).expect("a listing serialises");
    (row["code"], row["until"]) = (json!(listing.table), json!(until));
    row["min_bet"] = json!(listing.min_bet.map(Chips::hundredths));
    row
}

fn visit_row((player, visit): (&PlayerId, &Visit)) -> serde_json::Value {
    json!({
        "player": player.0,
        "code": visit.table,
        "preset": visit.preset,
        "changed_rules": visit.rules_as_json(),
        "stacked": visit.is_stacked,
        "visited_at": visit.at,
    })
}
