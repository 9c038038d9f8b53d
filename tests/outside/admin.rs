//! `cardroom admin`.

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::client::{Wire, column};
use crate::server::{Server, new_home, run};

/// Ada gets 10 and 10, Bob 9 and 7, and the dealer 10 and 7.
const DEALT: &str = "create casino stack=Ts,9c,Td,Th,7d,7s";

fn start() -> Server {
    Server::configured(new_home(), "")
}

pub(crate) fn restart(mut server: Server) -> Server {
    server.end(Signal::KILL);
    Server::configured(server.home.clone(), "")
}

pub(crate) fn done(server: &Server, order: &str) -> String {
    let ran = server.admin(order);
    assert!(ran.succeeded, "{order}: {ran:?}");
    ran.out
}

/// The line that has `key`, with single spaces.
pub(crate) fn row(listing: &str, key: &str) -> String {
    let line = listing.lines().find(|line| line.contains(key)).unwrap_or_else(|| panic!("{key}: {listing}"));
    line.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn it_is_off_without_a_secret_and_soon_stops_guesses_at_one() {
    let ran = Server::start().admin("tables");
    assert!(!ran.succeeded && ran.err.contains("CARDROOM_ADMIN_SECRET"), "{ran:?}");
    let server = start();
    let guess =
        || run(&["admin", "tables", "--url", &server.address, "--admin-secret", &"x".repeat(16)], "").err;
    let errors: Vec<_> = (0..6).map(|_| guess()).collect();
    assert!(errors[4].contains("not the admin secret") && errors[5].contains("too many"), "{errors:?}");
}

#[test]
fn it_lists_private_tables_and_who_is_where() {
    let server = start();
    let [ada, _bob] = server.table(DEALT);
    let mut cy = server.player("Cy");
    cy.must("watch MAIN");
    let tables = done(&server, "tables");
    assert_eq!(row(&tables, ada.table()), format!("{} casino private 2/7 2", ada.table()));
    assert_eq!(row(&tables, "MAIN"), "MAIN shark standing 0/7 1");
    assert!(row(&done(&server, "players"), "Cy").starts_with("MAIN watching Cy"));
    let players: Value = done(&server, &format!("players {} --json", ada.table())).parse().unwrap();
    assert_eq!(column(&players["players"], "name"), json!(["Ada", "Bob"]));
    assert_eq!(players["players"][0]["address"], "127.0.0.1");
}

#[test]
fn a_kicked_player_may_come_back_and_a_muted_one_may_play() {
    let server = start();
    let mut ada = server.player("Ada");
    ada.must("join MAIN");
    done(&server, "kick ada");
    assert_eq!(ada.wait_for(|frame| frame["type"] == "left")["why"], "kicked");
    ada.must("join MAIN");

    assert!(done(&server, "mute Ada --for 2h").contains("is muted for 2h"));
    assert_eq!([&ada.ask("say hello")["code"], &ada.ask("name Rude")["code"]], ["not_allowed"; 2]);
    ada.must("bet 25");
    done(&server, "unmute Ada");
    ada.must("say hello");
}

#[test]
fn a_ban_outlasts_a_crash_and_costs_no_bank() {
    let server = start();
    let [mut ada] = server.table("create casino stack=Ts,9c,Th,8d");
    ada.play_rounds(1);
    done(&server, "ban Ada");
    assert!(ada.wait_for(|frame| frame["type"] == "bye")["message"].as_str().unwrap().contains("banned you"));

    let server = restart(server);
    assert_eq!(server.player("Bob").ask(&format!("resume {}", ada.token))["code"], "not_allowed");
    assert!(done(&server, "bans").contains("Ada"));
    done(&server, "unban Ada");
    assert_eq!(server.bring_back(&ada).update["you"]["bank"], 10_025);
}

#[test]
fn a_banned_address_is_told_so_everywhere_and_the_operator_can_still_lift_it() {
    let server = start();
    let mut ada = server.player("Ada");
    done(&server, "ban 127.0.0.0/8");
    ada.wait_for(|frame| frame["type"] == "bye");
    Wire::open(&server.address, "/").read_until("banned your address");
    let played =
        run(&["play", &server.address, "--data", crate::server::text(&server.home.path().join("own"))], "");
    assert_eq!((played.out + &played.err).matches("banned your address").count(), 1);
    assert_eq!([server.get("/").0, server.get("/healthz").0], [403, 200]);
    done(&server, "unban 127.0.0.0/8");
    assert_eq!(server.get("/").0, 200);
}

#[test]
fn an_order_that_could_mean_two_things_does_nothing() {
    let server = start();
    let mut players = [("Ada", "MAIN"), ("Ada", "CASINO"), ("0.0.0.0/0", "MAIN")].map(|(name, table)| {
        let mut player = server.player(name);
        player.must(&format!("join {table}"));
        player
    });
    for (order, why) in
        [("ban Ada", "Give the id"), ("ban 0.0.0.0/0", "also the name"), ("kick Zed", "is no")]
    {
        let ran = server.admin(order);
        assert!(!ran.succeeded && ran.err.contains(why), "{ran:?}");
    }
    done(&server, "kick Ada --table casino");
    assert_eq!(
        players.each_mut().map(|player| player.ask("look")["type"].clone()),
        ["update", "error", "update"]
    );
}

#[test]
fn closing_a_table_settles_its_hands_and_lasts_until_it_is_reopened() {
    let server = start();
    let [mut ada, mut bob] = server.table(DEALT);
    ada.must("bet 100");
    bob.must("bet 100");
    done(&server, &format!("close {}", ada.table()));
    done(&server, "close MAIN");
    assert_eq!(ada.wait_for(|frame| frame["type"] == "left")["why"], "closed");

    let server = restart(server);
    let mut cy = server.player("Cy");
    for table in [ada.table(), "MAIN"] {
        assert_eq!(cy.ask(&format!("watch {table}"))["code"], "no_table");
        done(&server, &format!("reopen {table}"));
        cy.must(&format!("watch {table}"));
    }
    assert_eq!(
        [&ada, &bob].map(|player| server.bring_back(player).update["you"]["bank"].clone()),
        [10_100, 9900]
    );
}
