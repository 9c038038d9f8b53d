//! A private server.

use base64::Engine;
use rustix::process::Signal;
use serde_json::json;

use crate::client::{Client, Wire};
use crate::server::{SECRET, Server, run, text};
use crate::tournaments::party::Party;

const PASSWORD: &str = "Sésame ouvre-toi";

fn private() -> Server {
    Server::start_with(&["--password", PASSWORD, "--admin-secret", SECRET])
}

fn friend(server: &Server) -> Client {
    Client::greeted(&server.address, json!({"type": "hello", "name": "Ada", "password": PASSWORD}))
}

#[test]
fn a_stranger_has_no_command_and_learns_nothing_of_a_token() {
    let server = private();
    let mut stranger = Client::silent(&server.address);
    let resume = format!("resume {}", "0".repeat(32));
    for words in [
        "name Eve",
        "tables",
        "join MAIN",
        "watch MAIN",
        "presets",
        "help",
        "ping",
        "link",
        "club new A",
        "plan",
        "forget me yes",
        &resume,
    ] {
        assert_eq!(stranger.ask(words)["code"], "bad_password", "{words}");
    }
}

#[test]
fn a_stranger_gets_only_the_page_and_a_friend_every_download() {
    let server = private();
    let party = Party::found(vec![friend(&server)]);
    let token = &party.members[0].token;
    for path in ["/", "/t/MAIN", &format!("/c/{}", party.club), "/assets/main.js", "/healthz"] {
        let (status, page) = server.get(path);
        assert!(status == 200 && !page.contains("property=\"og:"), "{path}");
    }
    let basic = |password| {
        format!("Basic {}", base64::engine::general_purpose::STANDARD.encode(format!("x:{password}")))
    };
    let (bearer, cookie) = (format!("Bearer {token}"), format!("a=b; cardroom-1234={token}"));
    for path in [
        "/t/MAIN/history.csv",
        "/t/MAIN/proofs.jsonl",
        "/schema.json",
        &format!("/c/{}/season.csv", party.club),
    ] {
        assert_eq!(server.get(path).0, 401, "{path}");
        assert_eq!(server.request(path, &[("authorization", &basic("guess"))], None).0, 401, "{path}");
        for header in [("authorization", &*bearer), ("authorization", &basic(PASSWORD)), ("cookie", &cookie)]
        {
            assert_eq!(server.request(path, &[header], None).0, 200, "{path} {header:?}");
        }
    }
    assert_eq!(["/t/NOSUCH/totals.csv", "/metrics", "/export.json"].map(|path| server.get(path).0), [401; 3]);
    let metrics = |given: &str| server.request("/metrics", &[("authorization", given)], None).0;
    assert_eq!([metrics(&bearer), metrics(&format!("Bearer {SECRET}"))], [401, 200]);
}

#[test]
fn a_token_is_enough_until_the_password_changes() {
    let mut server = Server::start();
    let early = server.player("Eve").token;
    let hello =
        |server: &Server, token: &str| Client::silent(&server.address).ask(&format!("resume {token}"));
    let restart = |server: &mut Server, password| {
        server.end(Signal::TERM);
        *server = Server::start_in(server.home.clone(), &["--password", password]);
    };
    restart(&mut server, PASSWORD);
    let ada = friend(&server).token;
    restart(&mut server, PASSWORD);
    assert_eq!([&hello(&server, &ada)["name"], &hello(&server, &early)["code"]], ["Ada", "bad_password"]);

    restart(&mut server, "another");
    assert_eq!(hello(&server, &ada)["code"], "bad_password");
    assert_eq!(server.request("/export.json", &[("authorization", &format!("Bearer {ada}"))], None).0, 401);
    Client::greeted(&server.address, json!({"type": "hello", "token": ada, "password": "another"}));
    assert_eq!(hello(&server, &ada)["name"], "Ada");
    assert!(!server.log().contains("ouvre") && !server.log().contains(&ada));
}

#[test]
fn wrong_tries_are_limited_and_keep_no_token_out() {
    let server = private();
    let (ada, mut guesser) = (friend(&server), Client::silent(&server.address));
    for number in 0..10 {
        assert_eq!(guesser.ask(&format!("password {number}"))["code"], "bad_password");
    }
    assert_eq!(
        Client::silent(&server.address).ask(&format!("password {PASSWORD}"))["limit"],
        "wrong_passwords"
    );
    assert_eq!(guesser.must(&format!("resume {}", ada.token))["name"], "Ada");
}

#[test]
fn in_words_a_link_leads_to_its_table_once_the_password_is_given() {
    let server = private();
    let mut ada = Wire::open(&server.address, "/t/MAIN");
    assert!(!ada.read_until("is private").contains("MAIN"));
    assert!(!ada.type_until(PASSWORD, "is private").contains("same"));
    ada.type_until("password sésame ouvre-toi", "not the password");
    let heard = ada.type_until("Password  Se\u{301}same\u{a0}ouvre-toi ", "Your bet?");
    let resume = &heard[heard.find("resume ").unwrap()..][..39];
    Wire::open(&server.address, "/").type_until(resume, "Welcome back");
}

#[test]
fn cardroom_play_needs_the_password_once() {
    let server = private();
    let (url, data) = (format!("ws://{}/t/MAIN", server.address), server.home.path().join("own"));
    let play = |flags: &[&str]| run(&[&["play", &url, "--data", text(&data)], flags].concat(), "look\n");
    assert!(play(&[]).err.contains("CARDROOM_PASSWORD"));
    assert!(play(&["--password", "guess"]).err.contains("not the password"));
    assert!(play(&["--password", PASSWORD]).out.contains("Your bet?"));
    assert!(play(&[]).out.contains("Your bet?"));

    let mut terminal = crate::play::Terminal::open(&server.home.path().join("other"), &[&url], "1");
    terminal.wait_for("is private", "Password:");
    terminal.type_keys(&format!("{PASSWORD}\r"));
    terminal.wait_for("Your bet?", ">");
}

#[test]
fn a_blank_password_does_not_leave_the_door_open() {
    let home = crate::server::new_home();
    let ran = run(&["serve", "--listen", "127.0.0.1:0", "--data", text(home.path()), "--password", " "], "");
    assert!(!ran.succeeded && ran.err.contains("blank"), "{ran:?}");
}
