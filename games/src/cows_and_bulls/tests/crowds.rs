//! What is shown of an arena too large for one frame.

use std::collections::BTreeSet;

use cardroom_protocol::cows_and_bulls::ArenaYou;
use serde_json::{Value, json};

use crate::testing::Rig;

/// Everyone has the same longest name there is, in bytes.
fn crowd(players: usize, turn_limit: u32) -> Rig {
    let rules = json!({ "seats": players, "turn_limit": turn_limit });
    let mut rig = Rig::open("cows-and-bulls", &rules, &["0472".into()], Some(0), 1).unwrap();
    (0..players).for_each(|number| rig.enter(number, &"🇮🇳".repeat(20), true).unwrap());
    rig
}

fn all_guess(rig: &mut Rig, players: usize, digits: &str) {
    (0..players).for_each(|number| rig.play(&format!("{number} guess {digits}")));
}

fn pages(rig: &Rig) -> Vec<Value> {
    let page = |after: &Value| rig.look_up(0, &format!("board {after}")).unwrap();
    std::iter::successors(Some(page(&json!(0))), |last| last["next"].is_u64().then(|| page(&last["next"])))
        .collect()
}

#[test]
fn a_hundred_are_all_shown_and_fit_a_frame_however_long_the_match() {
    let mut rig = crowd(100, 100);
    (0..100).for_each(|_| all_guess(&mut rig, 100, "1234"));
    let view = rig.view();
    assert_eq!((&view["phase"], view["seats"].as_array().unwrap().len()), (&json!("over"), 100));
    assert!(json!([view, rig.you(0)]).to_string().len() < 60 * 1024);
    for page in pages(&rig) {
        assert!(page.to_string().len() < 32 * 1024);
        assert_eq!(page["places"][0]["digits"].as_array().unwrap().len(), 100);
    }
}

#[test]
fn of_more_only_the_leaders_are_shown_and_the_board_has_everyone_once() {
    let mut rig = crowd(250, 12);
    rig.play("200 guess 0472, 120 guess 0427");
    assert_eq!(rig.each_seat("seat"), json!([0, 1, 2, 3, 4, 5, 6, 7, 120, 200]));
    assert_eq!(
        [120, 121].map(|number| ArenaYou::of(&rig.you(number)).own.map(|own| own.sitter.seat)),
        [None, Some(121)]
    );
    let places: Vec<_> =
        pages(&rig).iter().flat_map(|page| page["places"].as_array().unwrap().clone()).collect();
    assert_eq!([&places[0]["seat"], &places[1]["seat"]], [200, 120]);
    let names: BTreeSet<_> = places.iter().map(|place| place["name"].as_str().unwrap()).collect();
    assert_eq!((places.len(), names.len()), (250, 250));
}
