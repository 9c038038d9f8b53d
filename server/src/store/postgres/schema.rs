//! Checking that a PostgreSQL database is fit for use, and bringing its tables up to date.

use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use sqlx::{AssertSqlSafe, PgConnection};
use tokio::time::{Instant, sleep};
use uuid::Uuid;

use super::connection::Connector;
use super::restore_detection::detect_restore;
use crate::store::LEASE;

/// A database's version is how many of these it has had. A released one is never edited.
const MIGRATIONS: &[&str] = &[
    include_str!("migrations/1.sql"),
    include_str!("migrations/2.sql"),
    include_str!("migrations/3.sql"),
    include_str!("migrations/4.sql"),
    include_str!("migrations/5.sql"),
    include_str!("migrations/6.sql"),
    include_str!("migrations/7.sql"),
];
/// A node of an earlier format would be broken by a later migration, so none is made while it runs.
const OLDEST_TO_RUN_BESIDE: usize = 5;
/// PostgreSQL's `object_in_use`.
const IN_USE: &str = "55006";
/// "Card". It keeps two nodes that start together from both migrating.
const MIGRATION_LOCK: i64 = 0x4361_7264;

/// A connection to a database that is up to date, and the id that its nodes share.
pub(super) async fn prepare(connector: &Connector) -> Result<(PgConnection, Uuid)> {
    let mut db = connector.start().await?;
    let place = connector.place();
    let encoding: String = sqlx::query_scalar("SHOW server_encoding").fetch_one(&mut db).await?;
    ensure!(
        encoding == "UTF8",
        "the database in {place} has the encoding {encoding}, and names need UTF-8. Make one with: createdb --encoding=UTF8 --locale=C --template=template0 NAME"
    );
    migrate(&mut db).await.map_err(|why| anyhow!("cannot prepare {place}: {why}"))?;
    let sql = "SELECT version, id, current_setting('synchronous_commit') FROM cardroom";
    let (version, id, syncing): (i32, Uuid, String) = sqlx::query_as(sql).fetch_one(&mut db).await?;
    ensure!(
        version as usize <= MIGRATIONS.len(),
        "{place} was written by a newer cardroom (format {version}; this one reads up to {}). Upgrade cardroom",
        MIGRATIONS.len()
    );
    ensure!(syncing != "off", "{place} has synchronous_commit off, so a crash would lose moves. Turn it on");
    detect_restore(&mut db).await.map_err(|why| anyhow!("cannot prepare {place}: {why}"))?;
    Ok((db, id))
}

/// It waits out the lease of an older node that has just died.
async fn migrate(db: &mut PgConnection) -> Result<()> {
    let give_up_at = Instant::now() + LEASE + Duration::from_secs(1);
    while let Err(error) = sqlx::raw_sql(AssertSqlSafe(migration_script())).execute(&mut *db).await {
        let code = error.as_database_error().and_then(|error| error.code());
        ensure!(code.is_some_and(|code| code == IN_USE), "{error}");
        ensure!(
            Instant::now() < give_up_at,
            "an older cardroom is running on it, and this version would break that one. Stop every node, then start them all on this version"
        );
        sleep(Duration::from_millis(200)).await;
    }
    Ok(())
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
         DO $check$ BEGIN IF (SELECT version FROM cardroom) BETWEEN 1 AND {OLDEST_TO_RUN_BESIDE} - 1 THEN
             IF EXISTS (SELECT FROM nodes WHERE until > now()) THEN RAISE SQLSTATE '{IN_USE}'; END IF;
         END IF; END $check$;
         {}",
        MIGRATIONS.iter().enumerate().map(step).collect::<String>()
    )
}
