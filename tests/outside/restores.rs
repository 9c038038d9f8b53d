//! A store that is put back to a backup deals nothing from a seed that may be public.

use std::collections::BTreeSet;
use std::fs;

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::client::{Client, list};
use crate::disk::serving_a_copy;
use crate::server::{Server, run, text};

/// A player at the moment of the backup.
struct Seated {
    client: Client,
    /// Their bank before any stake.
    bank: Value,
    is_in_round: bool,
    shown: Value,
    /// Every commit that the table has shown, on any server.
    commits: BTreeSet<String>,
}

/// A round in play in every game, and a table that is between rounds.
fn seat_everyone(server: &Server) -> Vec<Seated> {
    let tables = [
        ("casino", 1, Some("bet 25")),
        ("duel", 2, Some("bet 100")),
        ("video-poker", 1, Some("deal 5")),
        ("cows-and-bulls seats=1", 1, Some("guess 1234")),
        ("casino", 1, None),
    ];
    let seat = |(preset, seats, opening): (&str, usize, Option<&str>)| loop {
        let mut players = server.crowd(seats, &format!("create {preset} turn_seconds=none"));
        let bank = players[0].must("look")["you"]["bank"].clone();
        // A stacked table has no commit, so luck may end the round at once.
        let opened = players[0].must(opening.unwrap_or("look"));
        if list(&opened["events"]).iter().any(|event| event["type"] == "proof") {
            continue;
        }
        let mut client = players.remove(0);
        let shown = client.must("look")["view"].clone();
        let commits = [shown["commit"].as_str().unwrap().into()].into();
        break Seated { client, bank, is_in_round: opening.is_some(), shown, commits };
    };
    tables.map(seat).into()
}

fn assert_voided(server: &Server, everyone: &mut [Seated]) {
    for seated in everyone {
        let back = server.bring_back(&seated.client).update;
        let (you, view) = (&back["you"], &back["view"]);
        assert!(seated.commits.insert(view["commit"].as_str().unwrap().into()), "{back}");
        assert_eq!((&you["bank"], &view["restored"]["from_round"]), (&seated.bank, &json!(1)), "{back}");
        assert_eq!(you["voided"]["round"] == 1, seated.is_in_round, "{back}");
        seated.shown = view.clone();
    }
}

fn assert_undisturbed(server: &Server, everyone: &[Seated]) {
    for seated in everyone {
        let view = &server.bring_back(&seated.client).update["view"];
        for field in ["commit", "phase", "round", "restored"] {
            assert_eq!(view[field], seated.shown[field], "{field} in {view}");
        }
    }
}

/// At the table that was between rounds.
fn assert_next_round_is_proved_against_the_new_commit(server: &Server, everyone: &[Seated]) {
    let seated = everyone.last().unwrap();
    let mut client = server.bring_back(&seated.client);
    client.play_rounds(2);
    let history = client.must("history");
    assert_eq!(list(&history["rounds"])[1]["proof"]["commit"], seated.shown["commit"]);
    let proofs = server.get(&format!("/t/{}/proofs.jsonl", client.table())).1;
    assert_eq!(run(&["verify"], proofs).out, "2 proofs checked, and none failed.\n");
}

pub(crate) fn backup_of(server: &Server) -> Vec<u8> {
    let copy = server.home.path().join("copy.db");
    assert!(run(&["backup", text(&copy), "--data", text(&server.data())], "").succeeded);
    fs::read(copy).unwrap()
}

#[test]
fn each_restore_of_a_backup_voids_once_and_a_crash_voids_nothing() {
    let mut live = Server::start();
    let mut everyone = seat_everyone(&live);
    let backup = backup_of(&live);
    live.crash_and_restart();
    assert_undisturbed(&live, &everyone);

    for _ in 0..2 {
        let mut restored = serving_a_copy(&backup);
        assert_voided(&restored, &mut everyone);
        restored.crash_and_restart();
        assert_undisturbed(&restored, &everyone);
        assert_next_round_is_proved_against_the_new_commit(&restored, &everyone);
    }
}

#[test]
fn a_table_that_is_first_entered_several_starts_after_the_restore_is_voided_too() {
    let live = Server::start();
    let mut everyone = seat_everyone(&live);
    let mut restored = serving_a_copy(&backup_of(&live));
    restored.end(Signal::TERM);
    assert_voided(&restored.successor(), &mut everyone);
}

#[cfg(feature = "service-tests")]
mod on_postgres {
    use super::*;
    use crate::services::Postgres;

    fn node(postgres: &Postgres) -> Server {
        Server::start_with(&["--no-rate-limits", "--database", &postgres.url()])
    }

    #[test]
    fn each_restore_of_a_dump_voids_once_and_a_restart_voids_nothing() {
        let postgres = Postgres::start();
        let mut live = node(&postgres);
        let mut everyone = seat_everyone(&live);
        live.end(Signal::TERM);
        postgres.run("pg_dump --format=custom --file=dump");
        let mut live = node(&postgres);
        assert_undisturbed(&live, &everyone);

        for _ in 0..2 {
            live.end(Signal::TERM);
            postgres.run("pg_restore --clean --dbname=postgres dump");
            live = node(&postgres);
            assert_voided(&live, &mut everyone);
            live.end(Signal::TERM);
            live = node(&postgres);
            assert_undisturbed(&live, &everyone);
            assert_next_round_is_proved_against_the_new_commit(&live, &everyone);
        }
    }

    #[test]
    fn migrating_voids_a_backup_and_not_the_live_store() {
        let migrated = |server: &mut Server| {
            let postgres = Postgres::start();
            server.end(Signal::KILL);
            let ran = run(&["migrate", "--data", text(&server.data()), "--database", &postgres.url()], "");
            assert!(ran.succeeded, "{ran:?}");
            (node(&postgres), postgres)
        };
        let mut live = Server::start();
        let mut everyone = seat_everyone(&live);
        let mut restored = serving_a_copy(&backup_of(&live));
        assert_undisturbed(&migrated(&mut live).0, &everyone);
        assert_voided(&migrated(&mut restored).0, &mut everyone);
    }
}
