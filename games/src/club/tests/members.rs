//! Roles, and what organisers can do about a member.

use cardroom_protocol::{Code, Departure, LinkCode, Refusal, Role};
use serde_json::{Value, json};

use super::Night;
use crate::club::{Club, ClubInput};
use crate::testing::{opening, player};
use crate::{Input, Table};

fn about(kind: &str, member: &str) -> Value {
    json!({ "type": kind, "member": member })
}

fn code_for(night: &mut Night, by: usize, member: &str) -> LinkCode {
    night.send(by, about("recover_member", member)).unwrap().recovery.unwrap().1
}

fn redeem(night: &mut Night, number: usize, code: &LinkCode) -> Result<(), Refusal> {
    night
        .input(ClubInput::Join {
            player: player(number),
            name: "New phone".parse()?,
            code: Some(code.clone()),
        })
        .map(drop)
}

fn promote(night: &mut Night, member: &str) {
    night.send(0, json!({ "type": "set_role", "member": member, "role": "organiser" })).unwrap();
}

#[test]
fn a_guest_has_none_of_an_organisers_commands_even_when_no_organiser_is_there() {
    let mut night = Night::started(3, json!({ "programme": "evening" }));
    night.disconnect(0, true);
    let plain = "lock_club call create_tournament add_entrant_bot remove_entrant_bot start_tournament pause_tournament end_stage cancel_tournament new_season";
    let commands = plain.split(' ').map(|kind| json!({ "type": kind }));
    let commands =
        commands.chain(["remove_member", "readmit_member", "recover_member"].map(|kind| about(kind, "P2")));
    for command in commands.chain([
        json!({ "type": "name_club", "name": "Mine" }),
        json!({ "type": "rename_member", "member": "P2", "name": "X" }),
    ]) {
        assert!(night.refusal(1, command).starts_with("Only an organiser can"));
    }
}

#[test]
fn an_organiser_has_no_power_over_the_owner_or_another_organiser() {
    let mut night = Night::of(4, 1);
    promote(&mut night, "P1");
    let early = code_for(&mut night, 1, "P2");
    promote(&mut night, "p2");
    for (kind, member) in
        [("remove_member", "P0"), ("recover_member", "P0"), ("remove_member", "P2"), ("recover_member", "P2")]
    {
        assert!(night.refusal(1, about(kind, member)).contains("owner"));
    }
    assert!(
        night
            .refusal(1, json!({ "type": "set_role", "member": "P3", "role": "organiser" }))
            .contains("Only the owner")
    );
    assert!(
        night
            .refusal(0, json!({ "type": "set_role", "member": "P3", "role": "owner" }))
            .contains("one owner")
    );
    assert_eq!(
        redeem(&mut night, 9, &early).unwrap_err().code,
        Code::BadToken,
        "it was made for a plain member"
    );
    night.send(0, about("remove_member", "P2")).unwrap();
    night.send(1, about("readmit_member", "P2")).unwrap();
    assert_eq!(night.you(2).member.role, Role::Member);
}

#[test]
fn a_lock_keeps_out_only_newcomers() {
    let mut night = Night::of(3, 1);
    night.send(2, json!({ "type": "leave_club", "for_good": true })).unwrap();
    night.order("lock_club");
    night.disconnect(1, false);
    night.join(1).unwrap();
    assert!([2, 3].iter().all(|&number| night.join(number).unwrap_err().message.contains("locked")));
}

#[test]
fn a_removed_member_is_sent_from_the_club_and_their_table_until_let_back() {
    let mut night = Night::started(2, json!({ "programme": "evening" }));
    let [table, _] = [0, 1].map(|number| night.sit(number));
    assert_eq!(
        night.send(0, about("remove_member", "P1")).unwrap().sent_away,
        [(player(1), Departure::Kicked)]
    );
    night.sync();
    assert!(night.join(1).is_err() && night.enter(1, table, false).is_err());
    assert_eq!(night.you(0).removed[0].player, player(1));
    night.say(0, table, "bet 10").unwrap();
    assert_eq!(night.tables[&table].round(), 1, "they are not waited for");

    night.send(0, about("readmit_member", "P1")).unwrap();
    night.sync();
    night.join(1).unwrap();
    assert_eq!(night.sit(1), table);
}

#[test]
fn names_are_unlike_each_other_and_one_that_an_organiser_gave_sticks_at_the_table_too() {
    let mut night = Night::started(2, json!({ "programme": "evening" }));
    night.input(ClubInput::Join { player: player(2), name: "ｐ1".parse().unwrap(), code: None }).unwrap();
    assert_eq!(night.you(2).member.name.as_str(), "ｐ1 2");
    night.send(0, json!({ "type": "rename_member", "member": "P1", "name": "Grace" })).unwrap();
    night.sync();
    let table = night.sit(1);
    night.input(ClubInput::Rename { player: player(1), name: "Rude".parse().unwrap() }).unwrap();
    night.at(table, Input::Rename { player: player(1), name: "Rude".parse().unwrap() }).unwrap();
    assert_eq!(
        [night.row(1).name.as_str(), night.tables[&table].name_of(player(1)).unwrap().as_str()],
        ["Grace"; 2]
    );
}

#[test]
fn a_code_moves_a_membership_with_its_results_and_its_seat_once() {
    let mut night = Night::started(2, json!({ "programme": "class" }));
    _ = [0, 1].map(|number| night.play_alone(number, 10, 0));
    let code = code_for(&mut night, 0, "P1");
    night.start(json!({ "programme": "class" }));
    let table = night.sit(1);
    night.say(1, table, "bet 500").unwrap();
    let bank = night.tables[&table].you(player(1)).bank;
    assert!(!night.club.snapshot().contains(code.as_str()));
    // They opened the link on the new phone before they had the code.
    night.join(5).unwrap();
    night.order("lock_club");
    redeem(&mut night, 5, &code).unwrap();
    night.sync();

    let you = night.you(5);
    assert_eq!(
        (you.member.name.as_str(), you.season.unwrap().points, night.view().member_count),
        ("P1", 1.5, 2)
    );
    assert_eq!((night.sit(5), night.tables[&table].you(player(5)).bank), (table, bank));
    assert!(night.club.you(player(1), night.now).is_err() && night.enter(1, table, false).is_err());
    assert_eq!(redeem(&mut night, 6, &code).unwrap_err().code, Code::BadToken);
    assert_eq!(night.club.people(&[1])[0].as_ref().unwrap().player, player(5));
    night.reload();
}

#[test]
fn a_code_expires_and_never_takes_its_users_own_results() {
    let mut night = Night::started(3, json!({ "programme": "class" }));
    _ = [0, 1, 2].map(|number| night.play_alone(number, 10, 0));
    night.order("new_season");
    let code = code_for(&mut night, 0, "P1");
    assert!(
        [0, 2]
            .iter()
            .all(|&number| redeem(&mut night, number, &code).unwrap_err().message.contains("of your own"))
    );
    night.now = night.now + Club::RECOVERY_LASTS;
    assert_eq!(redeem(&mut night, 5, &code).unwrap_err().code, Code::BadToken);
}

#[test]
fn a_call_sends_everyone_present_to_a_members_table_but_not_next_week() {
    let mut night = Night::of(3, 1);
    let table = Table::open(&opening("vegas", &json!({})), &mut Default::default).unwrap().listing();
    night.input(ClubInput::List { player: player(1), table: table.clone() }).unwrap();
    let tables = |night: &Night| [0, 1, 2].map(|number| night.you(number).table == Some(table.table));
    assert_eq!((night.view().tables.len(), tables(&night)), (1, [false, true, false]));
    let first_call = night.you(1).table_since;
    night.disconnect(2, false);
    night.order("call");
    assert_eq!(tables(&night), [true, true, false]);
    assert!(night.you(1).table_since > first_call);
    assert!(
        night
            .refusal(2, json!({ "type": "unlist_club_table", "table": "TEST" }))
            .contains("whoever opened it")
    );
    night.wait(3600);
    assert_eq!(tables(&night), [false; 3]);
}

#[test]
fn a_club_takes_5000_members() {
    let mut night = Night::of(5000, 1);
    assert_eq!(night.join(5000).unwrap_err().code, Code::TableFull);
    night.send(0, about("remove_member", "P4999")).unwrap();
    night.join(5000).unwrap();
    assert!(night.refusal(0, about("readmit_member", "P4999")).contains("full"));
}

#[test]
fn a_code_is_no_way_to_play_a_duplicate_deal_twice_or_back_in_for_a_removed_organiser() {
    let mut night = Night::of(4, 1);
    promote(&mut night, "P3");
    let [by_owner, by_organiser] =
        [(0, "P1"), (3, "P2")].map(|(by, member)| code_for(&mut night, by, member));
    night.send(0, about("remove_member", "P3")).unwrap();
    assert_eq!(redeem(&mut night, 9, &by_organiser).unwrap_err().code, Code::BadToken);

    night.start(json!({ "programme": "class" }));
    night.play_alone(2, 10, 0);
    assert!(redeem(&mut night, 2, &by_owner).unwrap_err().message.contains("once the stage has ended"));
    assert!(night.refusal(0, about("recover_member", "P1")).contains("You are playing"));
}

#[test]
fn someone_who_has_left_can_still_be_renamed_and_removed() {
    let mut night = Night::of(2, 1);
    night.send(1, json!({ "type": "leave_club", "for_good": true })).unwrap();
    night.send(0, json!({ "type": "rename_member", "member": "P1", "name": "Polite" })).unwrap();
    night.send(0, about("remove_member", "Polite")).unwrap();
    assert!(night.join(1).unwrap_err().message.contains("removed"));
}

#[test]
fn a_leader_who_is_removed_ranks_last() {
    let mut night = Night::started(2, json!({ "programme": "class", "stages": 3, "break_seconds": 5 }));
    _ = [(0, 3), (1, 0)].map(|(number, hits)| night.play_alone(number, 10, hits));
    assert_eq!(night.row(0).rank, 2);
    night.send(0, about("remove_member", "P1")).unwrap();
    night.wait(5);
    assert_eq!((night.is_over(), night.row(0).rank, night.you(0).season.unwrap().wins), (true, 1, 1));
}

#[test]
fn a_tables_name_is_no_way_to_tell_the_club_a_secret() {
    let mut night = Night::started(2, json!({ "games": [{ "preset": "cows-and-bulls" }] }));
    let table = Table::open(&opening("vegas", &json!({})), &mut Default::default).unwrap();
    night
        .input(ClubInput::List { player: player(1), table: table.named("It is 1234".parse().ok()).listing() })
        .unwrap();
    assert_eq!(night.view().tables[0].name, None);
}

#[test]
fn a_forgotten_owners_club_gets_a_new_owner_and_keeps_its_name_unless_that_is_theirs() {
    for (before, after) in
        [("Thursdays", "Thursdays"), ("P0 and friends", "Game night"), ("Ada’s game night", "Game night")]
    {
        let mut night = Night::of(3, 1);
        night.send(0, json!({ "type": "name_club", "name": before })).unwrap();
        night.input(ClubInput::Forget(player(0))).unwrap();
        assert_eq!(night.view().name.as_str(), after);
        assert_eq!([night.you(1).member.role, night.you(2).member.role], [Role::Owner, Role::Member]);
    }
}

#[test]
fn a_membership_that_a_recovery_replaces_keeps_no_name() {
    let mut night = Night::of(3, 1);
    let code = code_for(&mut night, 0, "P1");
    redeem(&mut night, 2, &code).unwrap();
    assert!(!night.club.snapshot().contains("\"P2\""));
}
