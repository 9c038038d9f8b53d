//! A duel of fixed length.

use serde_json::json;

use crate::testing::Rig;

#[test]
fn a_redeal_counts_as_a_round() {
    let mut rig = Rig::seated("duel", 2, json!({ "rounds": 2 }), "Ts Tc 9h 9d  Ks 7c Qs 8c");
    rig.play("0 bet 20, 0 stand, 1 stand");
    rig.wait_ms(600);
    rig.play("1 stand, 0 stand");
    assert_eq!(rig.ranking(), json!([[1, 1, 120, 2], [2, 0, 80, 2]]));
}

#[test]
fn the_others_play_on_without_whoever_is_out_until_one_is_left() {
    let mut rig =
        Rig::seated("duel", 3, json!({ "seats": 3, "rounds": 9 }), "Ts 7c Tc Th 8c Td  Ks Kc Qs 5c");
    rig.play("0 bet 95, 0 stand, 1 stand, 2 stand");
    assert_eq!((rig.each_seat("out"), &rig.view()["opener"]), (json!([null, true, null]), &json!(2)));
    rig.play("2 bet 147.5, 2 stand, 0 stand");
    assert_eq!(rig.ranking(), json!([[1, 2, 295, 2], [2, 0, 0, 2], [3, 1, 5, 1]]));
}

#[test]
fn a_leaver_stands_and_ranks_last_and_ends_nothing_for_the_others() {
    let mut rig =
        Rig::seated("duel", 3, json!({ "seats": 3, "rounds": 2 }), "Ts 7c 7d Th 8c 8d  Ks Kc Qs 5c");
    rig.play("0 bet 20");
    rig.leave(0);
    rig.play("1 stand, 2 stand, 1 bet 10, 1 stand, 2 stand");
    assert_eq!(rig.ranking(), json!([[1, 1, 90, 2], [2, 2, 70, 2], [3, 0, 140, 1]]));
}
