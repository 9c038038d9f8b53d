//! Asks what is at the other end of a connection, and leaves nothing there: no setting, lock or prepared statement.

use anyhow::{Result, ensure};
use sqlx::{PgConnection, Row};

use super::without_sources;

pub(super) async fn require_writable(db: &mut PgConnection) -> Result<()> {
    ensure!(
        ask(db, "SHOW transaction_read_only").await? == "off",
        "it is a standby or is set to be read-only, and cardroom needs a writable server"
    );
    Ok(())
}

/// A pooler that lends the server's process for one transaction at a time either lends the latest again, so that two
/// connections share one, or takes them in turn, so that one connection sees two.
pub(super) async fn require_sessions(first: &mut PgConnection, second: &mut PgConnection) -> Result<()> {
    const PROCESS: &str = "SELECT pg_backend_pid()::text";
    let (a1, a2) = (ask(first, PROCESS).await?, ask(first, PROCESS).await?);
    let (b1, b2) = (ask(second, PROCESS).await?, ask(second, PROCESS).await?);
    let a3 = ask(first, PROCESS).await?;
    ensure!(
        a1 == a2 && a1 == a3 && b1 == b2 && a1 != b1,
        "it is a pooler in transaction mode (or statement mode), and cardroom needs whole sessions. Give the database's direct address, or a pooler in session mode (PgBouncer: pool_mode = session)"
    );
    Ok(())
}

async fn ask(db: &mut PgConnection, sql: &'static str) -> Result<String> {
    sqlx::raw_sql(sql).fetch_one(db).await.and_then(|row| row.try_get(0)).map_err(without_sources)
}
