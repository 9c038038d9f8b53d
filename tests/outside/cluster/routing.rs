//! Any node takes any client, and a hand outlasts the node that it was dealt on.

use std::collections::BTreeSet;

use rustix::process::Signal;
use serde_json::{Value, json};

use super::Cluster;
use super::cable::Cable;
use crate::client::{Client, Wire, column, list};
use crate::waiting::wait_until;

/// Ada has 10 and 6 and it is her turn, and Bob has 9 and 9. A 4 comes next. Returns them and the owner.
pub(super) fn in_mid_hand(cluster: &Cluster, from_owner: [usize; 2]) -> ([Client; 2], usize) {
    let (table, owner, token) = cluster.table("create casino stack=Ts,9c,Td,6h,9d,7s,4c");
    let [near, far] = from_owner.map(|offset| &cluster.nodes[(owner + offset) % cluster.nodes.len()]);
    let mut players =
        [Client::greeted(&near.address, json!({ "type": "hello", "token": token })), far.player("Bob")];
    for words in [&format!("join {table}"), "bet 100"] {
        players.iter_mut().for_each(|player| drop(player.must(words)));
    }
    players[0].wait_for(|update| update["view"]["phase"] == "playing");
    (players, owner)
}

fn events(player: &Client, kind: &str) -> usize {
    player
        .frames
        .iter()
        .flat_map(|frame| list(&frame["events"]))
        .filter(|event| event["type"] == kind)
        .count()
}

/// Sends a move with its prompt until it is known to have been made.
pub(super) fn insist(player: &mut Client, kind: &str) -> Value {
    let command = json!({ "type": kind, "prompt": player.update["you"]["prompt"] }).to_string();
    wait_until("the move is made", || matches!(player.ask(&command)["code"].as_str(), None | Some("stale")));
    player.must("look")
}

#[test]
fn new_tables_spread_over_the_nodes_and_every_lobby_lists_them() {
    let cluster = Cluster::of(3);
    let mut follower = cluster.nodes[2].player("Eve");
    follower.must(r#"{"type":"tables","follow":true}"#);
    wait_until("the first knows the last", || {
        cluster.nodes[0].log().matches("a node has joined").count() == 2
    });
    let hosts: Vec<_> = (0..40).map(|_| cluster.nodes[0].table::<1>("create vegas")).collect();
    let owners: BTreeSet<_> = hosts.iter().map(|[host]| cluster.owner_of(host.table())).collect();
    assert_eq!(owners.len(), 3);
    follower
        .wait_for(|page| list(&page["tables"]).iter().filter(|table| table["present"] == 1).count() == 40);
}

#[test]
fn all_that_a_table_offers_works_from_another_node() {
    let cluster = Cluster::of(2);
    let ([mut ada, mut bob], owner) = in_mid_hand(&cluster, [1, 1]);
    let far = &cluster.nodes[1 - owner];
    let mut terminal = Wire::open(&far.address, &format!("/t/{}", ada.table()));
    terminal.type_until("leave", "You leave");
    terminal.type_until(&format!("watch {}", ada.table()), "You are watching");

    ada.must("train");
    assert_eq!(ada.must("advice")["best"], "hit");
    ada.must("hit");
    assert_eq!(ada.must("stats")["practice"]["correct"], 1);
    ada.must("say well played");
    assert_eq!(bob.wait_for(|frame| frame["type"] == "chat")["text"], "well played");
    terminal.read_until("[chat] Ada: well played");
    ada.must("kick Bob");
    assert_eq!(bob.wait_for(|frame| frame["type"] == "left")["why"], "kicked");
    assert_eq!(bob.ask(&format!("watch {}", ada.table()))["code"], "not_allowed");
    assert_eq!(ada.must("stand")["you"]["bank"], 10_100);
    assert_eq!(column(&ada.must("standings")["standings"], "net"), json!([100, 100, 0]));
    assert_eq!(far.get(&format!("/t/{}/totals.csv", ada.table())).1.lines().count(), 4);
    drop(ada);
    terminal.read_until("Ada is away.");
}

#[test]
fn a_crowd_plays_an_arena_across_nodes() {
    let cluster = Cluster::of(2);
    let (table, ..) = cluster.table("create cows-and-bulls seats=150 stack=0472");
    let mut players: Vec<_> = (0..150).map(|number| cluster.nodes[number % 2].player("P")).collect();
    for words in [&format!("join {table}"), "guess 1234", "guess 0472"] {
        players.iter_mut().for_each(|player| drop(player.must(words)));
    }
    for player in &mut players[..2] {
        player.wait_for(|update| update["view"]["phase"] == "over");
        assert_eq!(list(&player.must("review")["guesses"]).len(), 2);
        assert_eq!(list(&player.must("board")["places"]).len(), 50);
    }
}

#[test]
fn when_the_owner_is_killed_or_stopped_the_others_play_on_over_the_same_sockets() {
    for signal in [Signal::KILL, Signal::TERM] {
        let mut cluster = Cluster::of(3);
        let ([mut ada, mut bob], owner) = in_mid_hand(&cluster, [1, 2]);
        cluster.nodes[owner].end(signal);
        if signal == Signal::TERM {
            ada.must("hit");
        } else {
            insist(&mut ada, "hit");
        }
        ada.must("stand");
        bob.wait_for(|update| update["view"]["turn"] == 1);
        assert_eq!(column(&bob.must("stand")["view"]["seats"], "bank"), json!([10_100, 10_100]));
        assert_eq!(events(&ada, "away") + events(&bob, "away"), 0);
    }
}

#[test]
fn the_players_of_a_node_that_dies_are_away_until_they_come_back_through_another() {
    let mut cluster = Cluster::of(2);
    let ([ada, mut bob], owner) = in_mid_hand(&cluster, [1, 0]);
    cluster.nodes[1 - owner].end(Signal::KILL);
    bob.wait_for(|update| update["view"]["seats"][0]["away"] == true);
    assert!(cluster.nodes[owner].bring_back(&ada).can("hit"));
}

#[test]
fn an_update_that_nats_loses_is_made_good_with_no_further_move() {
    let mut cluster = Cluster::of(2);
    let ([mut ada, mut bob], owner) = in_mid_hand(&cluster, [0, 1]);
    cluster.nats.halt();
    wait_until("the node knows", || cluster.nodes[1 - owner].get("/healthz").0 == 503);
    let seq = ada.must("stand")["seq"].clone();
    assert_eq!(bob.ask("look")["code"], "unavailable");
    cluster.nats.resume(&[]);
    let update = bob.wait_for(|update| update["seq"] == seq);
    assert_eq!((&update["skipped"], &update["view"]["turn"]), (&json!(true), &json!(1)));
}

#[test]
fn while_postgres_is_down_moves_are_refused_and_afterwards_play_resumes() {
    let mut cluster = Cluster::of(2);
    let ([mut ada, mut bob], owner) = in_mid_hand(&cluster, [1, 0]);
    cluster.postgres.halt();
    assert_eq!(ada.ask("hit")["type"], "error");
    assert_eq!(ada.ask("hit")["code"], "unavailable");
    wait_until("the leases have run out", || cluster.nodes[owner].get("/healthz").1.contains("lease"));
    cluster.postgres.resume(&[]);
    assert_eq!(insist(&mut ada, "hit")["view"]["seats"][0]["hands"][0]["total"], 20);
    bob.wait_for(|update| update["view"]["seats"][0]["hands"][0]["total"] == 20);
    assert_eq!(events(&bob, "away"), 0);
}

/// Node 0 reaches PostgreSQL through the cable, and owns the hand. Ada plays through it, and Bob through node 1.
fn on_a_cable() -> (Cluster, Cable, [Client; 2]) {
    let mut cluster = Cluster::of(0);
    let cable = Cable::to(cluster.postgres.port);
    cluster.nodes = vec![Cluster::node_on(cable.port, cluster.nats.port), cluster.new_node()];
    let (players, _) =
        std::iter::repeat_with(|| in_mid_hand(&cluster, [0, 1])).find(|(_, owner)| *owner == 0).unwrap();
    (cluster, cable, players)
}

#[test]
fn connections_to_postgres_that_fall_silent_are_replaced() {
    let (cluster, cable, [mut ada, _bob]) = on_a_cable();
    cable.silence_those_open();
    assert_eq!(insist(&mut ada, "hit")["view"]["seats"][0]["hands"][0]["total"], 20);
    let mut ends = BTreeSet::new();
    wait_until("both leases go on being renewed", || {
        ends.insert(cluster.postgres.sql("SELECT min(until) FROM nodes"));
        ends.len() > 3
    });
}

#[test]
fn a_node_cut_off_from_postgres_relays_for_its_players_who_are_away_once_it_dies() {
    let (mut cluster, cable, [mut ada, mut bob]) = on_a_cable();
    cable.cut();
    wait_until("the other node has the table", || cluster.owner_of(ada.table()) == 1);
    assert_eq!(insist(&mut ada, "stand")["view"]["turn"], 1);
    bob.wait_for(|update| update["view"]["turn"] == 1);
    cluster.nodes[0].end(Signal::KILL);
    bob.wait_for(|update| update["view"]["seats"][0]["away"] == true);
}

#[test]
fn no_new_table_goes_to_a_node_that_cannot_be_heard() {
    let mut cluster = Cluster::of(1);
    let cable = Cable::to(cluster.nats.port);
    cluster.nodes.push(Cluster::node_on(cluster.postgres.port, cable.port));
    cable.cut();
    wait_until("it has missed NATS", || cluster.nodes[1].get("/healthz").0 == 503);
    assert!((0..12).all(|_| cluster.table("create casino").1 == 0));
}

#[test]
fn every_node_lists_and_resumes_a_players_table_as_it_stands() {
    let cluster = Cluster::of(2);
    let mut ada = cluster.nodes[0].player("Ada");
    ada.must("play video-poker");
    ada.must("title Lucky");
    ada.must("deal 5");
    let bank = ada.must("hold all")["you"]["bank"].take();
    for node in &cluster.nodes {
        let hello = serde_json::json!({ "type": "hello", "token": ada.token });
        let mut phone = crate::client::Client::greeted(&node.address, hello);
        let summary = phone.must("mine")["tables"][0]["summary"].take();
        assert_eq!((&summary["name"], &summary["bank"]), (&"Lucky".into(), &bank));
        assert_eq!(phone.must("play video-poker")["table"], ada.table());
    }
}
