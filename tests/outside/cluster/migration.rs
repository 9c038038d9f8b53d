//! `cardroom migrate`, and one node on PostgreSQL.

use rustix::process::Signal;
use serde_json::json;

use crate::client::Client;
use crate::server::{Server, run, text};
use crate::services::Postgres;
use crate::tournaments::party::{Party, game, position, sum, take_turn};

#[test]
fn a_store_moves_to_postgres_whole_and_its_hands_play_on() {
    let (postgres, mut old) = (Postgres::start(), Server::start());
    let [mut ada] = old.table("create vegas");
    ada.must("train");
    ada.play_rounds(120);
    // Grading can lag behind play, and each `stats` waits a second for it.
    let mut practice = json!(null);
    while std::mem::replace(&mut practice, ada.must("stats")["practice"].take()) != practice {}
    let [mut bob] = old.table("create video-poker stack=As,Ks,Qs,Js,2c,Ts");
    bob.must("deal 5");
    let code = bob.must("link")["code"].clone();
    let records = |server: &Server, ada: &mut Client| {
        let files = ["history.csv", "totals.csv", "proofs.jsonl"]
            .map(|file| server.get(&format!("/t/{}/{file}", ada.table())));
        (
            files,
            ada.must("stats")["practice"].clone(),
            ada.must("look")["view"].clone(),
            ada.must("tables")["tables"].clone(),
        )
    };
    ada.must("title Friday");
    let (before, listed) = (records(&old, &mut ada), bob.must("mine")["tables"].take());

    let migrate =
        |old: &Server| run(&["migrate", "--data", text(&old.data()), "--database", &postgres.url()], "");
    assert!(migrate(&old).err.contains("in use by another cardroom"));
    old.end(Signal::KILL);
    assert!(matches!(migrate(&old), ran if ran.succeeded && ran.out.contains("rounds 120")));
    assert!(matches!(migrate(&old), ran if !ran.succeeded && ran.err.contains("nothing was copied")));

    let mut new = Server::start_with(&["--database", &postgres.url()]);
    let mut ada = new.bring_back(&ada);
    assert_eq!(records(&new, &mut ada), before);
    let mut phone = Client::greeted(&new.address, json!({ "type": "hello", "code": code }));
    assert_eq!(phone.frames[0]["tables"], json!([bob.table()]));
    assert_eq!(phone.must("mine")["tables"], listed);
    phone.must(&format!("join {}", bob.table()));

    new.end(Signal::KILL);
    let new = Server::start_with(&["--database", &postgres.url()]);
    assert_eq!(new.bring_back(&bob).must("discard 5")["you"]["bank"], 4995);
}

#[test]
fn a_club_moves_to_postgres_with_its_season_and_its_tournament_plays_on() {
    let (postgres, mut old) = (Postgres::start(), Server::start());
    let mut party = Party::of(&old, &["Ada", "Zoë", "Cy"]);
    party.start(json!({ "games": [game("video-poker", json!({ "rounds": 1 }))] }));
    party.finish(&old);
    party.start(
        json!({ "games": [game("casino", json!({ "rounds": 3 }))], "stages": 2, "deal": "duplicate" }),
    );
    party.members.iter_mut().for_each(take_turn);
    let records = |server: &Server, party: &mut Party| {
        let clubs = party.members[1].must(r#"{"type":"your_clubs"}"#)["clubs"].take();
        let (club, positions) = (party.view(), party.members.iter_mut().map(position).collect::<Vec<_>>());
        json!([party.sheets(server), clubs, club["season"], club["tournament"]["commits"], positions])
    };
    let before = records(&old, &mut party);

    old.end(Signal::KILL);
    let ran = run(&["migrate", "--data", text(&old.data()), "--database", &postgres.url()], "");
    assert!(ran.out.contains("clubs 1, memberships 3, club_records 2"), "{ran:?}");
    let new = Server::start_with(&["--no-rate-limits", "--database", &postgres.url()]);
    let mut party = party.on(&new);
    assert_eq!(records(&new, &mut party), before);
    party.finish(&new);
    assert_eq!(sum(&party.view()["season"], "points"), 2.0 * (3.0 + 3.0));
}
