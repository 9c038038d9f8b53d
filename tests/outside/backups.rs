//! Backups on a schedule and before an upgrade, and `cardroom restore`.

use std::fs;
use std::os::unix::fs::{MetadataExt, chown};
use std::path::{Path, PathBuf};

use rustix::process::Signal;

use crate::server::{Ran, Server, new_home, run, text};
use crate::waiting::wait_until;

const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/releases/0.1.0/cardroom.db");

fn files(folder: &Path, prefix: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().map(Result::unwrap);
    let mut found = Vec::from_iter(
        entries.filter(|it| it.file_name().to_str().unwrap().starts_with(prefix)).map(|it| it.path()),
    );
    found.sort();
    found
}

fn restore(copy: &Path, data: &Path) -> Ran {
    run(&["restore", text(copy), "--data", text(data)], "")
}

fn version(file: &Path) -> u8 {
    fs::read(file).unwrap()[63]
}

#[test]
fn the_newest_copies_are_kept_and_no_other_file_is_touched() {
    let server = Server::configured(new_home(), "[backups]\nfolder = '../copies'\nevery = '1s'\nkeep = 2");
    let folder = server.home.path().join("copies");
    fs::write(folder.join("cardroom-mine.db"), "mine").unwrap();
    assert!(server.admin("backup").out.contains("manual-"));
    wait_until("there is a copy", || !files(&folder, "cardroom-2").is_empty());
    let first = files(&folder, "cardroom-2").remove(0);
    wait_until("the first has gone", || !first.exists() && files(&folder, "cardroom-2").len() == 2);
    assert_eq!(["manual-", "cardroom-mine"].map(|prefix| files(&folder, prefix).len()), [1, 1]);
    assert!(server.admin("backups").out.contains("every 1s, and 2 are kept"));
}

#[test]
fn with_no_schedule_every_manual_copy_is_kept() {
    let server = Server::configured(new_home(), "[backups]\nkeep = 0");
    (0..3).for_each(|_| assert!(server.admin("backup").succeeded));
    assert_eq!(files(&server.data().join("backups"), "").len(), 3);
}

#[test]
fn a_backup_that_fails_is_reported_and_play_goes_on() {
    let server = Server::configured(new_home(), "");
    fs::write(server.data().join("backups"), "in the way").unwrap();
    assert!(server.admin("backup").err.contains("for backups"));
    fs::remove_file(server.data().join("backups")).unwrap();
    assert!(server.admin("backups").out.contains("The last one failed"));
    server.player("Ada").must("join MAIN");
}

#[test]
fn a_restore_keeps_what_it_replaces_with_its_latest_moves() {
    let mut server = Server::configured(new_home(), "");
    let [mut ada] = server.table("create casino");
    ada.play_rounds(1);
    assert!(server.admin("backup").succeeded);
    ada.play_rounds(2);
    let (data, copy) = (server.data(), files(&server.data().join("backups"), "manual-").remove(0));
    assert!(restore(&copy, &data).err.contains("in use"));

    let mut rounds_after = |copy: &dyn Fn() -> PathBuf| {
        server.end(Signal::KILL);
        assert!(restore(&copy(), &data).succeeded);
        server = server.successor();
        let mut ada = server.bring_back(&ada);
        assert!(ada.update["view"]["restored"].is_object(), "its seeds may be public");
        ada.must("stats")["record"]["rounds"].clone()
    };
    assert_eq!(rounds_after(&|| copy.clone()), 1);
    assert_eq!(rounds_after(&|| files(&data, "replaced-")[0].join("cardroom.db")), 3);
}

#[test]
fn a_restore_leaves_every_file_with_the_owner_of_the_folder() {
    let mut server = Server::start();
    server.end(Signal::TERM);
    let (data, copy) = (server.data(), server.home.path().join("copy.db"));
    fs::copy(data.join("cardroom.db"), &copy).unwrap();
    if rustix::process::geteuid().is_root() {
        chown(&data, Some(4321), Some(4321)).unwrap();
    }
    assert!(restore(&copy, &data).succeeded);
    let owner = |path: &Path| fs::metadata(path).unwrap().uid();
    for made in [data.join("cardroom.db"), data.join("cardroom.lock"), files(&data, "replaced-").remove(0)] {
        assert_eq!(owner(&made), owner(&data), "{made:?}");
    }
}

#[test]
fn a_bad_copy_is_named_and_changes_nothing() {
    let mut server = Server::start();
    server.end(Signal::TERM);
    let (data, copy) = (server.data(), server.home.path().join("copy.db"));
    let good = fs::read(data.join("cardroom.db")).unwrap();
    let with = |at: usize, bytes: &[u8]| [&good[..at], bytes, &good[at + bytes.len()..]].concat();
    for (bytes, cause) in [
        (Vec::new(), "empty"),
        (b"not a database at all".repeat(99), "no database"),
        (good[..good.len() / 2].into(), "damaged"),
        (with(good.len() - 4096, &[7; 64]), "damaged"),
        (with(63, &[99]), "newer"),
        (with(68, b"Else"), "not a cardroom"),
    ] {
        fs::write(&copy, bytes).unwrap();
        let ran = restore(&copy, &data);
        assert!(!ran.succeeded && ran.err.contains(cause), "{cause}: {ran:?}");
    }
    assert!(restore(&data.join("cardroom.db"), &data).err.contains("the store itself"));
    assert!(restore(&data.join("none.db"), &data).err.contains("cannot read"));
    assert!(
        fs::read(data.join("cardroom.db")).unwrap() == good
            && files(&data, "replaced").is_empty()
            && files(&data, ".").is_empty()
    );
}

#[test]
fn an_older_store_is_migrated_only_once_it_has_been_copied() {
    let home = new_home();
    let (data, backups) = (home.path().join("data"), home.path().join("data/backups"));
    assert!(restore(Path::new(RELEASED), &data).succeeded);
    fs::write(&backups, "in the way").unwrap();
    let ran = run(&["serve", "--listen", "127.0.0.1:0", "--data", text(&data)], "");
    assert!(
        ran.err.contains("until a copy can be taken") && version(&data.join("cardroom.db")) == 1,
        "{ran:?}"
    );

    fs::remove_file(&backups).unwrap();
    let mut server = Server::start_in(home, &[]);
    server.crash_and_restart();
    assert_eq!(Vec::from_iter(files(&backups, "before-upgrade-").iter().map(|copy| version(copy))), [1]);
}
