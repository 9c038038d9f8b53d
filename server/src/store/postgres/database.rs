//! Reaching a PostgreSQL database, and bringing its tables up to date. Nothing here ever quotes the URL.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use sqlx::postgres::PgConnectOptions;
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, PgConnection};
use tokio::time::timeout;
use url::Url;
use uuid::Uuid;

/// A database's version is how many of these it has had. A released one is never edited.
const MIGRATIONS: &[&str] = &[include_str!("migrations/1.sql")];
/// "Card". It keeps two nodes that start together from both migrating.
const MIGRATION_LOCK: i64 = 0x4361_7264;
const CONNECT_WITHIN: Duration = Duration::from_secs(10);
/// Any other is refused, since a misspelt `sslmode` would otherwise turn TLS off unnoticed.
const URL_SETTINGS: [&str; 11] = [
    "sslmode",
    "sslrootcert",
    "sslcert",
    "sslkey",
    "host",
    "hostaddr",
    "port",
    "dbname",
    "user",
    "password",
    "options",
];

pub(super) fn options(url: &str) -> Result<PgConnectOptions> {
    let shape = "--database takes a URL such as postgres://USER:PASSWORD@HOST/DATABASE";
    let url = Url::parse(url.trim()).map_err(|why| anyhow!("{shape} ({why})"))?;
    ensure!(matches!(url.scheme(), "postgres" | "postgresql"), shape);
    if let Some((unknown, _)) = url.query_pairs().find(|(setting, _)| !URL_SETTINGS.contains(&&**setting)) {
        bail!("--database has no setting {unknown:?}. It takes {}", URL_SETTINGS.join(", "));
    }
    let options =
        PgConnectOptions::from_url(&url).map_err(|why| anyhow!("--database cannot be read: {why}"))?;
    Ok(options.disable_statement_logging())
}

/// A connection to a database that is up to date, and the id that its nodes share.
pub(super) async fn prepare(options: &PgConnectOptions) -> Result<(PgConnection, Uuid)> {
    let connecting = timeout(CONNECT_WITHIN, PgConnection::connect_with(options)).await;
    let connected =
        connecting.context("it does not answer").and_then(|it| it.map_err(|why| anyhow!("{why}")));
    let place = format!("PostgreSQL at {}:{}", options.get_host(), options.get_port());
    let mut db = connected.with_context(|| format!("cannot reach {place}"))?;
    let migrated = sqlx::raw_sql(AssertSqlSafe(migration_script())).execute(&mut db).await;
    migrated.map_err(|why| anyhow!("cannot prepare {place}: {why}"))?;
    let sql = "SELECT version, id, current_setting('synchronous_commit') FROM cardroom";
    let (version, id, syncing): (i32, Uuid, String) = sqlx::query_as(sql).fetch_one(&mut db).await?;
    ensure!(
        version as usize <= MIGRATIONS.len(),
        "{place} was written by a newer cardroom (format {version}; this one reads up to {}). Upgrade cardroom",
        MIGRATIONS.len()
    );
    ensure!(syncing != "off", "{place} has synchronous_commit off, so a crash would lose moves. Turn it on");
    Ok((db, id))
}

/// It goes as one message, so it is one transaction that no stalled client can hold open.
fn migration_script() -> String {
    let step = |(done, migration)| {
        format!(
            "DO $step$ BEGIN IF (SELECT version FROM cardroom) = {done} THEN {migration}
             UPDATE cardroom SET version = version + 1; END IF; END $step$;"
        )
    };
    format!(
        "SELECT pg_advisory_xact_lock({MIGRATION_LOCK});
         CREATE TABLE IF NOT EXISTS cardroom (version integer NOT NULL, id uuid NOT NULL);
         INSERT INTO cardroom SELECT 0, gen_random_uuid() WHERE NOT EXISTS (SELECT FROM cardroom);
         {}",
        MIGRATIONS.iter().enumerate().map(step).collect::<String>()
    )
}
