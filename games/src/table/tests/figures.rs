//! The figures that a table gives of itself and its players.

use cardroom_protocol::{Chips, Code, Command, Voided, words};
use serde_json::json;

use crate::testing::{Rig, player};

#[test]
fn a_stake_in_play_is_not_yet_lost() {
    let mut rig = Rig::seated("casino", 1, json!({}), "Ts 9c Th 8d 5s 9h 6h 7d");
    rig.play("0 bet 100, 0 stand, 0 bet 1000");
    let standing = rig.table.accounts_with_stakes().next().unwrap().standing(1);
    assert_eq!((standing.net, standing.bank), (Chips::whole(100), Chips::whole(10_100)));
}

#[test]
fn someone_who_has_never_bet_ranks_below_a_loser() {
    let mut rig = Rig::seated("casino", 2, json!({}), "Ts Tc 2h Kd");
    rig.play("0 sit out, 1 bet 10000, 1 stand");
    let merits: Vec<_> = rig.table.accounts_with_stakes().map(|account| account.merit()).collect();
    assert!(merits[0] < merits[1] && merits[1] < 0, "{merits:?}");
}

#[test]
fn history_has_the_insurance_that_makes_a_round_add_up() {
    for (hole, insurance_net, net) in [("Kd", 20, 0), ("6d", -10, 10)] {
        let mut rig = Rig::seated("vegas", 1, json!({}), &format!("Ts Ac 9s {hole} Th"));
        rig.play("0 bet 20, 0 insure");
        let _ = rig.send(0, None, crate::testing::command("stand"));
        let seat = json!(rig.history[0].seats[0]);
        assert_eq!(
            (&seat["insurance"], &seat["net"]),
            (&json!({ "stake": 10, "net": insurance_net }), &json!(net))
        );
    }
}

#[test]
fn again_asks_first_only_when_it_would_throw_chips_away() {
    let mut rig = Rig::seated("casino", 1, json!({}), "Ts 9c Th 8d 5s 9h 6h Kd");
    rig.play("0 bet 10000, 0 stand");
    let asked = words::parse("again", &rig.you(0)).unwrap_err();
    assert!(asked.code == Code::NotAllowed && asked.message.contains("20,000"), "{asked}");
    assert_eq!(words::parse("again yes", &rig.you(0)), Ok(Command::Again {}));
    rig.play("0 bet 10025, 0 stand");
    assert_eq!(words::parse("again", &rig.you(0)), Ok(Command::Again {}));
}

#[test]
fn a_listing_has_the_rules_that_differ_from_its_preset() {
    let rules = json!({ "blackjack_pays": "1:1", "dealer": "optimal", "min_bet": 25 });
    let rig = Rig::seated("casino", 0, rules, "");
    for table in [&rig.table, &rig.restored()] {
        assert_eq!(
            json!(table.listing().changed_rules),
            json!({ "blackjack_pays": "1:1", "dealer": "optimal" })
        );
    }
    for preset in crate::presets() {
        assert!(Rig::seated(&preset.preset, 0, json!({}), "").table.listing().changed_rules.is_empty());
    }
}

#[test]
fn a_voided_round_returns_all_that_was_staked_and_says_so_until_the_next_move() {
    let mut rig = Rig::seated("vegas", 1, json!({}), "8s Ac 8h 6d 3c");
    rig.play("0 bet 100, 0 insure, 0 split");
    rig.restore_backup();
    rig.restart();
    rig.join(0).unwrap();
    let you = rig.table.you(player(0));
    assert_eq!(you.voided, Some(Voided { round: 1, returned: Chips::whole(250) }));
    assert_eq!((you.bank, &rig.view()["restored"]["from_round"]), (Some(Chips::whole(10_000)), &json!(1)));
    rig.play("0 bet 100");
    assert_eq!((rig.you(0).voided, &rig.view()["round"]), (None, &json!(2)));
}
