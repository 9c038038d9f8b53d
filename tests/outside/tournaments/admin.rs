//! `cardroom admin` and `/metrics`, for clubs.

use serde_json::{Value, json};

use super::party::{Party, game, join_club, look_at_club, take_turn};
use crate::admin::{done, restart, row};
use crate::client::{Client, column};
use crate::server::{SECRET, Server, new_home};
use crate::waiting::wait_until;

fn start() -> Server {
    Server::start_with(&["--no-rate-limits", "--admin-secret", SECRET])
}

fn two_stages() -> Value {
    json!({ "games": [game("video-poker", json!({ "rounds": 1 }))], "stages": 2, "break_seconds": null })
}

fn why_sent_away(member: &mut Client) -> Value {
    member.wait_for(|frame| frame["type"] == "left_club")["why"].take()
}

#[test]
fn it_lists_clubs_with_their_stage_and_members_and_metrics_name_none() {
    let server = start();
    assert!(done(&server, "clubs").contains("none"));
    let mut party = Party::of(&server, &["Ada", "Bob", "Cy"]);
    let club = party.club.clone();
    party.members.pop().unwrap().must("quit");
    let listed = || row(&done(&server, "clubs"), &club).replace(&club, "CODE");
    assert_eq!(listed(), "CODE Thursdays open 3 2 none");
    let everyone = done(&server, "players");
    assert!(row(&everyone, "Ada").starts_with(&format!("{club} owner Ada")) && !everyone.contains("Cy"));

    party.start(two_stages());
    assert_eq!(listed(), "CODE Thursdays open 3 2 playing 1/2");
    party.play_until(|it| it["phase"] == "break");
    party.members[0].must(r#"{"type":"lock_club"}"#);
    assert_eq!(listed(), "CODE Thursdays locked 3 2 break after 1/2");
    let json: Value = done(&server, &format!("players {} --json", club.to_lowercase())).parse().unwrap();
    assert_eq!(column(&json["members"], "name"), json!(["Ada", "Bob", "Cy"]));
    assert_eq!(column(&json["members"], "address"), json!(["127.0.0.1", "127.0.0.1", null]));

    let metrics = server.get("/metrics").1;
    assert!(metrics.contains("\ncardroom_clubs 1\n") && metrics.contains("tournaments_started_total 1\n"));
    assert!(!metrics.contains(&club) && !metrics.contains("Thursdays"));
}

#[test]
fn someone_in_a_club_and_at_no_table_is_muted_kicked_and_banned() {
    let server = start();
    let Party { club, members } = Party::of(&server, &["Ada", "Bob"]);
    let [mut ada, mut bob] = members.try_into().ok().unwrap();
    assert!(server.admin("mute ＢＯＢ").err.is_empty());
    assert_eq!(bob.ask(r#"{"type":"club_chat","text":"Boo"}"#)["code"], "not_allowed");

    let id = bob.frames[0]["player"].as_str().unwrap().to_owned();
    for who in ["bob", &id] {
        assert!(done(&server, &format!("kick {who}")).contains("is removed from 1 club."));
        assert_eq!(why_sent_away(&mut bob), "kicked");
        assert_eq!(ada.must(r#"{"type":"club"}"#)["present_count"], 1);
        assert_eq!(join_club(&mut bob, &club)["member_count"], 2);
    }
    done(&server, "ban Bob");
    bob.wait_for(|frame| frame["type"] == "bye");
    done(&server, "kick 127.0.0.1");
    assert_eq!(why_sent_away(&mut ada), "kicked");
}

#[test]
fn a_club_narrows_a_name_and_only_then_are_its_absent_members_found() {
    let server = start();
    let [mut first, second] = [["Ada", "Bob"], ["Ada", "Cy"]].map(|names| Party::of(&server, &names));
    assert!(server.admin("mute Ada").err.contains("Give the id"));
    done(&server, &format!("mute Ada --club {}", second.club));
    first.members[0].must(r#"{"type":"club_chat","text":"Hello"}"#);

    first.members[1].must("quit");
    assert!(server.admin("ban Bob").err.contains("is no address"));
    assert!(server.admin(&format!("kick Bob --club {}", first.club)).err.contains("present in no club"));
    assert!(done(&server, &format!("ban Bob --club {}", first.club)).contains("is banned"));
    assert!(server.admin("close AAAAAAAAAA").err.contains("no table or club"));
}

#[test]
fn an_order_takes_a_pasted_link_and_a_name_with_either_apostrophe() {
    let server = start();
    let Party { club, members: _members } = Party::of(&server, &["O’Neil"]);
    let listed = done(&server, &format!("players {club}"));
    for typed in
        [format!("https://example.org/c/{club}/?from=chat"), format!("{}-{}", &club[..5], &club[5..])]
    {
        assert_eq!(done(&server, &format!("players {typed}")), listed);
    }
    assert!(done(&server, "close https://example.org/cards/t/main").starts_with("MAIN is closed"));
    assert!(server.admin("close https://example.org/").err.contains("or its link"));
    assert!(done(&server, "mute o'neil").starts_with("O’Neil"));
}

#[test]
fn a_banned_entrant_holds_up_neither_this_stage_nor_the_next() {
    let server = start();
    let mut party = Party::of(&server, &["Ada", "Bob", "Cy"]);
    party.start(
        json!({ "games": [game("casino", json!({ "rounds": 2 }))], "stages": 2, "break_seconds": null }),
    );
    done(&server, "ban Cy");
    party.members.pop().unwrap().wait_for(|frame| frame["type"] == "bye");
    party.play_until(|it| it["phase"] == "break");
    party.start_stage();
    assert!(party.members[0].must("look")["you"]["actions"][0] == "bet");
    party.finish(&server);
}

#[test]
fn closing_a_club_cancels_its_tournament_keeps_its_results_and_lasts_until_it_is_reopened() {
    let server = Server::configured(new_home(), "");
    let mut party = Party::of(&server, &["Ada", "Bob"]);
    party.start(json!({ "games": two_stages()["games"] }));
    party.finish(&server);
    let (club, sheets) = (party.club.clone(), party.sheets(&server));
    party.start(two_stages());
    done(&server, &format!("close {club}"));
    party.members.iter_mut().for_each(|member| assert_eq!(why_sent_away(member), "closed"));
    assert_eq!(row(&done(&server, "clubs"), &club), format!("{club} Thursdays closed 2 0 cancelled"));

    let server = restart(server);
    let refusal = join_club(&mut server.player("Cy"), &club);
    assert!(refusal["message"].as_str().unwrap().contains("closed this club"), "{refusal}");
    done(&server, &format!("reopen {club}"));
    let mut party = party.on(&server);
    assert_eq!(party.sheets(&server), sheets);
    party.start(json!({ "games": two_stages()["games"] }));
    assert_eq!(party.finish(&server)["number"], 2);
}

#[test]
fn a_closed_table_is_ranked_as_it_stands_and_its_tournament_goes_on() {
    let server = start();
    let rounds = |preset| game(preset, json!({ "rounds": 3 }));
    for (first, deal, score) in [
        (game("casino", json!({ "rounds": 3, "seats": 2 })), "shared", "chips"),
        (rounds("duel"), "shared", "chips"),
        (json!({ "preset": "cows-and-bulls" }), "shared", "chips"),
        (rounds("video-poker"), "duplicate", "chips"),
        (rounds("casino"), "duplicate", "skill"),
    ] {
        for turns in [0, 2] {
            let mut party = Party::of(&server, &["Ada", "Bob", "Cy", "Di"]);
            let games = json!([first, game("casino", json!({ "rounds": 1 }))]);
            party.start(json!({ "games": games, "deal": deal, "score": score }));
            (0..turns).for_each(|_| party.members.iter_mut().for_each(take_turn));
            let table = party.members[1].table().to_owned();
            done(&server, &format!("close {table}"));
            wait_until("the club has its result", || {
                look_at_club(&mut party.members[1])["you"]["table"] != table
            });
            party.finish(&server);
        }
    }
}
