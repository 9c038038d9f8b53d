//! Bots: who seats them, when they move, and how they yield to people.

use cardroom_protocol::{Chips, Code, Departure, Event};
use serde_json::json;

use crate::testing::Rig;

/// The person gets 10 and 9, the bot 10 and 2, and the dealer 10 and 7. An 8 comes next.
const BOT_DRAWS: &str = "Ts Tc Td 9h 2d 7s 8c";

fn with_a_bot(stack: &str) -> Rig {
    let mut rig = Rig::seated("casino", 1, json!({}), stack);
    rig.play("0 add bot");
    rig
}

#[test]
fn the_host_seats_bots_which_are_marked_and_named_apart() {
    let mut rig = Rig::seated("casino", 2, json!({"seats": 5}), "");
    rig.refuses("1 add bot", Code::NotAllowed, "Only the host");
    rig.refuses("0 remove bot", Code::NotAllowed, "no bot");
    rig.play("0 add bot, 0 add bot perfect, 0 add bot basic");
    assert_eq!(rig.each_seat("name"), json!(["P0", "P1", "Basic Bot", "Perfect Bot", "Basic Bot 2"]));
    assert_eq!(rig.each_seat("bot"), json!([null, null, "basic", "perfect", "basic"]));
    rig.refuses("0 add bot", Code::TableFull, "Every seat");
    rig.refuses("1 remove bot", Code::NotAllowed, "Only the host");
    rig.play("0 remove bot, 0 kick basic bot");
    assert_eq!(rig.each_seat("name"), json!(["P0", "P1", "Perfect Bot"]));
}

#[test]
fn a_bot_bets_after_a_person_and_pauses_before_each_move() {
    let mut rig = with_a_bot(BOT_DRAWS);
    assert_eq!(rig.table.deadline(), None);
    rig.play("0 bet 100");
    rig.wait_ms(599);
    assert_eq!(rig.view()["phase"], "betting");
    rig.wait_ms(1);
    rig.play("0 stand");
    rig.wait_ms(1199);
    assert_eq!((&rig.view()["turn"], &rig.view()["seats"][1]["hands"][0]["total"]), (&json!(1), &json!(20)));
    rig.wait_ms(1);
    assert_eq!(rig.each_seat("bank"), json!([10_100, 10_025]));
    assert_eq!(rig.table.deadline(), None);
}

#[test]
fn a_bot_is_not_company_so_no_clock_runs() {
    let mut rig = with_a_bot(BOT_DRAWS);
    rig.play("0 bet 100");
    rig.wait_ms(3_600_000);
    assert_eq!((&rig.view()["turn"], rig.table.deadline()), (&json!(0), None));
}

#[test]
fn bots_stop_when_the_last_person_disconnects_and_go_on_after_a_restart() {
    let mut rig = with_a_bot(BOT_DRAWS);
    rig.play("0 bet 100");
    rig.wait_ms(600);
    rig.play("0 stand");
    rig.restart();
    assert_eq!((rig.each_seat("away"), rig.table.deadline()), (json!([true, false]), None));
    rig.join(0).unwrap();
    rig.wait_ms(1200);
    assert_eq!(rig.history.len(), 1);
}

#[test]
fn a_round_that_its_only_person_has_left_still_settles() {
    let mut rig = with_a_bot(BOT_DRAWS);
    rig.play("0 bet 100");
    rig.wait_ms(600);
    rig.leave(0);
    rig.wait_ms(60_000);
    assert_eq!((rig.history.len(), rig.history[0].seats[0].net), (1, Chips::whole(100)));
    assert_eq!(rig.each_seat("name"), json!(["Basic Bot"]));
}

#[test]
fn a_bots_bet_alone_deals_nothing() {
    let mut rig = Rig::seated("casino", 2, json!({}), "");
    rig.play("0 add bot, 0 bet 100");
    rig.wait_ms(600);
    rig.play("0 sit out, 1 sit out");
    rig.wait_ms(3_600_000);
    assert_eq!((&rig.view()["round"], rig.each_seat("bet")), (&json!(0), json!([null, null, 25])));
}

#[test]
fn a_choice_that_comes_back_late_is_dropped() {
    let mut rig = with_a_bot("");
    rig.play("0 bet 100");
    rig.now.0 += 600;
    rig.tick();
    rig.play("0 sit out, 0 remove bot, 0 add bot, 0 bet 100");
    assert!(rig.run_bot_job());
    assert_eq!(rig.each_seat("bet"), json!([100, null]));
}

#[test]
fn a_bot_whose_choice_fails_stands() {
    let mut rig = with_a_bot(BOT_DRAWS);
    rig.play("0 bet 100");
    rig.wait_ms(600);
    rig.play("0 stand");
    rig.now.0 += 600;
    rig.tick();
    let given_up = rig.bot_jobs[0].given_up();
    rig.input(given_up).unwrap();
    assert_eq!(rig.each_seat("bank"), json!([10_100, 9975]));
}

#[test]
fn a_broke_bot_buys_in_again_and_its_loss_stands() {
    for top_up in [true, false] {
        let mut rig = Rig::seated("casino", 1, json!({"bank": 25, "top_up": top_up}), "Ts Tc Td Th 7d 9s");
        rig.play("0 add bot, 0 bet 25");
        rig.wait_ms(600);
        rig.play("0 stand");
        rig.wait_ms(600);
        let bot = rig.table.accounts().nth(1).unwrap();
        assert_eq!((bot.bank, bot.net()), (Chips::whole(25), Chips::whole(-25)));
    }
}

#[test]
fn bots_never_fill_a_standing_table_and_leave_it_with_the_last_person() {
    let mut rig = Rig::open("casino", &json!({"seats": 4}), &[], None, 1).unwrap();
    rig.join(0).unwrap();
    rig.play("0 add bot, 0 add bot counter");
    rig.refuses("0 add bot", Code::TableFull, "kept for a person");
    rig.join(1).unwrap();
    assert_eq!(rig.each_seat("name"), json!(["P0", "Basic Bot", "P1"]));
    rig.refuses("0 kick P1", Code::NotAllowed, "standing table");
    rig.leave(0);
    assert_eq!(rig.view()["host"], 3);
    rig.leave(1);
    assert_eq!(rig.each_seat("name"), json!([]));
}

#[test]
fn a_bot_in_mid_round_says_that_it_will_go_and_a_newcomer_is_told_so() {
    let stack: Vec<_> = BOT_DRAWS.split(' ').map(String::from).collect();
    let mut rig = Rig::open("casino", &json!({"seats": 3}), &stack, None, 1).unwrap();
    rig.join(0).unwrap();
    rig.play("0 add bot, 0 bet 100");
    rig.wait_ms(600);
    rig.join(1).unwrap();
    assert!(rig.join(2).unwrap_err().message.contains("when a bot gives one up"));
    rig.play("0 remove bot");
    assert_eq!(rig.events, [Event::Leaving { seat: 1, why: Departure::Kicked }]);
    rig.play("0 stand");
    rig.join(2).unwrap();
}

#[test]
fn a_move_is_slow_until_its_chart_has_been_worked_out() {
    // No other test has these rules.
    let mut rig = Rig::seated("casino", 1, json!({"decks": 7, "blackjack_pays": "6:5"}), BOT_DRAWS);
    rig.play("0 add bot, 0 bet 100");
    rig.wait_ms(600);
    rig.play("0 stand");
    for is_slow in [true, false] {
        rig.now.0 += 600;
        rig.tick();
        assert_eq!(rig.bot_jobs[0].is_slow(), is_slow);
        rig.run_bot_job();
    }
}
