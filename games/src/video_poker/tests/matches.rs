//! A match of video poker.

use serde_json::json;

use crate::testing::Rig;

#[test]
fn whoever_is_late_plays_one_coin_and_holds_all() {
    let mut rig = Rig::seated("video-poker", 1, json!({ "rounds": 1 }), "Js Jh 2c 2d 9s");
    rig.wait_ms(59_999);
    assert_eq!((&rig.view()["phase"], &rig.view()["coins"]), (&json!("drawing"), &json!(1)));
    rig.wait_ms(1);
    assert_eq!(rig.ranking(), json!([[1, 0, 1001, 1]]));
}

#[test]
fn the_match_ends_with_the_last_coin() {
    let mut rig = Rig::seated("video-poker", 1, json!({ "rounds": 9, "bank": 5.5 }), "Js 3h 2c 7d 9s");
    rig.play("0 deal 5, 0 hold all");
    assert_eq!((rig.ranking(), &rig.view()["phase"]), (json!([[1, 0, 0.5, 1]]), &json!("over")));
}

#[test]
fn leaving_escapes_no_hand_and_wins_nothing() {
    let mut rig = Rig::seated("video-poker", 1, json!({ "rounds": 9 }), "Js 3h 2c 7d 9s");
    rig.play("0 deal 5");
    rig.leave(0);
    assert_eq!((rig.ranking(), &rig.view()["winners"]), (json!([[1, 0, 995, 1]]), &json!([])));
}
