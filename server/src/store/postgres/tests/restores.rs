//! Which starts count as a restore.

use std::fs;

use super::*;

const RELEASED: &str = include_str!("../../../../../tests/releases/0.1.0/postgres.sql");

/// Starts a node on this database, and stops it.
async fn restore_in(postgres: &Postgres, database: &str) -> Option<u64> {
    let url = format!("{}?dbname={database}", postgres.url());
    let store = PostgresStore::open(&url, NodeId(1), true).await.unwrap();
    store.create_table(snapshot("AAAA", 0)).await.unwrap();
    let restore = store.load(code("AAAA")).await.unwrap().unwrap().restore;
    store.close().await;
    drop(store);
    // Its tasks close its connections, and a database that has any cannot be cloned.
    while postgres.sql("SELECT count(*) FROM pg_stat_activity WHERE client_addr IS NOT NULL") != "0" {
        tokio::task::yield_now().await;
    }
    restore
}

#[tokio::test]
async fn a_restart_a_crash_and_a_vacuum_are_no_restore() {
    let mut postgres = Postgres::start();
    assert_eq!(restore_in(&postgres, "postgres").await, None);
    postgres.run("vacuumdb --freeze");
    postgres.run("vacuumdb --full --freeze");
    postgres.halt();
    postgres.resume(&[]);
    assert_eq!(restore_in(&postgres, "postgres").await, None);
}

#[tokio::test]
async fn each_restore_of_a_dump_has_an_id_of_its_own_which_lasts() {
    let (postgres, elsewhere) = (Postgres::start(), Postgres::start());
    restore_in(&postgres, "postgres").await;
    postgres.run("pg_dump --format=custom --file=dump");
    elsewhere.sql(&postgres.dump());
    postgres.run("createdb --template=postgres cloned");
    let mut ids = vec![restore_in(&elsewhere, "postgres").await, restore_in(&postgres, "cloned").await];
    for flags in ["--clean", "--clean --single-transaction"] {
        postgres.run(&format!("pg_restore {flags} --dbname=postgres dump"));
        ids.push(restore_in(&postgres, "postgres").await);
        assert_eq!(ids.last(), Some(&restore_in(&postgres, "postgres").await));
    }
    assert_eq!(ids.iter().flatten().collect::<std::collections::BTreeSet<_>>().len(), 4, "{ids:?}");
}

#[tokio::test]
async fn nodes_that_start_together_on_a_copy_agree_on_its_id() {
    let postgres = Postgres::start();
    restore_in(&postgres, "postgres").await;
    postgres.run("pg_dump --format=custom --file=dump");
    postgres.run("pg_restore --clean --dbname=postgres dump");
    let starting = (0..4).map(async |id| {
        let (store, table) = (node(&postgres, id).await, format!("T{id}"));
        store.create_table(snapshot(&table, 0)).await.unwrap();
        stored(&store, &table).await.unwrap().restore.unwrap()
    });
    let ids = futures_util::future::join_all(starting).await;
    assert_eq!(ids, [ids[0]; 4]);
}

#[tokio::test]
async fn a_claim_from_before_a_restore_stores_nothing_after_it() {
    let (postgres, table) = (Postgres::start(), code("AAAA"));
    let store = node(&postgres, 1).await;
    store.create_table(snapshot("AAAA", 0)).await.unwrap();
    postgres.run("pg_dump --format=custom --file=dump");
    store.commit(steps("AAAA", 1..3)).await.unwrap();
    postgres.run("pg_restore --clean --single-transaction --dbname=postgres dump");
    assert_eq!(store.commit(steps("AAAA", 3..4)).await, Err(StoreError::Fenced));

    store.lease.renew(false).await.unwrap().unwrap();
    let journal = store.load(table).await.unwrap().unwrap();
    assert!(journal.steps.is_empty() && journal.restore.is_some());
    store.commit(Commit { epoch: journal.epoch, ..steps("AAAA", 1..2) }).await.unwrap();
}

#[tokio::test]
async fn a_promoted_replica_is_a_restore() {
    let mut postgres = Postgres::start();
    restore_in(&postgres, "postgres").await;
    postgres.halt();
    let signal = postgres.folder.path().join("data/standby.signal");
    fs::write(&signal, "").unwrap();
    postgres.give(&signal);
    postgres.resume(&[]);
    postgres.sql("SELECT pg_promote()");
    assert!(restore_in(&postgres, "postgres").await.is_some());
}

#[tokio::test]
async fn a_released_database_is_a_restore_only_if_it_has_not_been_served_since_its_dump_was_loaded() {
    const CLAIM: &str = "UPDATE owners SET epoch = epoch + 1 WHERE code = 'MAIN'";
    let postgres = Postgres::start();
    postgres.sql(RELEASED);
    postgres.sql(CLAIM);
    postgres.run("pg_dump --format=custom --file=dump");
    postgres.run("createdb copy");
    postgres.run("pg_restore --dbname=copy dump");
    assert_eq!(restore_in(&postgres, "postgres").await, None);
    assert!(restore_in(&postgres, "copy").await.is_some());
}
