//! More than the server can take: too few files, and readers who have stopped.

#![cfg(target_os = "linux")]

use std::fs;
use std::net::TcpStream;

use rustix::process::{Resource, Rlimit, getrlimit, prlimit};

use crate::server::{Server, run, text};
use crate::waiting::wait_until;

fn open_files(server: &Server) -> u64 {
    fs::read_dir(format!("/proc/{}/fd", server.pid().as_raw_pid())).unwrap().count() as u64
}

#[test]
fn out_of_files_the_tables_play_on_and_newcomers_get_in_later() {
    let server = Server::start();
    let [mut ada] = server.table("create casino");
    let few = Rlimit { current: Some(open_files(&server) + 5), ..getrlimit(Resource::Nofile) };
    let before = prlimit(Some(server.pid()), Resource::Nofile, few).unwrap();
    assert_eq!(before.current, before.maximum, "it has raised its own soft limit");

    let crowd: Vec<_> = (0..20).map(|_| TcpStream::connect(&server.address).unwrap()).collect();
    wait_until("it has run out", || server.log().contains("cannot accept connections"));
    ada.play_rounds(3);
    ada.must("history");
    drop(crowd);
    server.player("Bob").must(&format!("join {}", ada.table()));
}

#[test]
fn watchers_who_stop_reading_hold_up_nobody_and_catch_up_in_a_few_frames() {
    let server = Server::start();
    // A crowd makes each update large, so that the kernel's buffers are soon full.
    let [mut ada] = server.table("create cows-and-bulls seats=100");
    (0..40).for_each(|_| drop(ada.must("add bot")));
    let mut watchers = ["Bob", "Cy"].map(|name| server.player(name));
    for watcher in &mut watchers {
        watcher.must(&format!("watch {}", ada.table()));
    }
    for _ in 0..100 {
        ada.must("lock");
        ada.must("unlock");
    }
    for watcher in &mut watchers {
        watcher.wait_for(|frame| frame["seq"] == ada.update["seq"]);
        assert!(watcher.frames.len() < 150, "{} of 200 were kept for them", watcher.frames.len());
        assert!(watcher.frames.iter().any(|frame| frame["skipped"] == true));
        assert!(watcher.frames[1..].is_sorted_by_key(|frame| frame["seq"].as_u64()));
    }
}

#[test]
fn a_piped_script_that_outruns_the_limit_loses_no_command() {
    let server =
        Server::configured(crate::server::new_home(), "limits.commands = { burst = 10, per_second = 50 }");
    let own = server.home.path().join("own");
    let ran = run(
        &["play", &server.address, "--data", text(&own)],
        "create casino\n".to_owned() + &"lock\nunlock\n".repeat(15),
    );
    assert_eq!((ran.out.matches("is locked").count(), ran.err.as_str()), (15, ""), "{ran:?}");
}
