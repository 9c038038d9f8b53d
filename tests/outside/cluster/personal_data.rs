//! Forgetting a player whose tables and connections are on several nodes.

use super::Cluster;
use crate::personal_data::{Life, MARK};

#[test]
fn any_node_exports_and_forgets_a_player() {
    let cluster = Cluster::of(2);
    let [one, other] = [0, 1].map(|node| &cluster.nodes[node]);
    let mut life = Life::lived_at(one, other);
    let before = life.sheets(one);
    assert!(other.admin(&format!("export {}", life.id)).out.contains("Zanzibar One"));
    let ran = other.admin(&format!("forget {} --yes", life.id));
    assert!(ran.succeeded, "{ran:?}");
    life.hers.wait_for(|frame| frame["type"] == "forgotten");
    life.check_forgotten(one, &before);
    let dump = String::from_utf8(cluster.postgres.command("pg_dump").output().unwrap().stdout).unwrap();
    assert!(dump.contains("Bob") && !dump.contains(MARK));
    assert!(other.admin("backup").err.contains("pg_dump"));
}
