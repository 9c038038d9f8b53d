//! Setting a tournament up, steering it, and the season that comes of it.

use cardroom_protocol::{Chips, TournamentPhase, YourStatus};
use serde_json::{Value, json};

use super::Night;
use crate::club::{ClubInput, RecordKind, Results, programmes};
use crate::testing::player;

fn two_stages(break_seconds: Value) -> Value {
    json!({ "games": [{ "preset": "vegas", "rules": { "seats": 1, "rounds": 2 } }], "stages": 2, "break_seconds": break_seconds })
}

#[test]
fn a_bad_plan_is_refused_with_its_cause() {
    let game = |preset: &str, rules: Value| json!([{ "preset": preset, "rules": rules }]);
    let vegas = game("vegas", json!({}));
    let cases = [
        (json!({}), "needs games"),
        (json!({ "games": [] }), "needs games"),
        (json!({ "programme": "evenign" }), "Did you mean evening?"),
        (json!({ "games": game("vegsa", json!({})) }), "There is no preset"),
        (
            json!({ "games": [{ "preset": "vegas" }, { "preset": "duel" }], "deal": "duplicate" }),
            "Game 2: duplicate is for",
        ),
        (json!({ "games": game("cows-and-bulls", json!({})), "score": "skill" }), "skill is for"),
        (json!({ "games": game("cows-and-bulls", json!({ "rounds": 3 })) }), "no rule \"rounds\""),
        (json!({ "games": game("duel", json!({ "seats": 3 })) }), "in pairs"),
        (json!({ "games": game("vegas", json!({ "seats": 3 })), "deal": "duplicate" }), "plays alone"),
        (json!({ "games": game("vegas", json!({ "rounds": null })) }), "must end"),
        (json!({ "games": game("vegas", json!({ "rounds": 1001 })) }), "rounds takes"),
        (json!({ "games": vec![json!({ "preset": "vegas" }); 21] }), "at most 20"),
        (json!({ "games": vegas, "stages": 0 }), "from 1 to 20"),
        (json!({ "games": vegas, "stages": 21 }), "from 1 to 20"),
        (json!({ "games": vegas, "stages": 2, "format": "knockout" }), "only for the format points"),
        (json!({ "games": vegas, "break_seconds": 3601 }), "break_seconds takes"),
        (json!({ "games": vegas, "name": " " }), "A tournament's name"),
    ];
    let mut night = Night::of(2, 1);
    for (mut command, cause) in cases {
        command["type"] = "create_tournament".into();
        let why = night.refusal(0, command);
        assert!(why.contains(cause), "{cause}: {why}");
    }
}

#[test]
fn every_programme_is_a_good_plan_and_what_is_not_given_has_its_default() {
    let mut night = Night::of(2, 1);
    for programme in programmes() {
        night.send(0, json!({ "type": "create_tournament", "programme": programme.title })).unwrap();
    }
    night
        .send(
            0,
            json!({ "type": "create_tournament", "games": [{ "preset": "vegas" }, { "preset": "duel" }] }),
        )
        .unwrap();
    let shown = json!(night.tournament());
    for (field, value) in [
        ("format", json!("points")),
        ("stages", json!(2)),
        ("deal", json!("shared")),
        ("score", json!("chips")),
        ("break_seconds", json!(20)),
    ] {
        assert_eq!(shown[field], value);
    }
    assert_eq!(shown["games"][0]["rules"], json!({ "advice": false, "rounds": 10 }));
}

#[test]
fn entrants_are_those_present_who_do_not_sit_out_and_it_takes_two() {
    let mut night = Night::of(3, 1);
    assert!(night.refusal(0, json!({ "type": "start_tournament" })).contains("no tournament"));
    night.send(0, json!({ "type": "enter", "playing": false })).unwrap();
    night.send(0, json!({ "type": "create_tournament", "programme": "evening" })).unwrap();
    night.disconnect(2, false);
    assert!(night.refusal(0, json!({ "type": "start_tournament" })).contains("only one"));
    night.order("add_entrant_bot");
    night.order("start_tournament");
    night.join(2).unwrap();
    assert_eq!(
        [0, 1, 2].map(|number| night.you(number).status),
        [YourStatus::SittingOut, YourStatus::Playing, YourStatus::Entered]
    );
    for command in [json!({ "type": "start_tournament" }), json!({ "type": "add_entrant_bot" })] {
        assert!(night.refusal(0, command).contains("already started"));
    }
    assert!(
        night
            .refusal(0, json!({ "type": "create_tournament", "programme": "class" }))
            .contains("one at a time")
    );
}

#[test]
fn a_break_lasts_its_seconds_or_until_an_organiser_ends_it() {
    for (break_seconds, lasts) in [(json!(5), 4), (Value::Null, 100)] {
        let mut night = Night::started(2, two_stages(break_seconds.clone()));
        _ = [0, 1].map(|number| night.play_alone(number, 10, 0));
        night.wait(lasts);
        assert_eq!((night.tournament().phase, night.you(0).table), (TournamentPhase::Break, None));
        if break_seconds.is_null() {
            night.order("start_tournament")
        } else {
            night.wait(1)
        }
        let table = night.sit(0);
        assert_eq!(night.tables[&table].you(player(0)).bank, Some(Chips::whole(10_000)));
    }
}

#[test]
fn a_pause_stops_time_outs_and_breaks_and_gives_a_whole_turn_back() {
    let mut night = Night::started(2, two_stages(json!(5)));
    let [table, _] = [0, 1].map(|number| night.sit(number));
    night.wait(25);
    night.order("pause_tournament");
    night.wait(300);
    assert!(night.tables[&table].view().table().tournament.unwrap().paused);
    night.send(0, json!({ "type": "pause_tournament", "paused": false })).unwrap();
    night.sync();
    night.wait(29);
    assert_eq!(night.tables[&table].round(), 0);
    night.wait(1);
    assert_eq!(night.tables[&table].round(), 1);

    _ = [0, 1].map(|number| night.play_alone(number, 10, 0));
    night.order("pause_tournament");
    night.wait(300);
    assert_eq!(night.tournament().phase, TournamentPhase::Break);
}

#[test]
fn a_stage_that_is_ended_early_is_ranked_as_it_stands_in_every_game() {
    let mut night = Night::started(5, json!({ "programme": "evening", "break_seconds": 0 }));
    let [table, ..] = [0, 1, 2, 3, 4].map(|number| night.sit(number));
    (0..5).for_each(|number| night.say(number, table, &format!("bet {}", 10 + number)).unwrap());
    night.order("end_stage");
    for seat in &night.history[&table][0].seats {
        assert_eq!(
            night.tournament().ranking.iter().find(|row| row.player == seat.player).unwrap().net,
            seat.net
        );
    }
    (2..=4).for_each(|_| night.order("end_stage"));
    assert!(night.is_over() && night.tables.values().all(|table| table.has_result()));
    assert_eq!(night.tournament().ranking.iter().map(|row| row.points).sum::<f64>(), 4.0 * 10.0);
}

#[test]
fn a_result_counts_once_however_often_and_late_it_comes() {
    let mut night = Night::started(2, two_stages(json!(0)));
    let first = night.play_alone(0, 10, 0);
    let report = ClubInput::Report(night.tables[&first].report(night.now).unwrap());
    assert!(night.input(report).unwrap().step.is_none());
    night.play_alone(1, 10, 0);
    let (before, late) = (night.view(), ClubInput::Report(night.tables[&first].report(night.now).unwrap()));
    night.input(late).unwrap();
    assert_eq!(night.view(), before);
}

#[test]
fn a_stage_opens_the_same_tables_after_a_crash() {
    let mut night = Night::of(9, 1);
    night.send(0, json!({ "type": "create_tournament", "programme": "evening" })).unwrap();
    night.send(0, json!({ "type": "start_tournament" })).unwrap();
    let codes = |night: &Night| Vec::from_iter(night.club.stage_tables(|_| true).iter().map(|it| it.code));
    let before = codes(&night);
    assert_eq!((before.len(), night.you(0).table), (2, None));
    night.reload();
    assert!(night.club.is_opening());
    assert_eq!(codes(&night), before);
}

#[test]
fn a_cancelled_tournament_gives_no_points_and_a_new_season_starts_from_nothing() {
    let mut night = Night::started(2, two_stages(json!(0)));
    _ = [0, 1].map(|number| night.play_alone(number, 10, 0));
    assert!(night.refusal(0, json!({ "type": "new_season" })).contains("under way"));
    night.order("cancel_tournament");
    assert!(night.tournament().cancelled && night.view().season.is_empty() && night.you(0).table.is_none());

    for _ in 0..2 {
        night.start(json!({ "programme": "class" }));
        _ = [(0, 0), (1, 3)].map(|(number, hits)| night.play_alone(number, 10, hits));
    }
    let season = night.view().season;
    assert_eq!(
        json!(season.iter().map(|row| json!([row.name, row.trend, row.wins])).collect::<Vec<_>>()),
        json!([["P0", [2.0, 4.0], 2], ["P1", [1.0, 2.0], 0]])
    );
    night.order("new_season");
    assert_eq!(
        (night.view().season_info.number, night.view().season.len(), night.view().tournaments_held),
        (2, 0, 2)
    );
    let past = night.records.iter().rfind(|it| (it.kind, it.number) == (RecordKind::Season, 1)).unwrap();
    let Ok(Results::Season(_, rows)) = Results::read(&past.record) else { panic!() };
    assert_eq!(Vec::from_iter(rows.into_iter().map(|(_, row)| row)), season);
}

#[test]
fn sitting_out_lasts_one_tournament_unless_it_is_for_always() {
    let mut night = Night::of(4, 1);
    night.send(2, json!({ "type": "enter", "playing": false })).unwrap();
    night.send(3, json!({ "type": "enter", "playing": false, "always": true })).unwrap();
    night.start(json!({ "programme": "class" }));
    night.order("end_stage");
    assert_eq!([2, 3].map(|number| night.you(number).member.playing), [true, false]);
    night.send(3, json!({ "type": "enter" })).unwrap();
    night.start(json!({ "programme": "class" }));
    night.order("cancel_tournament");
    assert!(night.you(3).member.playing);
    assert!(night.refusal(3, json!({ "type": "enter", "always": true })).contains("playing: false"));
}
