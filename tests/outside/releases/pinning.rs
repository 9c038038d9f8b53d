//! Makes this version's folder of `tests/releases`.

#![cfg(feature = "service-tests")]

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use rustix::process::Signal;
use serde_json::{Value, json};

use super::transcript::Conversation;
use super::{FOLDER, clubs, interface, meaning};
use crate::client::list;
use crate::server::{Server, new_home, run, text};
use crate::services::Postgres;

/// Each step is who, a colon, and what they send.
const TRANSCRIPTS: [(&str, &str); 4] = [
    (
        "blackjack",
        "Ada: create vegas stack=8s,Ts,As,8d,6h,6c,3c,Td,Th,2c,Kd; Bob: join TABLE; Ada: bet 1; Ada: bet 100; Bob: bet 50;
         Ada: insure; Bob: no; Ada: hint; Ada: split; Ada: double; Ada: stand; Bob: hit; Bob: stand; Bob: say well played;
         Ada: history; Ada: standings; Ada: stats; Bob: top up; Ada: lock; Bob: leave; Ada: quit",
    ),
    (
        "duel",
        "Ada: create duel stack=Ts,9c,Th,7d,2s; Bob: join TABLE; Ada: look; Ada: bet 100; Ada: stand;
         Bob: hit; Bob: stand; Ada: history; Bob: leave; Ada: standings",
    ),
    (
        "video-poker",
        "Ada: create video-poker stack=Js,Jd,4c,7h,9s,Jc,2d,3d; Ada: odds; Ada: deal 5; Ada: hint; Ada: hold 1 2;
         Ada: history; Ada: stats",
    ),
    (
        "cows-and-bulls",
        "Ada: create cows-and-bulls stack=0472; Bob: join TABLE; Ada: guess 1234; Bob: guess 0427; Ada: board;
         Bob: guess 0472; Ada: guess 5678; Ada: guess 0472; Ada: review; Ada: history; Ada: standings; Ada: again",
    ),
];

#[test]
#[ignore = "it writes to the repository; run it once for each release"]
fn pin_this_version() {
    let folder = Path::new(FOLDER).join(env!("CARGO_PKG_VERSION"));
    fs::create_dir_all(FOLDER).and(fs::create_dir(&folder)).expect("this version is not pinned yet");
    fs::create_dir(folder.join("transcripts")).unwrap();
    let write = |name: &str, content: String| fs::write(folder.join(name), content).unwrap();
    write("schema.json", run(&["schema"], "").out);
    write("cardroom.toml", include_str!("../../../deploy/cardroom.toml").into());
    write("interface.txt", interface::list().into_iter().map(|line| line + "\n").collect());
    let quoted: BTreeSet<_> =
        include_str!("../../../docs/terminal.md").split('`').skip(1).step_by(2).collect();
    let words = quoted.into_iter().filter_map(|typed| Some(format!("{}\n", json!([typed, meaning(typed)?]))));
    write("words.jsonl", words.collect());
    for (game, script) in TRANSCRIPTS {
        let server = Server::start();
        let mut conversation = Conversation::with(&server);
        for step in "Ada: name Ada; Bob: name Bob".split(';').chain(script.split(';')) {
            let (who, sends) = step.trim().split_once(": ").unwrap();
            conversation.ask(who, sends);
        }
        write(&format!("transcripts/{game}.jsonl"), conversation.recorded);
    }
    pin_store(&folder);
}

/// Makes one move for whoever has one, and returns the update. None once the match is over.
fn make_a_move(conversation: &mut Conversation, players: &[&str]) -> Option<Value> {
    players.iter().find_map(|who| {
        let update = conversation.ask(who, "look");
        let (you, view) = (&update["you"], &update["view"]);
        let own = list(&view["seats"]).iter().find(|seat| seat["seat"] == you["seat"])?;
        let sends = match list(&you["actions"]).first()?.as_str()? {
            "bet" if own["bet"].is_null() => "bet 25".into(),
            "hit"
                if list(&own["hands"][0]["cards"]).len() == 2
                    && own["hands"][0]["total"].as_u64() < Some(12) =>
            {
                "hit".into()
            }
            "hit" => "stand".into(),
            "deal" => "deal 5".into(),
            "draw" => "hold 1 2".into(),
            "guess" => format!("guess 123{}", 4 + list(&you["guesses"]).len()),
            _ => return None,
        };
        let answer = conversation.ask(who, &sends);
        assert_eq!(answer["type"], "update", "{sends}: {answer}");
        Some(answer)
    })
}

fn play_until(conversation: &mut Conversation, players: &[&str], is_enough: impl Fn(&Value) -> bool) {
    while !is_enough(&make_a_move(conversation, players).expect("someone can move")) {}
}

fn ends_a_round(update: &Value) -> bool {
    list(&update["events"]).iter().any(|event| event["type"] == "proof")
}

/// A crashed server's store, with a round in play in every game, a club in mid-stage and a saved plan, and how that server would have played on.
fn pin_store(folder: &Path) {
    let mut server = Server::configured(new_home(), "");
    let mut before = Conversation::with(&server);
    let tokens = ["Ada", "Bob"].map(|name| before.ask(name, &format!("name {name}"))["token"].take());
    before.ask("Ada", "train");
    let tables = [("casino", 2), ("duel", 2), ("video-poker", 1), ("cows-and-bulls turn_limit=3", 2)].map(
        |(preset, seats)| {
            let players = &["Ada", "Bob"][..seats];
            before.ask("Ada", &format!("create {preset} seats={seats} pace_ms=0 turn_seconds=none"));
            players[1..].iter().for_each(|who| drop(before.ask(who, "join TABLE")));
            if !preset.starts_with("cows") {
                play_until(&mut before, players, ends_a_round);
            }
            play_until(&mut before, players, |it| {
                ["playing", "drawing"].map(Value::from).contains(&it["view"]["phase"])
            });
            (before.table.clone(), players)
        },
    );
    before.ask("Ada", "stats");
    for words in ["plan vegas decks=2 bankroll=10000", "plan save Reno"] {
        assert_ne!(before.ask("Ada", words)["type"], "error");
    }
    assert!(server.admin("ban 192.0.2.0/24").succeeded);
    let (club, party) = clubs::found(&server);
    fs::write(folder.join(clubs::FILE), json!(club).to_string()).unwrap();
    let clients = (before.clients, party);
    server.end(Signal::KILL);
    drop(clients);

    let (data, postgres) = (server.data(), Postgres::start());
    assert!(run(&["backup", text(&folder.join("cardroom.db")), "--data", text(&data)], "").succeeded);
    assert!(run(&["migrate", "--data", text(&data), "--database", &postgres.url()], "").succeeded);
    // These stand for the live stores, so they must not be taken for restored copies.
    let copy = rusqlite::Connection::open(folder.join("cardroom.db")).unwrap();
    copy.execute("UPDATE origin SET marker = NULL", []).unwrap();
    postgres.sql("UPDATE origin SET place = NULL");
    fs::write(folder.join("postgres.sql"), postgres.dump()).unwrap();

    let server = server.successor();
    let mut after = Conversation::with(&server);
    for (who, token) in ["Ada", "Bob"].into_iter().zip(tokens) {
        after.ask(who, &json!({ "type": "hello", "token": token }).to_string());
    }
    for (table, players) in tables {
        players.iter().for_each(|who| drop(after.ask(who, &format!("join {table}"))));
        play_until(&mut after, players, ends_a_round);
        ["history", "standings", "stats"].iter().for_each(|words| drop(after.ask("Ada", words)));
    }
    after.ask("Ada", "plans");
    fs::write(folder.join("play-on.jsonl"), after.recorded).unwrap();
}
