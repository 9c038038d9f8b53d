//! Nodes that reach PostgreSQL, and cannot hear each other.

use super::Cluster;
use super::cable::Cable;
use super::routing::{in_mid_hand, insist};
use crate::server::Server;
use crate::services::Nats;
use crate::waiting::wait_until;

fn is_unhealthy_for(node: &Server, cause: &str) -> bool {
    matches!(node.get("/healthz"), (503, why) if why.contains(cause))
}

#[test]
fn a_node_cut_from_nats_alone_gives_up_its_tables_and_players_until_it_is_back() {
    let mut cluster = Cluster::of(0);
    let cable = Cable::to(cluster.nats.port);
    cluster.nodes = vec![Cluster::node_on(cluster.postgres.port, cable.port), cluster.new_node()];
    let hands = std::iter::repeat_with(|| in_mid_hand(&cluster, [1, 0]));
    let ([mut ada, mut bob], _) = hands.into_iter().find(|(_, owner)| *owner == 0).unwrap();
    cable.cut();
    assert_eq!(insist(&mut ada, "hit")["view"]["seats"][0]["hands"][0]["total"], 20);
    assert!(bob.wait_for(|frame| frame["type"] == "bye")["message"].as_str().unwrap().contains("lost touch"));
    assert!(is_unhealthy_for(&cluster.nodes[0], "NATS") && cluster.nodes[1].get("/healthz").0 == 200);

    cable.silence_those_open();
    wait_until("it is back", || cluster.nodes[0].get("/healthz").0 == 200);
    assert_eq!(cluster.nodes[0].bring_back(&bob).update["view"]["seats"][0]["hands"][0]["total"], 20);
}

#[test]
fn nodes_on_different_nats_servers_are_unhealthy_and_the_first_keeps_its_tables() {
    let (cluster, other_nats) = (Cluster::of(1), Nats::start(&[]));
    let [mut ada] = cluster.nodes[0].table("create casino");
    let stray = Cluster::node_on(cluster.postgres.port, other_nats.port);
    assert!(is_unhealthy_for(&stray, "one NATS"));
    wait_until("the first knows too", || is_unhealthy_for(&cluster.nodes[0], "one NATS"));
    ada.must("bet 100");
    drop(stray);
    wait_until("it is over", || cluster.nodes[0].get("/healthz").0 == 200);
}

#[test]
fn a_node_is_healthy_only_if_nats_allows_it_the_subjects_in_the_manual() {
    let cluster = Cluster::of(0);
    let config = cluster.postgres.folder.path().join("nats.conf");
    for (publish, subscribe, is_healthy) in [
        ("cardroom.>", "cardroom.>", true),
        ("other.>", "cardroom.>", false),
        ("cardroom.>", "other.>", false),
    ] {
        let permissions = format!(r#"{{ publish: "{publish}", subscribe: "{subscribe}" }}"#);
        let users =
            format!("authorization {{ users: [{{ user: u, password: p, permissions: {permissions} }}] }}");
        std::fs::write(&config, format!("{users}\nno_auth_user: u\n")).unwrap();
        let nats = Nats::start(&["--config", config.to_str().unwrap()]);
        let mut node = Cluster::node_on(cluster.postgres.port, nats.port);
        let (status, why) = node.get("/healthz");
        assert_eq!((status == 200, why.contains("cardroom.>")), (is_healthy, !is_healthy), "{why}");
        node.end(rustix::process::Signal::TERM);
    }
}
