//! The settings that the URLs of managed PostgreSQL carry.

use std::net::TcpListener;

use rustix::process::Signal;

use super::tls::Site;
use crate::server::{Server, new_home, run};
use crate::services::Postgres;
use crate::waiting::wait_until;

#[test]
fn sessions_have_the_name_that_was_given_and_all_share_their_nodes_lock() {
    let postgres = Postgres::start();
    let named =
        [("?application_name=card%20night", "other", "card night"), ("", "club", "club"), ("", "", "")];
    for (settings, variable, name) in named {
        let flags = ["--database", &(postgres.url() + settings)];
        let mut node = Server::start_as(new_home(), &flags, &[("PGAPPNAME", variable)]);
        node.table::<1>("create casino")[0].play_rounds(1);
        let id = node.kept_in.rsplit(' ').next().unwrap();
        let name = if name.is_empty() { format!("cardroom {id}") } else { name.into() };
        let sessions = format!(
            "SELECT DISTINCT application_name, pid IN (
                SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND mode = 'ShareLock'
                    AND classid::bigint << 32 | objid::bigint = {id}
            ) FROM pg_stat_activity WHERE client_addr IS NOT NULL"
        );
        wait_until("each has the name and the lock", || postgres.sql(&sessions) == format!("{name}|t"));
        let is_free = format!("SELECT pg_try_advisory_xact_lock({id})");
        node.end(Signal::TERM);
        wait_until("the lock is free", || postgres.sql(&is_free) == "t");
    }
}

#[test]
fn a_bad_value_is_refused_by_the_name_of_its_setting_or_variable_and_is_not_quoted() {
    let site = Site(Postgres::start());
    for (setting, variable) in [
        ("channel_binding", "PGCHANNELBINDING"),
        ("connect_timeout", "PGCONNECT_TIMEOUT"),
        ("target_session_attrs", "PGTARGETSESSIONATTRS"),
        ("hostaddr", "PGHOSTADDR"),
    ] {
        for (settings, variables, cause) in
            [(&*format!("{setting}=sesame"), "", setting), ("", &*format!("{variable}=sesame"), variable)]
        {
            assert!(!site.psql_connects(settings, variables));
            let refusal = site.refusal(settings, variables).unwrap();
            assert!(refusal.contains(cause) && !refusal.contains("sesame"), "{refusal}");
        }
    }
    site.both_refuse("application_name=a%00b", "", "application_name");
    site.both_refuse("host=localhost,localhost&port=1,2,3", "", "one value for each host");
    for password in ["1,sesame/x", "1?sesame", "a@sesame/x", "a@sesame#x"] {
        let url = format!("postgres://localhost:{password}@127.0.0.1:{}/postgres", site.0.port);
        let refusal = run(&["--listen", "127.0.0.1:0", "--database", &url], "").err;
        assert!(refusal.contains("percent-encoded") && !refusal.contains("sesame"), "{refusal}");
    }
}

#[test]
fn the_target_must_be_a_server_that_takes_writes() {
    let site = Site(Postgres::start());
    for target in ["any", "read-write", "primary", "prefer-standby"] {
        site.both_connect(&format!("target_session_attrs={target}"), "PGTARGETSESSIONATTRS=standby");
    }
    site.both_refuse("target_session_attrs=read-only", "", "needs a writable");
    site.both_refuse("", "PGTARGETSESSIONATTRS=standby", "needs a writable");
    site.0.sql("ALTER DATABASE postgres SET default_transaction_read_only = on");
    site.both_refuse("target_session_attrs=read-write", "", "needs a writable");
    site.refuses("", "", "needs a writable");
}

#[test]
fn connect_timeout_ends_the_wait_for_each_host() {
    let (site, silent) = (Site(Postgres::start()), TcpListener::bind("127.0.0.1:0").unwrap());
    let silent = silent.local_addr().unwrap().port();
    site.refuses(&format!("port={silent}"), "PGCONNECT_TIMEOUT=1", "within 2s (connect_timeout)");
    let hosts = format!("host=127.0.0.1,127.0.0.1&port={silent},{}", site.0.port);
    assert_eq!(site.refusal(&format!("{hosts}&connect_timeout=2"), ""), None);
    site.both_connect("connect_timeout=0", "");
    site.both_connect("connect_timeout=-1", "");
}

#[test]
fn of_several_hosts_the_writable_one_is_used_and_followed_when_that_changes() {
    let (mut primary, mut standby) = (Postgres::start(), Postgres::start());
    standby.follow(&primary);
    let hosts = format!("127.0.0.1:{},127.0.0.1:{}", standby.port, primary.port);
    let url = format!("postgres://cards@{hosts}/postgres?target_session_attrs=read-write");
    let node = Server::start_with(&["--no-rate-limits", "--database", &url]);
    let [mut ada] = node.table("create casino");
    ada.play_rounds(1);
    wait_until("the standby has the round", || standby.sql("SELECT count(*) FROM rounds") == "1");

    primary.halt();
    standby.sql("SELECT pg_promote()");
    wait_until("a bet is taken", || ada.ask("bet 25")["type"] != "error");
}
