//! Exporting a player, and forgetting one.

use std::fs;

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::client::{Client, column, list};
use crate::server::{SECRET, Server, run};
use crate::tournaments::party::{Party, game, join_club, take_turn};
use crate::waiting::wait_until;

/// Each name that she takes has this in it.
pub(crate) const MARK: &str = "Zanzibar";

fn start() -> Server {
    Server::start_with(&["--no-rate-limits", "--admin-secret", SECRET])
}

/// She plays under two names, is kicked from one table, leaves one club, and is in the middle of a hand and a match.
pub(crate) struct Life {
    pub hers: Client,
    pub id: String,
    party: Party,
    tables: Vec<String>,
}

impl Life {
    pub(crate) fn lived_at(server: &Server, bobs_server: &Server) -> Self {
        let mut party = Party::found(vec![server.player("Zanzibar One"), bobs_server.player("Bob")]);
        let games = [game("video-poker", json!({"rounds": 1})), game("duel", json!({"rounds": 1}))];
        party.start(json!({ "games": games }));
        party.finish(server);
        let [mut her, mut bob] = std::mem::take(&mut party.members).try_into().ok().unwrap();
        her.must(r#"{"type":"set_role","member":"Bob","role":"organiser"}"#);
        let id = her.must("name Zanzibar Two")["player"].as_str().unwrap().to_owned();
        let mut tables = Vec::new();
        let mut host = |bob: &mut Client, her: &mut Client, create, verb| {
            bob.must(create);
            tables.push(bob.table().to_owned());
            her.must(&format!("{verb} {}", bob.table()));
        };
        host(&mut bob, &mut her, "create casino private", "watch");
        bob.must(&format!("kick {id}"));
        host(&mut bob, &mut her, "create cows-and-bulls seats=2 stack=1234", "join");
        her.must("guess 1234");
        bob.ask("guess 1234");
        host(&mut bob, &mut her, "create classic ties=push pace_ms=0 seats=2 rounds=3", "join");
        her.must("train");
        for player in [&mut her, &mut bob] {
            player.must("bet 10");
        }
        while list(&bob.must("history")["rounds"]).is_empty() {
            her.ask("stand");
            bob.ask("stand");
        }
        for words in ["bet 10", "say hello from her"] {
            her.must(words);
        }
        let left = bob.must("club new Fridays")["club"].clone();
        join_club(&mut her, left.as_str().unwrap());
        her.must(r#"{"type":"leave_club","for_good":true}"#);
        assert!(server.admin(&format!("mute {id}")).succeeded);
        party.members = vec![bob];
        Self { hers: her, id, party, tables }
    }

    /// The tables' histories, and the club's results.
    pub(crate) fn sheets(&self, server: &Server) -> Vec<String> {
        let files = self
            .tables
            .iter()
            .flat_map(|table| ["history.csv", "proofs.jsonl"].map(|file| format!("/t/{table}/{file}")));
        files.map(|path| server.get(&path).1).chain(self.party.sheets(server)).collect()
    }

    /// All that differs from `before` is her name.
    pub(crate) fn check_forgotten(&mut self, server: &Server, before: &[String]) {
        let nameless = |sheet: &String| {
            sheet.replace("Zanzibar One", "Forgotten player").replace("Zanzibar Two", "Forgotten player")
        };
        assert!(before.concat().contains(MARK));
        assert_eq!(self.sheets(server), Vec::from_iter(before.iter().map(nameless)));
        assert!(run(&["verify"], &before[5]).succeeded);
        assert_eq!(
            Client::silent(&server.address).ask(&format!("resume {}", self.hers.token))["code"],
            "bad_token"
        );
        let bob = &mut self.party.members[0];
        for words in ["look", "chat", "standings", "history"] {
            let answer = bob.must(words).to_string();
            assert!(!answer.contains(MARK) && !answer.contains("from her"), "{answer}");
        }
        assert_eq!(join_club(bob, &self.party.club)["you"]["role"], "owner");
        assert!(!server.admin("bans").out.contains(MARK));
    }
}

fn files_with_her_name(server: &Server) -> Vec<std::path::PathBuf> {
    let has_mark =
        |path: &_| fs::read(path).is_ok_and(|bytes| String::from_utf8_lossy(&bytes).contains(MARK));
    fs::read_dir(server.data()).unwrap().map(|entry| entry.unwrap().path()).filter(has_mark).collect()
}

#[test]
fn forgetting_leaves_no_name_in_any_file_and_everything_else_whole() {
    let mut server = start();
    let mut life = Life::lived_at(&server, &server);
    let before = life.sheets(&server);
    let unconfirmed = server.admin(&format!("forget {}", life.id));
    assert!(unconfirmed.err.contains("Zanzibar Two") && unconfirmed.err.contains("--yes"), "{unconfirmed:?}");
    assert_eq!(life.sheets(&server), before);

    let ran = server.admin(&format!("forget {} --yes", life.id));
    assert!(ran.out.contains("Backups from before") && ran.err.is_empty(), "{ran:?}");
    life.hers.wait_for(|frame| frame["type"] == "forgotten");
    assert_eq!(life.hers.hear(), None);
    life.check_forgotten(&server, &before);
    assert_eq!(files_with_her_name(&server), [""; 0].map(std::path::PathBuf::from));
    assert_eq!(server.get("/healthz").0, 200);

    // The match that she left goes on to its end, and her bank goes with her seat.
    server.crash_and_restart();
    let mut bob = server.bring_back(&life.party.members[0]);
    while bob.must("look")["view"]["ranking"].as_array().is_none_or(Vec::is_empty) {
        let words = if bob.can("stand") { "stand" } else { "bet 10" };
        bob.ask(words);
    }
    assert_eq!(column(&bob.must("standings")["standings"], "name"), json!(["Bob"]));
    server.end(Signal::TERM);
    assert_eq!(files_with_her_name(&server), [""; 0].map(std::path::PathBuf::from));
}

#[test]
fn a_tournament_goes_on_without_an_entrant_who_is_forgotten() {
    let server = start();
    let mut party = Party::of(&server, &["Ada", "Bob", MARK]);
    party.start(
        json!({ "games": [game("casino", json!({"rounds": 2})), game("video-poker", json!({"rounds": 1}))] }),
    );
    party.members.iter_mut().for_each(take_turn);
    assert_eq!(party.members.pop().unwrap().must("forget me yes")["type"], "forgotten");
    party.play_until(|tournament| tournament["phase"] == "over");
    let [tournament, _] = party.sheets(&server);
    assert!(tournament.lines().count() == 4 && tournament.contains("Forgotten player"), "{tournament}");
    assert_eq!(files_with_her_name(&server), [""; 0].map(std::path::PathBuf::from));
}

#[test]
fn an_export_has_all_of_one_player_and_nothing_of_another() {
    let server = start();
    let mut life = Life::lived_at(&server, &server);
    // This waits for her grades.
    life.hers.must("stats");
    let own =
        server.request("/export.json", &[("authorization", &format!("Bearer {}", life.hers.token))], None).1;
    assert!(!own.contains("Bob") && !own.contains(&life.hers.token), "{own}");
    let own: Value = own.parse().unwrap();
    assert_eq!(server.admin(&format!("export {}", life.id)).out.parse::<Value>().unwrap(), own);
    let table = list(&own["tables"]).iter().find(|it| it["table"] == life.tables[2]).unwrap();
    assert_eq!([&table["record"]["rounds"], &table["rounds"][0]["seat"]["bet"]], [1, 10]);
    let club = list(&own["clubs"]).iter().find(|it| it["club"] == life.party.club).unwrap();
    assert_eq!(club["results"][0]["row"]["name"], "Zanzibar One");
    assert_eq!([&own["name"], &own["sanctions"][0]["penalty"]], ["Zanzibar Two", "mute"]);
}

#[test]
fn a_player_confirms_and_then_every_tab_is_told() {
    let server = start();
    let [mut ada] = server.table("create casino");
    ada.play_rounds(1);
    let mut tab = server.bring_back(&ada);
    assert!(ada.ask("forget me")["message"].as_str().unwrap().contains("backups"));
    assert_eq!(ada.must("forget me yes")["type"], "forgotten");
    tab.wait_for(|frame| frame["type"] == "forgotten");
    assert!(!server.get(&format!("/t/{}/totals.csv", ada.table())).1.contains("Ada"));
}

#[test]
fn a_name_must_be_one_players_alone() {
    let server = start();
    let _players = ["Ada", "ADA", "Bob"].map(|name| server.player(name));
    assert!(server.admin("forget ada --yes").err.contains("2 players"));
    assert!(server.admin("export Cy").err.contains("no player's"));
    assert!(server.admin("forget bob --yes").succeeded && !server.admin("export Bob").succeeded);
}

#[test]
fn commands_that_another_tab_has_queued_do_not_bring_a_player_back() {
    let server = start();
    let mut ada = server.player(MARK);
    let mut tab = Client::greeted(&server.address, json!({"type": "hello", "token": ada.token}));
    let renames = (0..150).map(|number| format!("name {MARK} {number}"));
    tab.wire.write(&Vec::from_iter(renames).join("\n"));
    ada.must("forget me yes");
    tab.wait_for(|frame| frame["type"] == "forgotten");
    assert_eq!(Client::silent(&server.address).ask(&format!("resume {}", ada.token))["code"], "bad_token");
}

#[test]
fn what_another_tab_stores_just_after_the_deletion_is_deleted_too() {
    let server = start();
    let mut ada = server.player(MARK);
    let _tab = Client::greeted(&server.address, json!({"type": "hello", "token": ada.token}));
    ada.must("join MAIN");
    let store = rusqlite::Connection::open(server.data().join("cardroom.db")).unwrap();
    // Her visits are deleted after her row and her token.
    let save_once_more = "CREATE TABLE late AS SELECT * FROM players JOIN tokens ON id = player;
        CREATE TRIGGER late_save AFTER DELETE ON visits WHEN NOT EXISTS (SELECT 1 FROM players) BEGIN
            INSERT INTO players SELECT id, name, saved_at FROM late;
            INSERT INTO tokens SELECT hash, id FROM late;
            DELETE FROM late;
        END";
    store.execute_batch(save_once_more).unwrap();
    ada.must("forget me yes");
    let is_empty = |table| {
        store
            .query_row(&format!("SELECT count(*) = 0 FROM {table}"), [], |row| row.get::<_, bool>(0))
            .unwrap()
    };
    wait_until("she is saved and deleted again", || ["late", "players", "tokens"].into_iter().all(is_empty));
}
