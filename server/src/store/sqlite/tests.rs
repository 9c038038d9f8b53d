//! What only a store on disk has to get right: reopening, trimming, and a database that will not be written.

#[cfg(unix)]
mod lost_files;
mod restores;

use futures_util::future::try_join_all;
use tempfile::{TempDir, tempdir};

use super::writer::TRIM_EVERY;
use super::*;
use crate::store::tests::{code, journal, snapshot, steps};
use crate::store::*;

fn beside(folder: &TempDir) -> rusqlite::Connection {
    files::connect(&folder.path().join("cardroom.db")).unwrap()
}

fn count(folder: &TempDir, table: &str) -> i64 {
    beside(folder).query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0)).unwrap()
}

#[tokio::test]
async fn the_log_is_trimmed_behind_snapshots_and_a_slow_table_loses_no_step() {
    let (folder, window) = (tempdir().unwrap(), 100);
    let store =
        SqliteStore::open_with(&BackupFolder::new(folder.path(), &Default::default()), window).unwrap();
    for table in ["SLOW", "BUSY"] {
        store.create_table(snapshot(table, 0)).await.unwrap();
    }
    for lap in 0..10 {
        store.commit(steps("SLOW", lap + 1..lap + 2)).await.unwrap();
        store.commit(steps("BUSY", lap * 500 + 1..lap * 500 + 501)).await.unwrap();
        store.commit(snapshot("BUSY", lap * 500 + 500)).await.unwrap();
        assert!(count(&folder, "log") <= window + TRIM_EVERY + 501);
    }
    store.commit(steps("SLOW", 11..13)).await.unwrap();
    assert_eq!(store.load(code("SLOW")).await, Ok(journal(0, 12)));
    store.close().await;

    let store =
        SqliteStore::open_with(&BackupFolder::new(folder.path(), &Default::default()), window).unwrap();
    assert_eq!(store.load(code("SLOW")).await, Ok(journal(0, 12)));
    assert_eq!(store.load(code("BUSY")).await, Ok(journal(5000, 5000)));
    store.commit(snapshot("SLOW", 12)).await.unwrap();
    store.close().await;
    assert_eq!((count(&folder, "log"), count(&folder, "parked")), (0, 0));
}

#[tokio::test]
async fn tables_that_outlast_the_log_are_parked_whole_and_each_step_is_read_once() {
    let (folder, window) = (tempdir().unwrap(), 5000);
    let store =
        SqliteStore::open_with(&BackupFolder::new(folder.path(), &Default::default()), window).unwrap();
    let tables: Vec<_> = (0..100).map(|number| format!("T{number}")).collect();
    try_join_all(tables.iter().map(|table| store.create_table(snapshot(table, 0)))).await.unwrap();
    for lap in 0..40 {
        try_join_all(tables.iter().map(|it| store.commit(steps(it, lap * 5 + 1..lap * 5 + 6))))
            .await
            .unwrap();
        assert!(count(&folder, "log") <= 3 * window, "the window is passed only while parking catches up");
    }
    store.close().await;
    assert!(count(&folder, "log JOIN parked USING (code, seq)") > 0);

    let store =
        SqliteStore::open_with(&BackupFolder::new(folder.path(), &Default::default()), window).unwrap();
    for table in &tables {
        assert_eq!(store.load(code(table)).await, Ok(journal(0, 200)));
    }
}

#[tokio::test]
async fn a_locked_database_refuses_writes_and_then_recovers() {
    let folder = tempdir().unwrap();
    let store = SqliteStore::open(folder.path()).unwrap();
    store.create_table(snapshot("AAAA", 0)).await.unwrap();
    let other = beside(&folder);
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    assert!(store.commit(steps("AAAA", 1..3)).await.is_err());
    assert!(store.check().await.is_err());
    assert_eq!(store.load(code("AAAA")).await, Ok(journal(0, 0)));

    other.execute_batch("ROLLBACK").unwrap();
    assert_eq!(store.check().await, Ok(()));
    store.commit(steps("AAAA", 1..2)).await.unwrap();
    assert_eq!(store.load(code("AAAA")).await, Ok(journal(0, 1)));
}

#[tokio::test]
async fn a_bad_commit_is_undone_whole_and_fails_no_other() {
    let folder = tempdir().unwrap();
    let store = SqliteStore::open(folder.path()).unwrap();
    for table in ["GOOD", "WRONG"] {
        store.create_table(snapshot(table, 0)).await.unwrap();
    }
    let round =
        cardroom_games::FinishedRound { round: 1, ended_at: Moment(0), record: String::new(), brief: None };
    for seq in 1..=20 {
        let twice = Commit { rounds: vec![round.clone(); 2], ..steps("WRONG", 1..2) };
        let (wrong, good) = tokio::join!(store.commit(twice), store.commit(steps("GOOD", seq..seq + 1)));
        assert!(matches!((wrong, good), (Err(StoreError::Failed(_)), Ok(()))));
    }
    assert_eq!(store.load(code("WRONG")).await, Ok(journal(0, 0)));
    assert_eq!(store.load(code("GOOD")).await, Ok(journal(0, 20)));
}

#[tokio::test]
async fn a_journal_with_a_gap_is_refused() {
    let folder = tempdir().unwrap();
    let store = SqliteStore::open(folder.path()).unwrap();
    store.create_table(snapshot("AAAA", 0)).await.unwrap();
    store.commit(steps("AAAA", 1..4)).await.unwrap();
    store.close().await;
    beside(&folder).execute_batch("DELETE FROM log WHERE seq = 2").unwrap();
    let refusal = SqliteStore::open(folder.path()).unwrap().load(code("AAAA")).await;
    assert_eq!(refusal, Err(StoreError::Failed("the journal of table AAAA is damaged".into())));
}
