//! Plans against known answers, the exact edge and brute force.

use cardroom_protocol::{BettingPlan, Chips, PlanRequest, PlanVerdict};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::{PlanTerms, Survey, read_plan, ruin, write_plan};

fn terms(request: Value) -> PlanTerms {
    let request: PlanRequest = serde_json::from_value(request).unwrap();
    PlanTerms::new(&crate::preset(request.preset()).unwrap(), &request).unwrap()
}

fn survey(terms: &PlanTerms) -> Survey {
    terms.survey(0, 0..terms.blocks())
}

fn plan(request: Value) -> BettingPlan {
    let terms = terms(request);
    terms.price(&survey(&terms))
}

#[test]
fn plans_match_a_billion_rounds_on_another_simulator() {
    for line in include_str!("../../../../tests/data/count-plans.jsonl").lines() {
        let mut known: Value = line.parse().unwrap();
        known["ask"]["rounds"] = 2_000_000.into();
        let (plan, expected) =
            (plan(known["ask"].take()), |field: &str| known["expect"][field].as_f64().unwrap());
        let error = plan.stderr.hypot(expected("stderr"));
        assert!(
            (plan.win_per_round - expected("win_per_round")).abs() < 3.0 * error && error < 0.006,
            "{line}: {plan:?}"
        );
        assert!((plan.sd_per_round / expected("sd_per_round") - 1.0).abs() < 0.02, "{line}: {plan:?}");
        for row in known["expect"]["counts"].as_array().unwrap() {
            let found = plan.counts.iter().find(|found| row["true_count"] == found.true_count).unwrap();
            assert!(
                (found.frequency / row["frequency"].as_f64().unwrap() - 1.0).abs() < 0.04,
                "{row}: {found:?}"
            );
            assert!(
                (found.edge - row["edge"].as_f64().unwrap()).abs() < 4.0 * found.stderr + 0.0004,
                "{row}: {found:?}"
            );
        }
    }
}

/// The round engine, the luck that is taken out and the odds engine all have to agree for this. A chart gives up
/// under 0.01% to exact play with this many decks.
#[test]
fn a_flat_bet_from_a_whole_shoe_wins_the_exact_edge_under_every_rule() {
    for (preset, mut rules) in [
        ("vegas", json!({"resplit_aces": true})),
        ("vegas", json!({"hit_split_aces": true, "double": "10-11", "blackjack_pays": "6:5"})),
        ("european", json!({"surrender": "early"})),
        (
            "european",
            json!({"surrender": "early_ten", "double": "any_two", "max_hands": 4, "resplit_aces": true}),
        ),
        ("classic", json!({})),
    ] {
        (rules["decks"], rules["reshuffle_below"]) = (8.into(), 416.into());
        let plan = plan(
            json!({"preset": preset, "rules": rules, "indices": "none", "ramp": "0:1", "rounds": 1_000_000}),
        );
        let (found, error) = (plan.win_per_round, plan.stderr);
        assert!(
            (found - plan.edge).abs() < 3.0 * error + 0.0001 && error < 0.0002,
            "{rules}: {found} ± {error}, exactly {}",
            plan.edge
        );
    }
}

#[test]
fn the_standard_error_is_how_far_other_seeds_fall() {
    let terms = terms(json!({"preset": "double-deck", "ramp": "0:10,2:80", "rounds": 2}));
    let plans: Vec<_> = (0..12).map(|seed| terms.price(&terms.survey(seed, 0..terms.blocks()))).collect();
    let mean =
        |figure: &dyn Fn(&BettingPlan) -> f64| plans.iter().map(figure).sum::<f64>() / plans.len() as f64;
    let win = mean(&|plan| plan.win_per_round);
    let ratio = mean(&|plan| (plan.win_per_round - win).powi(2)).sqrt() / mean(&|plan| plan.stderr);
    assert!((0.55..1.5).contains(&ratio), "{ratio}");
}

#[test]
fn blocks_add_up_to_the_same_in_any_order_even_in_a_shoe_that_runs_out() {
    let terms =
        terms(json!({"preset": "european", "rules": {"decks": 1, "penetration": 100}, "system": "ko"}));
    let parts: Survey = [terms.survey(3, [33, 0]), terms.survey(3, [1])].into_iter().sum();
    assert_eq!(parts, terms.survey(3, [0, 1, 33]));
}

#[test]
fn the_ramp_found_keeps_its_limits_and_no_other_wins_much_more() {
    let request = |bankroll: i64| json!({"preset": "trainer", "bankroll": bankroll, "spread": "1-8", "rules": {"max_bet": 500}, "rounds": 1_000_000});
    let survey = survey(&terms(request(1)));
    for bankroll in [8_000, 25_000, 1_000_000] {
        let best = terms(request(bankroll)).price(&survey);
        let bets: Vec<_> = best.ramp.steps().iter().map(|step| step.1.hundredths() / 100).collect();
        assert!(
            bets.is_sorted()
                && bets.iter().all(|bet| bet % bets[0] == 0 && bet % 10 == 0 && *bet <= 500.min(8 * bets[0])),
            "{bets:?}"
        );
        assert!(best.verdict == PlanVerdict::Wins && best.risk_of_ruin <= 0.05, "{best:?}");
        let results = survey.results();
        for (unit, steps) in (1..=6).flat_map(|unit| (0..8_i32.pow(4)).map(move |steps| (10 * unit, steps))) {
            let bet = |count: i32| {
                f64::from(
                    unit * if count < 1 { 1 } else { 1 + steps / 8_i32.pow(count.min(4) as u32 - 1) % 8 },
                )
            };
            let other = super::Figures::of(&results, bet);
            assert!(
                other.risk_of_ruin(bankroll as f64) > 0.05 || other.win < 1.04 * best.win_per_round,
                "{unit} {steps:o} beats {}",
                best.ramp
            );
        }
    }
}

#[test]
fn a_plan_is_honest_about_a_small_bankroll_a_bad_game_and_a_bad_ramp() {
    let request = |mut more: Value| {
        (more["preset"], more["rounds"]) = ("trainer".into(), 2.into());
        more
    };
    let survey = survey(&terms(request(json!({}))));
    let price = |more| terms(request(more)).price(&survey);
    let small = price(json!({"bankroll": 500}));
    let needed = small.bankroll_needed.unwrap();
    assert!(
        small.verdict == PlanVerdict::BankrollTooSmall
            && small.summary.contains(&format!("needs a bankroll of {needed}"))
    );
    assert_eq!(price(json!({"bankroll": needed})).verdict, PlanVerdict::Wins);
    assert_eq!(price(json!({"bankroll": needed - Chips::whole(2)})).verdict, PlanVerdict::BankrollTooSmall);
    assert_eq!(price(json!({"bankroll": 500, "ramp": "0:10,2:100"})).verdict, PlanVerdict::Risky);
    assert_eq!(price(json!({"spread": "0-4"})).ramp.bet(-1), Chips::ZERO);
    assert_eq!(price(json!({"spread": "1-1"})).verdict, PlanVerdict::Unbeatable);
    let flat = price(json!({"ramp": "0:5"}));
    assert_eq!((flat.verdict, flat.risk_of_ruin, flat.bankroll_needed), (PlanVerdict::Loses, 1.0, None));
    assert!(
        flat.summary.contains('±') && flat.summary.contains("below this table's minimum of 10"),
        "{}",
        flat.summary
    );
    let never = json!(price(json!({"ramp": "0:0,150:10"})));
    assert_eq!(
        (&never["score"], &never["fan"][9]["ruined"], &never["stderr"]),
        (&json!(0.0), &json!(0.0), &json!(0.0))
    );
    for hopeless in
        [json!({"preset": "shark"}), json!({"preset": "vegas", "rules": {"blackjack_pays": "1:1"}})]
    {
        let plan = plan(
            json!({"rounds": 2, "spread": "1-4", "preset": hopeless["preset"], "rules": hopeless.get("rules").unwrap_or(&json!({}))}),
        );
        assert!(
            plan.verdict == PlanVerdict::Unbeatable && plan.summary.starts_with("No ramp wins"),
            "{plan:?}"
        );
    }
}

#[test]
fn the_fan_is_where_bankrolls_that_are_played_out_end() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for win in [0.02, -0.02] {
        let mut play_out = || {
            (0..2000).fold(30.0, |bankroll, _| {
                if bankroll > 0.0 {
                    bankroll + if rng.random_bool(0.5 + win / 2.0) { 1.0 } else { -1.0 }
                } else {
                    0.0
                }
            })
        };
        let ends: Vec<f64> = (0..2000).map(|_| play_out()).collect();
        let share_up_to = |most: f64| ends.iter().filter(|&&end| end <= most).count() as f64 / 2000.0;
        let outlook = ruin::fan(30.0, win, 1.0, 2000.0).pop().unwrap();
        assert!((share_up_to(0.0) - outlook.ruined).abs() < 0.03, "{outlook:?}");
        for (share, bankroll) in [0.05, 0.25, 0.5, 0.75, 0.95].into_iter().zip(outlook.bankrolls) {
            assert!(
                (share_up_to(bankroll) - f64::max(share, outlook.ruined)).abs() < 0.03,
                "{share}: {outlook:?}"
            );
        }
    }
    assert!(ruin::fan(1e9, -1e4, 1.0, 1e5).iter().all(|outlook| outlook.ruined.is_finite()));
}

#[test]
fn stored_json_is_unchanged() {
    let stored = r#"[1,{"preset":"vegas","rules":{"decks":2},"system":"zen","indices":"illustrious-18","ramp":"0:10,2:37.50","bankroll":5000,"spread":"0-8","risk":0.1,"rounds_per_hour":80,"hours":null,"rounds":null}]"#;
    assert_eq!(write_plan(read_plan(stored).unwrap()), stored);
}
