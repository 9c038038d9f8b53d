//! Leaving holds nobody up, and one can come back.

use cardroom_protocol::{Chips, TournamentPhase, YourStatus};
use serde_json::json;

use super::Night;
use crate::Input;
use crate::testing::player;

fn alone() -> serde_json::Value {
    json!({ "games": [{ "preset": "vegas", "rules": { "seats": 1, "rounds": 3 } }] })
}

#[test]
fn a_table_deals_once_its_players_have_come_or_after_30_s_without_the_rest() {
    let mut night = Night::started(2, json!({ "games": [{ "preset": "vegas" }] }));
    let table = night.sit(0);
    night.wait(29);
    assert!(night.say(0, table, "bet 10").unwrap_err().message.contains("when its players have come"));
    night.wait(1);
    night.say(0, table, "bet 10").unwrap();
    assert_eq!(night.tables[&table].round(), 1, "the absent one has bet the minimum");

    let mut night = Night::started(2, json!({ "games": [{ "preset": "vegas" }] }));
    let [table, _] = [0, 1].map(|number| night.sit(number));
    assert!(night.tables[&table].is_in_match());
}

#[test]
fn someone_who_leaves_a_table_keeps_the_seat_is_not_waited_for_and_can_come_back() {
    let mut night = Night::started(2, json!({ "games": [{ "preset": "vegas" }] }));
    let [table, _] = [0, 1].map(|number| night.sit(number));
    night.at(table, Input::Leave { player: player(1) }).unwrap();
    night.at(table, Input::Disconnect { player: player(1) }).unwrap();
    night.say(0, table, "bet 10").unwrap();
    while night.tables[&table].is_in_round() {
        night.say(0, table, "stand").or_else(|_| night.say(0, table, "insure no")).unwrap();
    }
    assert_eq!(night.history[&table][0].seats.len(), 2);

    night.sit(1);
    night.say(0, table, "bet 10").unwrap();
    assert_eq!(night.tables[&table].round(), 1, "they are waited for again");
    night.say(1, table, "bet 50").unwrap();
    assert_eq!(night.tables[&table].round(), 2);
}

#[test]
fn a_deserted_table_stands_still_while_others_play_and_is_played_out_once_they_have_finished() {
    let mut night = Night::started(
        2,
        json!({ "games": [{ "preset": "vegas", "rules": { "seats": 1, "rounds": 3, "turn_seconds": 600 } }] }),
    );
    let [_, deserted] = [0, 1].map(|number| night.sit(number));
    night.at(deserted, Input::Disconnect { player: player(1) }).unwrap();
    night.wait(300);
    assert_eq!(night.rounds_left(deserted), 3);

    night.play_alone(0, 10, 0);
    assert_eq!(night.you(0).status, YourStatus::Finished);
    night.wait(1);
    assert!(night.is_over());
    let bets = Vec::from_iter(night.history[&deserted].iter().map(|round| round.seats[0].bet));
    assert_eq!(bets, [Chips::whole(10); 3]);
}

#[test]
fn every_game_ends_by_itself_if_no_entrant_ever_sits_down() {
    for (format, bots) in [("points", 0), ("points", 3), ("knockout", 0), ("knockout", 9)] {
        let mut night = Night::of(5, 2);
        night.send(0, json!({ "type": "create_tournament", "programme": "evening", "format": format, "break_seconds": 0 })).unwrap();
        (0..bots).for_each(|_| {
            drop(night.send(0, json!({ "type": "add_entrant_bot", "style": "counter" })).unwrap())
        });
        night.order("start_tournament");
        night.wait(4 * 35);
        assert!(night.is_over(), "{format} with {bots} bots is at stage {}", night.tournament().stage);
        assert_eq!((night.tournament().ranking.len(), night.view().season.len()), (5 + bots, 5));
    }
}

#[test]
fn someone_who_is_there_but_never_moves_holds_the_rest_up_for_only_two_time_outs() {
    let mut night =
        Night::started(2, json!({ "games": [{ "preset": "vegas", "rules": { "seats": 1, "rounds": 50 } }] }));
    night.sit(1);
    night.play_alone(0, 10, 0);
    night.wait(59);
    assert!(!night.is_over());
    night.wait(35);
    assert!(night.is_over());
}

#[test]
fn the_next_stage_does_not_wait_for_someone_who_has_gone_home() {
    let mut night = Night::started(2, json!({ "games": alone()["games"], "stages": 2, "break_seconds": 1 }));
    _ = [0, 1].map(|number| night.play_alone(number, 10, 0));
    night.disconnect(1, true);
    night.wait(1);
    night.play_alone(0, 10, 0);
    night.wait(1);
    assert!(night.is_over());
}

#[test]
fn with_nobody_connected_a_tournament_waits_and_then_gives_everyone_30_s_to_come_back() {
    let mut night = Night::started(2, json!({ "games": alone()["games"], "stages": 2 }));
    let [_, slow] = [0, 1].map(|number| night.sit(number));
    night.reload();
    night.wait(600);
    night.join(0).unwrap();
    night.play_alone(0, 10, 0);
    night.wait(29);
    assert_eq!(night.rounds_left(slow), 3);
    night.wait(3);
    assert_eq!(night.tournament().phase, TournamentPhase::Break);

    night.reload();
    night.wait(600);
    assert_eq!(night.tournament().phase, TournamentPhase::Break);
    night.join(1).unwrap();
    night.wait(20);
    assert_eq!(night.tournament().stage, 2);
}

#[test]
fn only_its_entrants_sit_at_a_table_and_none_of_them_is_its_host() {
    let mut night = Night::started(2, json!({ "games": [{ "preset": "vegas" }] }));
    let [table, _] = [0, 1].map(|number| night.sit(number));
    assert!(night.enter(7, table, true).unwrap_err().message.contains("entrants"));
    night.enter(7, table, false).unwrap();
    for words in ["end", "start", "lock", "kick P1", "add bot", "title Ours", "again", "topup"] {
        assert!(night.say(0, table, words).is_err(), "{words}");
    }
    assert!(!night.tables[&table].is_standing());
}

#[test]
fn a_table_that_the_operator_closes_still_gives_its_result() {
    let mut night = Night::started(2, alone());
    night.play_alone(0, 10, 0);
    let closed = night.sit(1);
    night.say(1, closed, "bet 100").unwrap();
    night.at(closed, Input::Close(crate::Closure::Ordered)).unwrap();
    night.sync();
    assert!(night.is_over());
    assert_eq!(night.row(1).net, night.history[&closed][0].seats[0].net);
}

#[test]
fn a_table_does_not_wait_for_someone_who_leaves_the_club_or_sits_out_before_coming() {
    for sits_out in [false, true] {
        let mut night = Night::started(2, json!({ "games": [{ "preset": "vegas" }] }));
        let table = night.sit(0);
        if sits_out {
            _ = night.send(1, json!({ "type": "enter", "playing": false })).unwrap()
        } else {
            night.disconnect(1, true)
        }
        night.sync();
        assert!(night.tables[&table].is_in_match());
    }
}

#[test]
fn the_first_turn_of_a_stage_is_no_longer_than_any_other() {
    let mut night =
        Night::started(2, json!({ "games": [{ "preset": "video-poker", "rules": { "turn_seconds": 2 } }] }));
    night.reload();
    let table = night.sit(0);
    night.wait(2);
    assert_eq!(night.tables[&table].round(), 1);
}

#[test]
fn coming_and_going_cannot_hold_a_stage_up_for_ever() {
    let mut night = Night::started(
        2,
        json!({ "games": [{ "preset": "vegas", "rules": { "seats": 1, "rounds": 1, "turn_seconds": 5 } }] }),
    );
    night.play_alone(0, 10, 0);
    for _ in 0..10 {
        let Some(table) = night.you(1).table else { break };
        night.sit(1);
        night.at(table, Input::Tick).unwrap();
        night.at(table, Input::Disconnect { player: player(1) }).unwrap();
        night.wait(20);
    }
    assert!(night.is_over());
}
