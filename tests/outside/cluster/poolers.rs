//! PostgreSQL behind PgBouncer.

use rustix::process::Signal;

use crate::server::{Server, run, text};
use crate::services::{PgBouncer, Postgres};
use crate::waiting::wait_until;

/// All that a session of cardroom's could leave to the next client. A migration loads PL/pgSQL, whose defaults
/// are then listed.
const SESSION: &str = "SELECT (SELECT count(*) FROM pg_prepared_statements),
    (SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'),
    (SELECT json_object_agg(name, setting ORDER BY name) FROM pg_settings WHERE name NOT LIKE 'plpgsql.%')";

fn stopped_on_sqlite() -> Server {
    let mut server = Server::start();
    server.table::<1>("create casino")[0].play_rounds(1);
    server.end(Signal::TERM);
    server
}

#[test]
fn session_mode_carries_a_migration_and_play_and_the_next_client_inherits_nothing() {
    let (postgres, old) = (Postgres::start(), stopped_on_sqlite());
    let pooler = PgBouncer::start(&postgres, "");
    let untouched = pooler.sql(SESSION);
    let migrated = run(&["migrate", "--data", text(&old.data()), "--database", &pooler.url()], "");
    assert!(migrated.succeeded, "{migrated:?}");
    let mut node = Server::start_with(&["--database", &pooler.url()]);
    node.table::<1>("create casino")[0].play_rounds(3);
    node.end(Signal::KILL);
    wait_until("its locks are released", || {
        postgres.sql("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'") == "0"
    });
    let used = format!("SELECT count(*) > 1 FROM pg_stat_activity WHERE client_addr IS NOT NULL; {SESSION}");
    assert_eq!(pooler.sql(&used), format!("t\n{untouched}"));
}

#[test]
fn a_pooler_that_shares_sessions_is_refused_by_name_and_left_as_it_was() {
    let (postgres, old) = (Postgres::start(), stopped_on_sqlite());
    for settings in [
        "pool_mode = transaction",
        "pool_mode = transaction\ndefault_pool_size = 1",
        "pool_mode = transaction\nserver_round_robin = 1\nmin_pool_size = 2",
        "pool_mode = statement",
    ] {
        let pooler = PgBouncer::start(&postgres, settings);
        let (untouched, url) = (pooler.sql(SESSION), pooler.url());
        for command in [&["serve", "--listen", "127.0.0.1:0"][..], &["migrate", "--data", text(&old.data())]]
        {
            let ran = run(&[command, &["--database", &url]].concat(), "");
            assert!(ran.err.contains("pooler in transaction mode") && !ran.succeeded, "{settings}: {ran:?}");
            assert!(ran.err.contains("session mode"));
            assert_eq!(pooler.sql(SESSION), untouched);
        }
    }
    assert_eq!(postgres.sql("SELECT count(*) FROM pg_tables WHERE schemaname = 'public'"), "0");
}

#[test]
fn a_pool_of_one_session_is_named_as_too_small() {
    let postgres = Postgres::start();
    let pooler = PgBouncer::start(&postgres, "default_pool_size = 1");
    let ran = run(&["--listen", "127.0.0.1:0", "--database", &(pooler.url() + "?connect_timeout=2")], "");
    assert!(ran.err.contains("raise its pool's size"), "{ran:?}");
}
