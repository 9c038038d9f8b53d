//! A club whose members and tables are spread over the nodes.

use rustix::process::Signal;
use serde_json::json;

use super::Cluster;
use crate::admin::{done, row};
use crate::tournaments::party::{Party, game, join_club, position, sum, take_turn};

/// Member `n` is on node `n % 3`.
fn spread(cluster: &Cluster) -> Party {
    let names = ["Ada", "Bob", "Cy", "Di", "Ed", "Flo"];
    Party::found(
        names.iter().zip(cluster.nodes.iter().cycle()).map(|(name, node)| node.player(name)).collect(),
    )
}

#[test]
fn a_tournament_outlasts_its_clubs_node_being_killed_in_mid_stage() {
    let mut cluster = Cluster::of(3);
    let mut party = spread(&cluster);
    let owner = cluster.owner_of(&party.club);
    let mut teacher = cluster.nodes[(owner + 1) % 3].player("Teacher");
    join_club(&mut teacher, &party.club);
    teacher.must(r#"{"type":"enter","playing":false}"#);
    let games = [game("casino", json!({ "seats": 2, "rounds": 3 })), game("duel", json!({ "rounds": 2 }))];
    party.start(json!({ "games": games }));
    (0..2).for_each(|_| party.members.iter_mut().for_each(take_turn));
    let before: Vec<_> = party.members.iter_mut().map(position).collect();

    cluster.nodes[owner].end(Signal::KILL);
    let survivor = &cluster.nodes[(owner + 2) % 3];
    for member in party.members.iter_mut().skip(owner).step_by(3) {
        *member = Party::resume(survivor, &party.club, std::slice::from_ref(&member.token)).members.remove(0);
    }
    assert_eq!(party.members.iter_mut().map(position).collect::<Vec<_>>(), before);
    party.finish(survivor);
    // The teacher has asked for nothing since the start.
    let end = teacher.wait_for(|frame| frame["tournament"]["phase"] == "over");
    assert_eq!(sum(&end["season"], "points"), 6.0 + 15.0);
}

#[test]
fn any_node_finds_a_club_and_kicks_and_closes_on_all() {
    let cluster = Cluster::of(3);
    let mut party = spread(&cluster);
    let (club, owner, stranger) = (&party.club, cluster.owner_of(&party.club), cluster.new_node());
    assert_eq!(row(&done(&stranger, "clubs"), club), format!("{club} Thursdays open 6 6 none"));
    let mut kicked = party.members.remove((owner + 1) % 3);
    done(&stranger, &format!("kick {}", kicked.frames[0]["name"].as_str().unwrap()));
    assert_eq!(kicked.wait_for(|frame| frame["type"] == "left_club")["why"], "kicked");
    done(&stranger, &format!("close {club}"));
    for member in &mut party.members {
        assert_eq!(member.wait_for(|frame| frame["type"] == "left_club")["why"], "closed");
    }
}
