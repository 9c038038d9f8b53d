//! An order given to one node holds on all.

use super::Cluster;

#[test]
fn any_node_finds_bans_and_closes_what_another_has() {
    let cluster = Cluster::of(2);
    let (table, owner, _) = cluster.table("create casino private");
    let (owner, other) = (&cluster.nodes[owner], &cluster.nodes[1 - owner]);
    let [mut bob, mut cy] = ["Bob", "Cy"].map(|name| owner.player(name));
    let mut di = other.player("Di");
    for player in [&mut bob, &mut cy, &mut di] {
        player.must(&format!("join {table}"));
    }
    assert!(other.admin("tables").out.contains(&table));
    assert!(other.admin("ban Bob").succeeded);
    bob.wait_for(|frame| frame["type"] == "bye");
    assert_eq!(cluster.new_node().player("Ed").ask(&format!("resume {}", bob.token))["code"], "not_allowed");
    assert!(other.admin(&format!("close {table}")).succeeded);
    for player in [&mut cy, &mut di] {
        assert_eq!(player.wait_for(|frame| frame["type"] == "left")["why"], "closed");
    }
}
