//! What only a shared store must promise: one writer for each table, whatever becomes of the others.

mod restores;

use sqlx::{Connection, PgConnection};

use super::*;
use crate::store::tests::{code, journal, snapshot, steps, stored};
use crate::store::*;
use crate::test_services::Postgres;
use crate::waiting::wait_until;

async fn node(postgres: &Postgres, id: i64) -> PostgresStore {
    PostgresStore::open(&postgres.url(), NodeId(id), true).await.unwrap()
}

/// As if it were frozen until its lease ran out.
fn freeze(postgres: &Postgres, store: &PostgresStore) {
    store.renewing.abort();
    postgres.sql(&format!("UPDATE nodes SET until = now() WHERE id = {}", store.node));
}

#[tokio::test]
async fn a_commit_whose_outcome_is_unknown_is_settled_by_the_next_load() {
    let postgres = Postgres::start();
    let store = node(&postgres, 1).await;
    store.create_table(snapshot("AAAA", 0)).await.unwrap();
    let mut blocker = PgConnection::connect(&postgres.url()).await.unwrap();
    sqlx::raw_sql("BEGIN; SELECT FROM owners FOR UPDATE").execute(&mut blocker).await.unwrap();
    assert!(matches!(store.commit(steps("AAAA", 1..2)).await, Err(StoreError::Unknown(_))));
    blocker.close().await.unwrap();

    let settled = stored(&store, "AAAA").await;
    let running = "SELECT count(*) FROM pg_stat_activity WHERE query LIKE 'WITH held%' AND state = 'active'";
    wait_until("it has ended", || postgres.sql(running) == "0");
    assert_eq!(stored(&store, "AAAA").await, settled);
}

#[tokio::test]
async fn a_node_that_stalls_with_a_lock_is_cut_off() {
    let postgres = Postgres::start();
    let old = node(&postgres, 1).await;
    old.create_table(snapshot("AAAA", 0)).await.unwrap();
    let new = node(&postgres, 2).await;
    let stalling =
        async |db: &mut PgConnection| sqlx::raw_sql("BEGIN; SELECT FROM owners FOR SHARE").execute(db).await;
    old.pool.run(stalling).await.unwrap();
    freeze(&postgres, &old);
    new.lease.membership.subscribe().wait_for(|membership| membership.others.is_empty()).await.unwrap();
    assert_eq!(stored(&new, "AAAA").await, journal(0, 0));
}

#[tokio::test]
async fn one_tables_bad_row_does_not_fail_the_others() {
    let postgres = Postgres::start();
    let store = node(&postgres, 1).await;
    for table in ["AAAA", "BBBB"] {
        store.create_table(snapshot(table, 0)).await.unwrap();
    }
    store.commit(steps("AAAA", 1..2)).await.unwrap();
    let outcomes = tokio::join!(store.commit(steps("AAAA", 1..2)), store.commit(steps("BBBB", 1..2)));
    assert!(matches!(outcomes, (Err(StoreError::Failed(_)), Ok(()))), "{outcomes:?}");
}

#[tokio::test]
async fn a_database_is_refused_if_it_is_newer_or_taken_by_a_node_without_nats() {
    let postgres = Postgres::start();
    let open = async |id| PostgresStore::open(&postgres.url(), NodeId(id), false).await;
    let first = open(1).await.unwrap();
    assert!(open(2).await.err().unwrap().to_string().contains("--nats"));
    first.close().await;
    open(3).await.unwrap().close().await;
    postgres.sql("UPDATE cardroom SET version = 99");
    assert!(open(4).await.err().unwrap().to_string().contains("newer cardroom"));
}

#[tokio::test]
async fn of_nodes_that_ask_at_once_one_without_nats_never_shares_the_lease() {
    let postgres = Postgres::start();
    postgres.sql("ALTER DATABASE postgres SET default_transaction_isolation = 'repeatable read'");
    let mut stores = Vec::new();
    for (id, is_clustered) in [(1, false), (2, false), (3, true)] {
        let store = PostgresStore::open(&postgres.url(), NodeId(id), is_clustered).await.unwrap();
        store.close().await;
        stores.push(store);
    }
    for _ in 0..50 {
        let asking = stores.iter().map(|store| store.lease.renew(false));
        let granted = futures_util::future::try_join_all(asking).await.unwrap();
        assert_eq!(granted.iter().filter(|it| it.is_ok()).count(), 1);
        futures_util::future::join_all(stores.iter().map(|store| store.lease.resign())).await;
    }
}

#[tokio::test]
async fn a_database_that_is_not_utf8_is_refused_untouched() {
    let postgres = Postgres::start();
    for encoding in ["LATIN1", "SQL_ASCII"] {
        postgres.run(&format!("createdb --encoding={encoding} --template=template0 {encoding}"));
        let url = format!("{}?dbname={encoding}", postgres.url());
        let refusal = PostgresStore::open(&url, NodeId(1), false).await.err().unwrap().to_string();
        assert!(refusal.contains(encoding) && refusal.contains("UTF-8"), "{refusal}");
        let tables = sqlx::query("SELECT FROM pg_tables WHERE schemaname = 'public'");
        assert!(tables.fetch_all(&mut PgConnection::connect(&url).await.unwrap()).await.unwrap().is_empty());
    }
}

#[tokio::test]
async fn a_role_that_only_owns_its_database_is_enough() {
    let postgres = Postgres::start();
    postgres.run("createuser plain");
    postgres.run("createdb --owner=plain own");
    let url = format!("{}?dbname=own&user=plain", postgres.url());
    let store = PostgresStore::open(&url, NodeId(1), false).await.unwrap();
    store.create_table(snapshot("AAAA", 0)).await.unwrap();
    assert_eq!(stored(&store, "AAAA").await, journal(0, 0));
}

#[tokio::test]
async fn a_node_does_not_join_nodes_that_it_would_break() {
    let postgres = Postgres::start();
    let refusal =
        async || PostgresStore::open(&postgres.url(), NodeId(2), true).await.err().unwrap().to_string();
    postgres.sql("CREATE TABLE cardroom AS SELECT 1 AS version, gen_random_uuid() AS id");
    let mut db = PgConnection::connect(&postgres.url()).await.unwrap();
    sqlx::raw_sql(include_str!("migrations/1.sql")).execute(&mut db).await.unwrap();
    postgres.sql("INSERT INTO nodes VALUES (1, now() + interval '1 hour', true)");
    assert!(refusal().await.contains("an older cardroom is running"));
    assert_eq!(postgres.sql("SELECT version FROM cardroom"), "1");

    // One that has just died is waited for.
    postgres.sql("UPDATE nodes SET until = now() + interval '1 s'");
    node(&postgres, 3).await.close().await;
    postgres.sql("UPDATE nodes SET until = now() + interval '1 hour', protocol = 99");
    assert!(refusal().await.contains("node 1 is a version of cardroom that this one cannot run beside"));
}

#[tokio::test]
async fn the_lobby_leaves_out_a_newer_nodes_game_and_keeps_its_page_full() {
    let postgres = Postgres::start();
    let store = node(&postgres, 1).await;
    for (table, game) in [("AAAA", "blackjack"), ("BBBB", "whist"), ("CCCC", "duel")] {
        store.create_table(snapshot(table, 0)).await.unwrap();
        postgres.sql(&format!(
            "INSERT INTO listings (code, game, preset, standing, seats, players, present, locked, until)
             VALUES ('{table}', '{game}', '{game}', false, 2, 1, 1, false, 9)"
        ));
    }
    let page =
        store.listings(ListingQuery { after: None, preset: None, now: cardroom_games::Moment(0), limit: 2 });
    assert_eq!(Vec::from_iter(page.await.unwrap().iter().map(|it| it.table)), [code("AAAA"), code("CCCC")]);
}
