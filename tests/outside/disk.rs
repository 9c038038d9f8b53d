//! The data folder: when it is full, taken, damaged or from the future, and copying it.

use std::fs;
use std::rc::Rc;

use rustix::process::Signal;

use crate::server::{Server, run, text};

const SIXTEEN: &str = "create casino stack=Ts,9c,6h,8d,4c";

/// A limit on file size fails writes as a full disk does, and needs no privileges.
#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_refuses_moves_fails_the_health_check_and_recovers() {
    use rustix::process::{Resource, Rlimit, getrlimit, prlimit};

    let mut server = Server::start();
    let [mut ada] = server.table(SIXTEEN);
    let dealt = ada.must("bet 25");
    let (unlimited, health) = (getrlimit(Resource::Fsize), ["health", "--listen", &server.address]);
    prlimit(Some(server.pid()), Resource::Fsize, Rlimit { current: Some(0), ..unlimited }).unwrap();
    assert_eq!(ada.ask("hit")["code"], "unavailable");
    assert_eq!(ada.must("look")["view"], dealt["view"]);
    assert_eq!(server.get("/healthz").0, 503);
    assert!(!run(&health, "").succeeded);

    prlimit(Some(server.pid()), Resource::Fsize, unlimited).unwrap();
    assert!(run(&health, "").succeeded);
    let hit = ada.must("hit");
    assert_eq!(hit["view"]["seats"][0]["hands"][0]["total"], 20);
    server.crash_and_restart();
    assert_eq!(server.bring_back(&ada).update["view"], hit["view"]);
}

#[test]
fn a_second_server_on_the_same_folder_is_refused() {
    let server = Server::start();
    let second = run(&["--listen", "127.0.0.1:0", "--data", text(&server.data())], "");
    assert!(!second.succeeded && second.err.contains("in use by another cardroom"), "{second:?}");
    server.player("Ada").must("join MAIN");
}

#[test]
fn a_database_that_is_damaged_foreign_or_newer_is_refused_untouched() {
    let mut server = Server::start();
    server.table::<1>("create casino")[0].play_rounds(20);
    server.end(Signal::TERM);
    let (data, file) = (server.data(), server.data().join("cardroom.db"));
    let sound = fs::read(&file).unwrap();
    let with = |at: usize, bytes: &[u8]| [&sound[..at], bytes, &sound[at + bytes.len()..]].concat();
    for (content, cause) in [
        (Vec::new(), "damaged"),
        (b"not a database".repeat(500), "damaged"),
        (sound[..sound.len() / 2].to_vec(), "damaged"),
        (with(8192, &[0xff; 8192]), "damaged"),
        // SQLite's header holds the user version at byte 60, and the application id at byte 68.
        (with(60, &99_u32.to_be_bytes()), "newer cardroom"),
        (with(68, b"Else"), "not a cardroom database"),
    ] {
        fs::write(&file, &content).unwrap();
        let ran = run(&["--listen", "127.0.0.1:0", "--data", text(&data)], "");
        assert!(!ran.succeeded && ran.err.contains(cause) && ran.err.contains("untouched"), "{ran:?}");
        assert!(fs::read(&file).unwrap() == content, "{cause}");
    }
}

#[test]
fn a_backup_of_a_live_store_plays_on_from_mid_hand() {
    let (server, elsewhere) = (Server::start(), Rc::new(tempfile::tempdir().unwrap()));
    let [mut ada] = server.table(SIXTEEN);
    let dealt = ada.must("bet 25");
    let (data, copy) = (server.data(), elsewhere.path().join("data/cardroom.db"));
    fs::create_dir(copy.parent().unwrap()).unwrap();
    let backup = ["backup", text(&copy), "--data", text(&data)];
    assert!(run(&backup, "").succeeded);
    ada.must("stand");
    assert!(run(&backup, "").err.contains("already exists"));

    let restored = Server::start_in(elsewhere, &[]);
    let mut ada = restored.bring_back(&ada);
    assert_eq!(ada.update["view"], dealt["view"]);
    ada.must("hit");
    assert_eq!(ada.must("stand")["you"]["bank"], 10_025);
}
