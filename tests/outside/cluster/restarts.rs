//! Nodes that die, come and go, one at a time.

use rustix::process::Signal;

use super::Cluster;
use super::routing::{in_mid_hand, insist};
use crate::server::Server;
use crate::waiting::wait_until;

#[test]
fn a_killed_nodes_tables_do_not_wait_for_its_lease() {
    let mut cluster = Cluster::of(2);
    let ([mut ada, _bob], owner) = in_mid_hand(&cluster, [1, 1]);
    let id = cluster.postgres.sql(&format!("SELECT node FROM owners WHERE code = '{}'", ada.table()));
    cluster.nodes[owner].end(Signal::KILL);
    cluster.postgres.sql(&format!("UPDATE nodes SET until = now() + '1 hour' WHERE id = {id}"));
    assert_eq!(insist(&mut ada, "hit")["view"]["seats"][0]["hands"][0]["total"], 20);
}

#[test]
fn a_new_node_is_handed_its_share_of_the_tables_with_no_move_refused() {
    let mut cluster = Cluster::of(1);
    let mut players: Vec<_> =
        (0..6).flat_map(|_| cluster.nodes[0].table::<1>("create video-poker")).collect();
    cluster.nodes.push(cluster.new_node());
    wait_until("each node has half", || {
        for words in ["deal 1", "hold none"] {
            players.iter_mut().for_each(|player| drop(player.must(words)));
        }
        let sql = "SELECT count(*) FROM owners WHERE code NOT IN ('MAIN', 'CASINO') GROUP BY node";
        cluster.postgres.sql(sql) == "3\n3"
    });
    players.iter_mut().for_each(|player| drop(player.must("deal 1")));
}

#[test]
fn a_standing_table_takes_the_rules_of_the_node_that_started_last() {
    let cluster = Cluster::of(1);
    let mut ada = cluster.nodes[0].player("Ada");
    assert_eq!(ada.must("join MAIN")["preset"], "shark");
    let flags = ["--database", &cluster.postgres.url(), "--nats", &cluster.nats.url(), "--table", "vegas"];
    let newer = Server::start_with(&flags);
    assert!(ada.wait_for(|frame| frame["type"] == "bye")["message"].as_str().unwrap().contains("new rules"));
    for node in [&cluster.nodes[0], &newer] {
        assert_eq!(node.player("Bob").must("watch MAIN")["preset"], "vegas");
    }
}
