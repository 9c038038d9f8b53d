//! Indices and betting plans: from the command line, over a socket, saved and practised.

use serde_json::{Value, json};

use crate::analysis::{answer, number, printed};
use crate::client::{Client, Wire, column, list};
use crate::server::{Server, run};

const ROUGH: &str = r#"{"type":"plan","preset":"double-deck","rules":{"penetration":"75%"},"system":"zen","indices":"insurance","bankroll":20000,"rounds":1500000}"#;

fn with(field: &str, value: Value) -> String {
    let mut plan: Value = ROUGH.parse().unwrap();
    plan[field] = value;
    plan.to_string()
}

fn finished(client: &mut Client) -> Value {
    client.wait_for(|frame| frame["type"] == "plan" && frame["progress"] == 1.0)
}

#[test]
fn a_chart_lists_indices_only_when_asked() {
    let chart = answer("chart --preset trainer --rules surrender=none --indices illustrious-18");
    let first = &chart["indices"][0];
    assert_eq!(
        json!([first["hand"], first["up"], first["index"], first["below"], first["from"]]),
        json!(["hard 16", "T", 0, "hit", "stand"])
    );
    assert_eq!((&chart["insurance_index"], answer("chart").get("indices")), (&json!(3), None));
    assert!(
        printed("chart --preset european --system ko").contains("the running count, which starts at -20")
    );
}

#[test]
fn a_plans_figures_follow_from_its_win_and_deviation_on_any_number_of_threads() {
    let command =
        "plan --preset trainer --bankroll 10,000 --ramp -1:0,0:10,2:60 --rounds-per-hour 80 --rounds 2";
    let plan = answer(&format!("{command} --threads 1"));
    assert_eq!(plan, answer(&format!("{command} --threads 3")));
    let (win, deviation) = (number(&plan["win_per_round"]), number(&plan["sd_per_round"]));
    let by_count: f64 = list(&plan["counts"])
        .iter()
        .map(|row| number(&row["frequency"]) * number(&row["edge"]) * number(&row["bet"]))
        .sum();
    for (field, expected) in [
        ("win_per_round", by_count),
        ("win_per_hour", 80.0 * win),
        ("sd_per_hour", 80.0_f64.sqrt() * deviation),
        ("n0", (deviation / win).powi(2)),
        ("score", 1e6 * (win / deviation).powi(2)),
        ("risk_of_ruin", (-2.0 * win * 10_000.0 / deviation.powi(2)).exp()),
    ] {
        assert!((number(&plan[field]) / expected - 1.0).abs() < 1e-9, "{field}: {plan}");
    }
    let text = printed(command);
    assert!(text.contains("watch") && text.contains(&format!("{:+.2} ± ", 80.0 * win)), "{text}");
}

#[test]
fn the_simulator_takes_a_count_and_a_ramp_that_watches() {
    let simulated = answer(
        "simulate --preset trainer --rules decks=1 --system hi-opt-2 --indices all --ramp 0:0,4:10 --rounds 500k --seed 1",
    );
    assert!(
        simulated["style"] == "counter"
            && simulated["rounds"] == 500_000
            && number(&simulated["interval"][0]) > 0.02,
        "{simulated}"
    );
}

#[test]
fn a_bad_option_is_refused_with_its_cause() {
    for (command, cause) in [
        ("plan --bankroll -5", "bankroll takes"),
        ("plan --bankroll 10.000", "decimals"),
        ("plan --risk 0.5", "ambiguous"),
        ("plan --ramp 10,20", "count:bet"),
        ("plan --preset duel", "not a blackjack preset"),
        ("plan --preset vegas --rules hole_card=no", "surrender"),
        ("chart --system -1,1,1", "ten tags"),
        ("simulate --style basic --system zen", "counter style"),
        ("simulate --ramp 0:0,99:10 --rounds 100", "watched every round"),
    ] {
        let ran = run(&command.split(' ').collect::<Vec<_>>(), "");
        assert!(!ran.succeeded && ran.err.contains(cause), "{command}: {ran:?}");
    }
}

#[test]
fn a_plan_firms_up_to_the_command_lines_and_a_new_ramp_is_priced_without_more_rounds() {
    let server = Server::start();
    let schema = jsonschema::validator_for(&server.get("/schema.json").1.parse().unwrap()).unwrap();
    let mut ada = server.player("Ada");
    let first = ada.must(ROUGH);
    assert!(number(&first["progress"]) < 1.0 && first["chart"]["insurance_index"].is_i64(), "{first}");
    let last = finished(&mut ada);
    let local = answer(
        "plan --preset double-deck --rules penetration=75 --system zen --indices insurance --bankroll 20000 --rounds 1.5M",
    );
    assert_eq!((&last["counts"], &last["ramp"]), (&local["counts"], &local["ramp"]));
    let repriced = server.player("Bob").must(&with("ramp", json!("0:10")));
    assert_eq!(
        (&repriced["rounds"], &repriced["progress"], &repriced["verdict"]),
        (&last["rounds"], &json!(1.0), &json!("loses"))
    );
    assert_eq!(ada.ask(&with("rounds", json!(1e9 as u64)))["code"], "bad_value");
    for words in ["plan save Lisbon", "practise", "hint", "countdown", "countdown 0", "stats"] {
        ada.must(words);
    }
    ada.frames.iter().for_each(|frame| assert!(schema.is_valid(frame), "{frame}"));
}

#[test]
fn a_plan_is_saved_with_its_player_and_practised_with_its_rules_ramp_and_bots() {
    let mut server = Server::start();
    let mut ada = server.player("Ada");
    assert_eq!(ada.ask("plan save Lisbon")["code"], "not_allowed");
    ada.must(&with("ramp", json!("0:20,3:100")));
    for name in ["Lisbon", "<b>Reno</b>", "LISBON"] {
        ada.must(&format!("plan save {name}"));
    }
    server.crash_and_restart();
    let mut ada = Client::greeted(&server.address, json!({"type": "hello", "token": ada.token}));
    assert_eq!(column(&ada.must("plan delete <b>reno</b>")["plans"], "name"), json!(["Lisbon"]));
    assert_eq!(server.player("Bob").ask("practise Lisbon")["code"], "bad_value");

    let table = ada.must("practise lisbon bots=2");
    assert_eq!(
        json!([
            table["rules"]["reshuffle_below"],
            table["you"]["bank"],
            table["private"],
            list(&table["view"]["seats"]).len()
        ]),
        json!([26, 20000, true, 3])
    );
    ada.must("bet 100");
    let grade = ada.wait_for(|frame| frame["type"] == "grade");
    assert!(
        grade["standard"] == "count" && grade["reason"].as_str().unwrap().contains("says bet 20"),
        "{grade}"
    );
    let kinds = ada.must("stats")["practice"]["kinds"].clone();
    assert!(kinds[0]["kind"] == "bet" && number(&grade["cost"]) > 0.1, "{kinds}");
    assert!((number(&kinds[0]["cost_per_hour"]) - 100.0 * number(&grade["cost"])).abs() < 1e-9, "{kinds}");
    assert_eq!(ada.must("practise Lisbon drill=indices")["view"]["drill"], "indices");
}

#[test]
fn a_player_keeps_at_most_twenty_plans() {
    let server = Server::start();
    let mut ada = server.player("Ada");
    ada.must(&with("rounds", json!(2)));
    (1..=20).for_each(|number| drop(ada.must(&format!("plan save {number}"))));
    assert_eq!(ada.ask("plan save 21")["code"], "not_allowed");
    assert_eq!(list(&ada.must("plan save 7")["plans"]).len(), 20);
}

#[test]
fn a_european_hand_and_an_index_drill_read_well_in_words() {
    let server = Server::start();
    let mut ada = Wire::open(&server.address, "/");
    ada.type_until("create european stack=6s,Kc,5h,Td,As", "Your bet?");
    assert!(!ada.type_until("bet 100", "against K♣").contains("??"));
    assert!(ada.type_until("double", "the dealer has blackjack").contains("Dealer gets A♠"));
    ada.type_until("create trainer drill=indices insurance=no max_hands=1", "graded by the count hi-lo");
    // A natural in the hole ends about one round in thirty before any choice.
    while !ada.type_until("bet 10\nping", "answering").contains("True count") {}
}
