//! A duplicate stage that is put back to a backup deals nothing from a seed that may be public.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::party::{Party, game, sit};
use crate::client::{column, list};
use crate::disk::serving_a_copy;
use crate::restores::backup_of;
use crate::server::{Server, run};

fn proofs(server: &Server, table: &str) -> Vec<Value> {
    server.get(&format!("/t/{table}/proofs.jsonl")).1.lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn every_table_takes_the_same_new_deal_and_the_stages_to_come_get_new_commits() {
    let live = Server::start();
    let mut party = Party::of(&live, &["Ada", "Bob", "Cy"]);
    party.start(
        json!({ "games": [game("video-poker", json!({ "rounds": 3 }))], "stages": 2, "deal": "duplicate" }),
    );
    party.play_rounds(1);
    // Only Ada has a hand to void.
    party.members[0].must(r#"{"type":"deal"}"#);
    let tables: Vec<_> = party.members.iter().map(|member| member.table().to_owned()).collect();
    let (backup, before) = (backup_of(&live), party.view()["tournament"]["commits"].take());
    party.finish(&live);
    let published = proofs(&live, &tables[0]).remove(0);

    let restored = serving_a_copy(&backup);
    let mut party = party.on(&restored);
    let after = party.view()["tournament"]["commits"].take();
    assert!(after[0] == before[0] && after[1] != before[1], "{before} {after}");
    let shown = party.members.iter_mut().map(|member| sit(member).unwrap()["view"]["commit"].to_string());
    assert_eq!(BTreeSet::from_iter(shown).len(), 1);
    let ranking = party.finish(&restored)["ranking"].take();
    assert_eq!(column(&ranking, "rank"), json!([1, 1, 1]), "those who play alike end alike");

    let first_stage: Vec<_> = tables.iter().flat_map(|table| proofs(&restored, table)).collect();
    assert_eq!(first_stage.len(), 9);
    for proof in &first_stage {
        assert_eq!(proof["seed"] == published["seed"], proof["round"] == 1, "{proof}");
    }
    let last_table = list(&ranking)[0]["stage"]["table"].as_str().unwrap();
    assert!(proofs(&restored, last_table).iter().any(|proof| proof["commit"] == after[1]));
    let verified = run(&["verify"], Value::from(first_stage).to_string());
    assert!(verified.succeeded, "{verified:?}");
}
