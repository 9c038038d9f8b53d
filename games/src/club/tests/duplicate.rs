//! Duplicate deals, and ranking by skill.

use cardroom_protocol::{Chips, Drawn, Event, Proof, Standard};
use serde_json::{Value, json};

use super::Night;
use crate::testing::{command, player};
use crate::{Checker, Forgery, Input};

fn plan(score: &str, rounds: u32) -> Value {
    json!({ "games": [{ "preset": "vegas", "rules": { "rounds": rounds } }], "deal": "duplicate", "score": score })
}

fn proofs(night: &Night) -> Vec<Proof> {
    night.history.values().flatten().map(|round| round.proof.clone().unwrap()).collect()
}

#[test]
fn two_who_play_alike_end_alike_and_each_round_starts_the_same_whatever_came_before() {
    let mut night = Night::started(3, plan("chips", 30));
    let [one, twin, other] =
        [(0, 0), (1, 0), (2, 2)].map(|(number, hits)| night.play_alone(number, 10, hits));
    assert_eq!((night.row(0).net, night.row(0).rank), (night.row(1).net, night.row(1).rank));
    assert_ne!(night.row(0).net, night.row(2).net);
    let first_cards = |table| {
        let first = |proof: Proof| {
            if let Drawn::Cards { cards, .. } = proof.drawn { cards[..4].to_vec() } else { panic!() }
        };
        Vec::from_iter(night.history[&table].iter().map(|round| first(round.proof.clone().unwrap())))
    };
    assert_eq!((first_cards(one), first_cards(one)), (first_cards(twin), first_cards(other)));
    assert_ne!(first_cards(one)[0], first_cards(one)[1]);
}

#[test]
fn nothing_of_anothers_play_is_shown_until_the_stage_ends() {
    let mut night = Night::started(2, plan("chips", 5));
    let done = night.play_alone(0, 10, 0);
    assert!(night.tables[&done].is_sealed());
    assert!(night.enter(1, done, false).unwrap_err().message.contains("same cards"));
    assert!(night.enter(1, done, true).is_err());
    let shown = json!([night.view(), night.you(1)]).to_string();
    assert!(!shown.contains(done.as_str()));
    let row = night.row(0);
    assert_eq!(
        (row.net, row.live_rank, row.stage.map(|it| (it.done, it.net, it.rank))),
        (Chips::ZERO, None, Some((true, None, None)))
    );
    assert!(night.club.speaker(player(0)).is_err() && night.club.speaker(player(1)).is_err());

    night.play_alone(1, 10, 0);
    assert!(!night.events.iter().any(|event| matches!(event, Event::Proof { .. })));
    assert_eq!(night.row(0).stage.unwrap().table, Some(done));
    night.enter(1, done, false).unwrap();
    night.club.speaker(player(1)).unwrap();
}

#[test]
fn a_cancelled_stage_shows_its_tables() {
    let mut night = Night::started(2, plan("chips", 5));
    let done = night.play_alone(0, 10, 0);
    night.order("cancel_tournament");
    assert!(night.tables.values().all(|table| !table.is_sealed() && !table.is_in_match()));
    night.enter(1, done, false).unwrap();
    assert!(night.club.orders(night.now).is_empty());
}

#[test]
fn the_commit_comes_before_the_entrants_seeds_and_the_proofs_hold() {
    let mut night = Night::of(2, 3);
    let mut create = plan("chips", 4);
    create["type"] = "create_tournament".into();
    night.send(0, create.clone()).unwrap();
    night.send(0, json!({ "type": "enter", "seed": "forgotten" })).unwrap();
    night.send(0, create).unwrap();
    let commits = night.tournament().commits;
    night.send(1, json!({ "type": "enter", "seed": "lucky7" })).unwrap();
    night.order("start_tournament");
    let table = night.sit(0);
    assert_eq!(night.tables[&table].view().table().commit.as_ref(), commits.first());
    assert!(night.say(0, table, "seed late").is_err());
    let bet = serde_json::from_value(json!({ "type": "bet", "amount": 10, "seed": "ignored" })).unwrap();
    night.at(table, Input::Command { player: player(0), prompt: None, command: bet }).unwrap();
    _ = [(0, 0), (1, 1)].map(|(number, hits)| night.play_alone(number, 10, hits));

    let (proofs, mut checker) = (proofs(&night), Checker::default());
    assert_eq!(proofs.len(), 8);
    for proof in &proofs {
        assert_eq!(json!(proof.seeds), json!(["lucky7"]));
        assert_eq!(proof.round == 1, proof.commit == commits[0]);
        checker.check(proof).unwrap();
    }
}

#[test]
fn a_table_that_was_dealt_from_other_seeds_fails_the_check_beside_the_rest() {
    let [honest, other] = [None, Some("other")].map(|seed| {
        let mut night = Night::of(2, 3);
        night.send(0, json!({ "type": "create_tournament", "programme": "class" })).unwrap();
        seed.iter().for_each(|seed| drop(night.send(1, json!({ "type": "enter", "seed": seed })).unwrap()));
        night.order("start_tournament");
        night.play_alone(usize::from(seed.is_some()), 10, 0);
        proofs(&night).remove(0)
    });
    assert_eq!(Checker::default().check(&other), Ok(()));
    let mut checker = Checker::default();
    checker.check(&honest).unwrap();
    assert_eq!(checker.check(&other), Err(Forgery::UnlikeDuplicate));
}

#[test]
fn after_a_return_to_a_backup_every_table_deals_from_the_same_new_seed() {
    let mut night =
        Night::started(2, json!({ "games": plan("chips", 3)["games"], "deal": "duplicate", "stages": 2 }));
    let before = night.tournament().commits;
    night.restore = Some(77);
    night.reload();
    assert_ne!(night.tournament().commits[1], before[1]);
    assert_eq!(night.view().restored_at_ms, Some(night.now.0));
    for number in [0, 1] {
        night.join(number).unwrap();
        night.play_alone(number, 10, 0);
    }
    let mut checker = Checker::default();
    proofs(&night).iter().for_each(|proof| checker.check(proof).unwrap());
    assert!(proofs(&night).iter().all(|proof| proof.commit != before[0]));
    assert_eq!(night.row(0).net, night.row(1).net);

    night.order("start_tournament");
    let table = night.sit(0);
    assert_eq!(night.tables[&table].view().table().commit.as_ref(), night.tournament().commits.get(1));
}

#[test]
fn skill_ranks_by_value_given_up_whatever_the_bet_and_the_luck() {
    let mut night = Night::of(3, 1);
    night.send(0, json!({ "type": "create_tournament", "programme": "class" })).unwrap();
    night.send(0, json!({ "type": "add_entrant_bot", "style": "perfect" })).unwrap();
    night.order("start_tournament");
    let table = night.sit(0);
    assert!(night.tables[&table].observation(player(0)).is_err(), "advice is off");
    _ = [(0, 10, 0), (1, 70, 0), (2, 10, 3)].map(|(number, bet, hits)| night.play_alone(number, bet, hits));
    night.wait(2);

    let ranking = night.tournament().ranking;
    let (best, [small, large, reckless]) =
        (ranking[0].skill.unwrap(), [0, 1, 2].map(|number| night.row(number)));
    assert!(ranking[0].bot.is_some());
    assert_eq!((best.given_up, best.accuracy), (0.0, 1.0));
    assert_eq!((small.skill, small.points), (large.skill, large.points));
    assert_eq!([ranking[0].points, small.points, reckless.points], [3.0, 1.5, 0.0]);
}

#[test]
fn a_time_out_is_graded_as_the_move_that_it_made_and_as_the_trainer_would() {
    for (preset, bet, kept) in [("vegas", "bet 10", "stand"), ("video-poker", "deal 1", "hold 1 2 3 4 5")] {
        let games = json!([{ "preset": preset, "rules": { "rounds": 8, "insurance": false } }]);
        let games =
            if preset == "vegas" { games } else { json!([{ "preset": preset, "rules": { "rounds": 8 } }]) };
        let mut night = Night::started(
            2,
            json!({ "games": games, "deal": "duplicate", "score": "skill", "advice": true }),
        );
        let (table, mut chips_given_up) = (night.sit(0), 0.0);
        while night.tables[&table].is_in_match() {
            let is_in_round = night.tables[&table].is_in_round();
            let marked =
                night.tables[&table].observation(player(0)).unwrap().mark(&command(kept), Standard::Exact);
            chips_given_up += marked.map_or(0.0, |it| it.grade.cost);
            night.say(0, table, if is_in_round { kept } else { bet }).unwrap();
        }
        night.wait(32);
        let [present, absent] = [0, 1].map(|number| night.row(number).skill.unwrap());
        let staked = 8.0 * if preset == "vegas" { 10.0 } else { 1.0 };
        assert!(
            chips_given_up > 0.0 && (present.given_up - chips_given_up / staked).abs() < 1e-8,
            "{preset}"
        );
        assert_eq!(present, absent, "{preset}");
    }
}

#[test]
fn decisions_that_wait_for_their_grades_survive_a_crash() {
    let play = |has_crash: bool| {
        let mut night = Night::started(2, plan("skill", 6));
        let table = night.sit(0);
        while night.tables[&table].is_in_match() {
            ["bet 10", "stand", "insure no"].iter().find(|words| night.say(0, table, words).is_ok()).unwrap();
        }
        assert!(!night.tables[&table].has_result());
        if has_crash {
            night.reload();
            night.join(1).unwrap();
        }
        night.play_alone(1, 10, 1);
        night.row(0).skill.unwrap()
    };
    assert_eq!(play(true), play(false));
}

#[test]
fn losing_everything_at_once_is_no_way_to_win_by_skill() {
    let rules = json!({ "rounds": 40, "bank": 1000, "min_bet": 1 });
    let mut night = Night::started(
        2,
        json!({ "games": [{ "preset": "vegas", "rules": rules }], "deal": "duplicate", "score": "skill", "advice": true }),
    );
    let table = night.sit(0);
    while night.tables[&table].is_in_match() {
        let (you, faced) =
            (night.tables[&table].you(player(0)), night.tables[&table].observation(player(0)).unwrap());
        let best = faced.game().choose(cardroom_protocol::Style::Perfect).unwrap().command;
        let command = you.max_bet.map_or(best, |most| command(&format!("bet {most}")));
        night.at(table, Input::Command { player: player(0), prompt: None, command }).unwrap();
    }
    night.play_alone(1, 1, 0);
    assert!(night.history[&table].len() < 40 && night.row(0).skill.unwrap().given_up == 0.0);
    assert_eq!([night.row(1).rank, night.row(0).rank], [1, 2]);
}
