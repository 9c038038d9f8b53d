//! Stand-ins, kicks, locks and watchers.

use cardroom_protocol::{Chips, Code, Person};
use serde_json::json;

use crate::Input;
use crate::testing::{Rig, player};

fn table(players: usize) -> Rig {
    Rig::seated("casino", players, json!({}), "")
}

fn names(people: &[Person]) -> Vec<&str> {
    people.iter().map(|person| person.name.as_str()).collect()
}

fn rename(rig: &mut Rig, number: usize, name: &str) -> bool {
    rig.input(Input::Rename { player: player(number), name: name.parse().unwrap() }).is_ok()
}

#[test]
fn a_stand_in_may_start_play_and_seat_bots_and_no_more() {
    let mut rig = Rig::seated("cows-and-bulls", 3, json!({ "seats": 5 }), "");
    rig.disconnect(0);
    assert_eq!([1, 2].map(|number| rig.you(number).stand_in), [true, false]);
    rig.play("1 add bot");
    for line in ["1 kick P2", "1 unkick P2", "1 lock", "1 remove bot"] {
        rig.refuses(line, Code::NotAllowed, "Only the table's creator");
    }
    rig.play("1 start");
    rig.refuses("1 end", Code::NotAllowed, "Only the table's creator");
    assert!(!rig.you(1).may_end);
}

#[test]
fn a_kick_can_be_undone_and_the_bank_is_still_there() {
    let mut rig = Rig::seated("casino", 2, json!({}), "Ts 9c Th 8d");
    rig.play("0 sit out, 1 bet 100, 1 stand, 0 kick P1");
    rig.restart();
    rig.join(0).unwrap();
    assert_eq!((rig.join(1).unwrap_err().code, names(&rig.you(0).kicked)), (Code::NotAllowed, vec!["P1"]));
    rig.refuses("0 unkick P7", Code::BadValue, "Nobody who was kicked");
    rig.play("0 unkick p1");
    for _ in 0..2 {
        rig.join(1).unwrap();
        assert_eq!((rig.each_seat("bank"), rig.you(0).kicked), (json!([10_000, 10_100]), Vec::new()));
        rig.leave(1);
    }
}

#[test]
fn a_kick_that_only_a_stored_account_knows_of_is_undone_by_id() {
    let mut rig = table(2);
    rig.leave(1);
    rig.accounts.get_mut(&player(1)).unwrap().kicked = true;
    assert_eq!(rig.join(1).unwrap_err().code, Code::NotAllowed);
    rig.play(&format!("0 unkick {}", player(1)));
    rig.join(1).unwrap();
}

#[test]
fn a_player_with_a_bank_at_a_locked_table_comes_back() {
    let mut rig = table(2);
    rig.play("0 lock");
    rig.leave(1);
    assert_eq!((rig.join(1), rig.join(2).unwrap_err().code), (Ok(()), Code::NotAllowed));
}

#[test]
fn the_creator_alone_sees_the_watchers_and_can_remove_one() {
    let mut rig = table(2);
    rig.enter(5, "Eve", false).unwrap();
    rig.enter(6, "Zed", false).unwrap();
    assert_eq!((rig.you(0).watching, names(&rig.you(0).watchers)), (Some(2), vec!["Zed", "Eve"]));
    assert_eq!((rig.you(1).watching, rig.you(1).watchers), (None, Vec::new()));
    rig.play("0 kick eve");
    assert!(!rig.connected.contains(&5) && rig.enter(5, "Ava", false).is_err() && rig.join(5).is_err());
    rig.disconnect(6);
    assert_eq!((rig.you(0).watching, names(&rig.you(0).kicked)), (None, vec!["Eve"]));
    rig.play("0 unkick Eve");
    rig.join(5).unwrap();
}

#[test]
fn a_watcher_has_nobody_elses_name_whoever_came_first() {
    let mut rig = table(1);
    rig.enter(5, "p0", false).unwrap();
    rig.enter(6, "P1", false).unwrap();
    rig.enter(7, "Eve", false).unwrap();
    rig.join(1).unwrap();
    assert!(rename(&mut rig, 7, "P1"));
    let called = [0, 1, 5, 6, 7].map(|number| rig.table.name_of(player(number)).unwrap().as_str());
    assert_eq!(called, ["P0", "P1", "p0 2", "P1 2", "P1 3"]);
}

#[test]
fn a_crowd_of_watchers_is_counted_whole_and_listed_in_part() {
    let mut rig = table(1);
    (1..=300).for_each(|number| rig.enter(number, "Guest", false).unwrap());
    assert_eq!((rig.you(0).watching, rig.you(0).watchers.len()), (Some(300), 20));
}

#[test]
fn a_watcher_among_many_namesakes_is_numbered_on_from_the_last_and_no_number_is_tried_twice() {
    let mut rig = Rig::seated("cows-and-bulls", 0, json!({ "seats": 50, "host_starts": true }), "");
    rig.enter(0, "Guest", false).unwrap();
    (1..=40).for_each(|number| rig.enter(number, "Guest", true).unwrap());
    rig.leave(20);
    rig.enter(41, "Guest", false).unwrap();
    let called = [40, 0, 41].map(|number| rig.table.name_of(player(number)).unwrap().as_str());
    assert_eq!(called, ["Guest 40", "Guest 41", "Guest 42"]);
}

#[test]
fn with_chat_off_only_a_guest_takes_a_new_name() {
    let mut rig = Rig::seated("casino", 1, json!({ "chat": false }), "");
    rig.enter(1, "Guest", true).unwrap();
    assert!(!rename(&mut rig, 1, "Guest 472"));
    assert_eq!(
        [rename(&mut rig, 1, "Bob"), rename(&mut rig, 1, "psst"), rename(&mut rig, 0, "Guest")],
        [true, false, false]
    );
    rig.enter(1, "psst", true).unwrap();
    rig.leave(1);
    rig.enter(1, "psst", true).unwrap();
    assert_eq!(rig.each_seat("name"), json!(["P0", "Bob"]));
}

#[test]
fn a_hand_whose_player_is_kicked_takes_the_cards_that_cannot_bust_it() {
    let mut rig = Rig::seated("casino", 2, json!({}), "Ts 5h 9c Th 3h 8d Kc");
    rig.play("0 bet 100, 1 bet 100, 0 stand, 0 kick P1");
    assert_eq!(rig.accounts[&player(1)].bank, Chips::whole(10_100), "8 takes a card, and 18 beats 17");
}

#[test]
fn unkick_refuses_someone_who_is_here_and_ids_without_end() {
    let mut rig = table(2);
    rig.refuses(&format!("0 unkick {}", player(1)), Code::BadValue, "Nobody who was kicked");
    (100..200).for_each(|number| rig.play(&format!("0 unkick {}", player(number))));
    rig.refuses(&format!("0 unkick {}", player(200)), Code::BadValue, "Nobody who was kicked");
    rig.play(&format!("0 kick P1, 0 unkick {}", player(1)));
}
