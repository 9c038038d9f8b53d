use cardroom_protocol::{Action, Chips, Code, Run};
use serde_json::json;

use crate::Account;
use crate::testing::{Rig, player};

const A_LOSS: &str = "Ts Tc 6h 9d";

#[test]
fn a_player_below_the_minimum_is_prompted_to_top_up_and_is_not_waited_for() {
    let mut rig = Rig::seated("casino", 1, json!({"bank": 40}), A_LOSS);
    rig.play("0 bet 25");
    rig.refuses("0 top up", Code::NotAllowed, "between rounds");
    rig.play("0 stand");
    rig.join(1).unwrap();
    assert_eq!((rig.you(0).actions, rig.you(0).max_top_up), (vec![Action::TopUp], Some(Chips::whole(25))));
    rig.refuses("0 top up 25.01", Code::BadValue, "up to 25");
    rig.refuses("0 again", Code::NotAllowed, "top up instead");
    rig.play("1 bet 25");
    assert_eq!(rig.view()["round"], 2);
}

#[test]
fn a_placed_bet_does_not_make_room_for_a_top_up() {
    let mut rig = Rig::seated("casino", 2, json!({}), "");
    rig.play("0 bet 5000");
    rig.refuses("0 top up 1", Code::NotAllowed, "you have that");
}

#[test]
fn chips_bought_count_against_a_standing() {
    let mut rig = Rig::seated("casino", 1, json!({}), A_LOSS);
    rig.play("0 bet 300, 0 stand, 0 top up");
    assert_eq!(
        (rig.all_accounts()[0].bank, rig.all_accounts()[0].net()),
        (Chips::whole(10_000), Chips::whole(-300))
    );
}

#[test]
fn a_player_who_is_out_gets_a_summary_and_a_fresh_start_that_hides_no_loss() {
    let mut rig = Rig::seated("classic", 1, json!({}), "As 9c Kd 5h Ts Tc 6h 9d");
    rig.play("0 bet 100, 0 bet 1150, 0 stand");
    rig.join(1).unwrap();
    assert_eq!(rig.you(0).out, Some(Run { rounds: 2, won: 1, best_bank: Chips::whole(1150) }));
    rig.refuses("1 again", Code::NotAllowed, "out, or alone");
    rig.play("0 again");
    assert_eq!(
        (rig.you(0).bank, rig.all_accounts()[0].net()),
        (Some(Chips::whole(1000)), Chips::whole(-1000))
    );
}

#[test]
fn a_bank_stops_at_the_largest() {
    let mut rig = Rig::seated("classic", 0, json!({}), "As 9c Kd 5h");
    rig.accounts.insert(
        player(0),
        Account::open(
            player(0),
            "P0".parse().unwrap(),
            Some(crate::table::Banking {
                bank: Chips::MAX_BANK - Chips::whole(1),
                top_up: false,
                min_bet: Chips::ZERO,
            }),
        ),
    );
    rig.join(0).unwrap();
    rig.refuses("0 bet 1,000,000,000.01", Code::BadValue, "maximum");
    rig.play("0 bet 1,000,000,000");
    assert_eq!(rig.you(0).bank, Some(Chips::MAX_BANK));
}
