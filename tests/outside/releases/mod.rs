//! What was released keeps working. Each folder of `tests/releases` was made by that version, and is never edited.

mod clubs;
mod interface;
mod pinning;
mod quick_join;
mod ranking;
mod schema;
mod transcript;
mod your_tables;

use std::fs;
use std::path::{Path, PathBuf};

use cardroom_protocol::{Request, You, words};
use serde_json::Value;

use crate::server::{Server, new_home, run};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/releases");

fn entries(folder: &Path) -> Vec<PathBuf> {
    let found: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!found.is_empty(), "{} is empty", folder.display());
    found
}

fn releases() -> Vec<PathBuf> {
    entries(Path::new(FOLDER))
}

fn read(file: impl AsRef<Path>) -> String {
    fs::read_to_string(file).unwrap()
}

/// Every round in play ends with the cards and banks that it did then, and is proved.
fn play_on(release: &Path, server: &Server) {
    for table in transcript::replay(&read(release.join("play-on.jsonl")), server) {
        let ran = run(&["verify"], server.get(&format!("/t/{table}/proofs.jsonl")).1);
        assert!(ran.succeeded, "{table}: {ran:?}");
    }
    clubs::play_on(release, server);
}

#[test]
fn a_released_store_opens_and_plays_on() {
    for release in releases() {
        let home = new_home();
        fs::create_dir(home.path().join("data")).unwrap();
        fs::copy(release.join("cardroom.db"), home.path().join("data/cardroom.db")).unwrap();
        let server = Server::configured(home, &read(release.join("cardroom.toml")));
        assert!(server.admin("bans").out.contains("192.0.2.0/24"));
        play_on(&release, &server);
    }
}

#[cfg(feature = "service-tests")]
#[test]
fn a_released_postgres_database_opens_and_plays_on() {
    for release in releases() {
        let postgres = crate::services::Postgres::start();
        postgres.sql(&read(release.join("postgres.sql")));
        play_on(&release, &Server::start_with(&["--database", &postgres.url()]));
    }
}

#[test]
fn a_released_transcript_gets_the_same_answers() {
    for file in releases().iter().flat_map(|release| entries(&release.join("transcripts"))) {
        transcript::replay(&read(file), &Server::start());
    }
}

#[test]
fn nothing_in_a_released_schema_is_removed_or_retyped() {
    for release in releases() {
        let released = read(release.join("schema.json")).parse().unwrap();
        assert_eq!(schema::breaks(&released, &cardroom_protocol::schema()), [""; 0]);
    }
}

#[test]
fn every_released_subcommand_flag_variable_route_and_metric_is_still_there() {
    let present = interface::list();
    for release in releases() {
        let released = read(release.join("interface.txt"));
        let missing: Vec<_> = released.lines().filter(|&line| !present.contains(line)).collect();
        assert_eq!(missing, [""; 0]);
    }
}

fn meaning(typed: &str) -> Option<Value> {
    Some(serde_json::json!(Request::from(words::parse(typed, &You::default()).ok()?)))
}

#[test]
fn released_words_mean_what_they_did() {
    for release in releases() {
        for line in read(release.join("words.jsonl")).lines() {
            let (typed, meant): (String, Value) = serde_json::from_str(line).unwrap();
            assert!(meaning(&typed).is_some_and(|means| transcript::keeps("", &meant, &means)), "{line}");
        }
    }
}
