//! Tells the live database from a copy that was put in its place, whose seeds may be public by now.
//!
//! A dump is loaded by a transaction other than the one that its `origin` row names. A base backup that is recovered to
//! a point in time, or a replica that is promoted, is on a new timeline. A restart, a crash or a vacuum changes neither.

use sqlx::{AssertSqlSafe, PgConnection, Row};

/// A WAL file's name begins with its timeline. If two nodes race, the second waits and then finds nothing to change.
const DETECT: &str = "WITH here AS (
        SELECT concat_ws(' ', system_identifier, left(pg_walfile_name(pg_current_wal_lsn()), 8), oid) AS place
        FROM pg_control_system(), pg_database WHERE datname = current_database()
    )
    UPDATE origin SET place = here.place, written_by = pg_current_xact_id()::xid,
        restore = CASE WHEN origin.place IS NULL THEN restore ELSE 1 + (random() * 2 ^ 52)::bigint END,
        first_epoch = CASE WHEN origin.place IS NULL THEN first_epoch
            ELSE greatest(first_epoch + (1::bigint << 32), (extract(epoch FROM now()) * 1e6)::bigint) END
    FROM here WHERE origin.place IS DISTINCT FROM here.place OR written_by IS DISTINCT FROM origin.xmin
    RETURNING first_epoch > 0 AS is_copy";

/// If the database is a copy, gives it a new restore id and ends every claim that was made on the original.
pub(super) async fn detect_restore(db: &mut PgConnection) -> sqlx::Result<()> {
    detect_restore_after("", db).await
}

/// Both go as one message. It is not prepared, which would cost each new connection another round trip.
pub(super) async fn detect_restore_after(script: &str, db: &mut PgConnection) -> sqlx::Result<()> {
    let rows = sqlx::raw_sql(AssertSqlSafe(format!("{script}{DETECT}"))).fetch_all(db).await?;
    if rows.iter().any(|row| matches!(row.try_get("is_copy"), Ok(true))) {
        tracing::warn!(
            "this database is a restored copy, so every table voids its round and commits to new seeds"
        );
    }
    Ok(())
}

/// For a store that is moved here: its tables may not all have been loaded since its latest restore.
pub(super) async fn inherit_restore(db: &mut PgConnection, restore: Option<u64>) -> sqlx::Result<()> {
    let query = sqlx::query("UPDATE origin SET restore = $1, written_by = pg_current_xact_id()::xid");
    query.bind(restore.map(|id| id as i64)).execute(db).await.map(drop)
}
