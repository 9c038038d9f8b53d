//! `cardroom play` in a club.

use rustix::process::Signal;
use serde_json::Value;

use crate::client::Client;
use crate::play::{Terminal, piped};
use crate::server::{Server, run};

/// Ada, who owns a new club and sits its first tournament out, and the club's link.
fn founder(server: &Server) -> (Client, String) {
    let mut ada = server.player("Ada");
    let link = ada.must("club new Thursdays")["invite"].as_str().unwrap().to_owned();
    ada.must("enter no");
    (ada, link)
}

#[test]
fn play_follows_its_club_through_a_crash_and_checks_each_duplicate_stage() {
    let (mut server, data) = (Server::start(), tempfile::tempdir().unwrap());
    let (mut ada, link) = founder(&server);
    ada.must("tournament video-poker rounds=1 pace_ms=0 stages=2 duplicate break=0");
    ada.must("tournament bot");
    let mut bob = Terminal::open(data.path(), &[&link, "--name", "Bob"], "1");
    // The program has given its seed before it reads a line.
    bob.wait_for("You are entered", ">");
    bob.type_keys("say ready\r");
    bob.wait_for("[club] Bob: ready", ">");
    ada.must("tournament start");
    bob.wait_for("Type deal", ">");
    bob.type_keys("deal\r");
    bob.wait_for("Type hold", ">");

    server.end(Signal::KILL);
    let server = Server::start_in(server.home.clone(), &["--listen", &server.address]);
    bob.wait_for("Connected again.", ">");
    bob.type_keys("hold all\r");
    bob.wait_for("Round 1 of 1, in stage 2 of 2", ">");
    bob.wait_for("The proofs hold for your 1 round", ">");
    bob.type_keys("deal\rhold all\r");
    bob.wait_for("Season 1, after 1 tournament", ">");

    let mut cy = server.player("Cy");
    cy.must(&format!("join {link}"));
    let results = cy.must("results");
    let own = results["ranking"].as_array().unwrap().iter().find(|row| row["name"] == "Bob").unwrap();
    let table = own["stages"][0]["table"].as_str().unwrap();
    let mut proof: Value = server.get(&format!("/t/{table}/proofs.jsonl")).1.parse().unwrap();
    assert_eq!(proof["seeds"].as_array().unwrap().len(), 1, "{proof}");

    proof["commit"] = "00".into();
    let verified = run(&["verify"], proof.to_string());
    assert!(verified.out.contains(&format!("table {table}, round 1")), "{verified:?}");
}

#[test]
fn an_organisers_link_moves_a_membership_to_play_which_lists_the_club_from_then_on() {
    let (server, data) = (Server::start(), tempfile::tempdir().unwrap());
    let (mut ada, link) = founder(&server);
    server.player("Bob").must(&format!("join {link}"));
    let recovery = ada.must("club recover Bob")["recovery"]["url"].as_str().unwrap().to_owned();
    let heard = piped(data.path(), &[&recovery], "look\n");
    assert!(heard.contains(" as Bob.") && heard.contains("has 2 members"), "{heard}");
    let heard = piped(data.path(), &[&server.address], "");
    assert!(heard.contains("Your clubs:") && heard.contains("\"Thursdays\""), "{heard}");
}
