//! `cardroom odds`, `chart` and `simulate`.

use serde_json::{Value, json};

use crate::server::run;

const HANDS: &str = include_str!("../data/hand-odds.jsonl");
const SHOES: &str = include_str!("../data/shoe-edge.jsonl");

pub(crate) fn values(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// What a command prints, which must fit a terminal unless it is JSON.
pub(crate) fn printed(command: &str) -> String {
    let ran = run(&command.split(' ').collect::<Vec<_>>(), "");
    assert!(ran.succeeded && ran.err.is_empty(), "{command}: {ran:?}");
    assert!(
        command.contains("--json") || ran.out.lines().all(|line| line.chars().count() <= 80),
        "{}",
        ran.out
    );
    ran.out
}

pub(crate) fn answer(command: &str) -> Value {
    serde_json::from_str(&printed(&format!("{command} --json"))).unwrap()
}

pub(crate) fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn a_batch_gives_the_known_answers() {
    let lines = [HANDS, SHOES, include_str!("../data/casino-rules.jsonl")].concat();
    let (known, ran) = (values(&lines), run(&["odds", "--batch"], &lines));
    assert!(ran.succeeded, "{ran:?}");
    assert_eq!(ran.out.lines().count(), known.len());
    for (case, answer) in known.iter().zip(values(&ran.out)) {
        let (expected, found) = match case["expect"].get("ev") {
            Some(moves) => (moves, &answer["ev"]),
            None => (&case["expect"], &answer),
        };
        for (name, value) in expected.as_object().unwrap() {
            assert!((number(&found[name]) - number(value)).abs() < 1e-9, "{case}: {answer}");
        }
    }
}

#[test]
fn a_batch_reads_bare_questions_however_they_were_saved() {
    let lines: Vec<_> = HANDS.lines().take(3).collect();
    let clean = run(&["odds", "--batch"], lines.join("\n"));
    let asks: Vec<_> = values(&lines.join("\n")).iter().map(|case| case["ask"].to_string()).collect();
    let from_windows = format!("\u{feff}{}\r\n\r\n", asks.join("\r\n \r\n"));
    let from_powershell: Vec<_> = from_windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [from_windows.into_bytes(), from_powershell] {
        let ran = run(&["odds", "--batch"], saved);
        assert_eq!((ran.succeeded, ran.out.lines().count(), &ran.out), (true, 3, &clean.out));
    }
}

#[test]
fn a_bad_line_is_named_and_the_rest_are_answered() {
    let faults = [
        (r#"{"hand":["T","6"],"#, "not JSON"),
        ("[1]", "is an object"),
        (r#"{"hand":["T","6"]}"#, "needs up"),
        (r#"{"hand":["T","X"],"up":"T"}"#, r#""X" is not a card"#),
        (r#"{"hand":["T","6","9"],"up":"T"}"#, "bust, at 25"),
        (r#"{"unsen":[4,4,4,4,4,4,4,4,4,16]}"#, "Did you mean unseen?"),
        (r#"{"unseen":[4,4,4]}"#, "10 counts"),
        (r#"{"unseen":[4,4,4,4,4,4,4,4,4,-1]}"#, "whole numbers"),
        (r#"{"unseen":[0,0,0,0,0,0,0,0,0,0],"hand":["T","6"],"up":"T"}"#, "hole card"),
        (r#"{"rules":{"decks":9}}"#, "from 1 to 8"),
    ];
    let input = format!(
        "\n{}\n{}",
        faults.map(|(line, _)| line).join("\n"),
        r#"{"hand":[10,6],"up":"k","rules":{"decks":6.0}}"#
    );
    let ran = run(&["odds", "--batch"], input);
    let answers = values(&ran.out);
    for ((answer, (_, cause)), line) in answers.iter().zip(faults).zip(2..) {
        let error = answer["error"].as_str().unwrap();
        assert!(error.starts_with(&format!("line {line}: ")) && error.contains(cause), "{error}");
        assert_eq!(answer["line"], line);
    }
    assert_eq!(answers[faults.len()], answer("odds T 6 --up T"));
    assert!(!ran.succeeded && ran.err.contains("10 of 11 questions"), "{ran:?}");
}

#[test]
fn a_person_gets_the_best_move_first() {
    let out = printed("odds T 6 --up T --preset vegas");
    assert!(out.contains("Best: surrender.") && out.contains("bet:\n  surrender  -0.5000\n  hit  "), "{out}");
    // Of 309 cards 95 are ten-values, and 1.5 × 95 / 309 − 0.5 is −0.0388.
    assert!(
        printed("odds T 6 --up A --preset vegas").contains("Insurance gains -0.0388 per 1 bet: decline it.")
    );
    assert!(printed("odds 2 2 --up 2 --preset shark --rules max_hands=4").contains("taken as they stand"));
}

#[test]
fn seen_cards_leave_the_shoe_and_move_the_count() {
    let out = printed("odds --rules decks=1 --seen 2,5,5,6 K 9 3");
    assert!(
        out.contains("running +4, true +4.6, with 45 cards unseen") && out.contains("you are ahead"),
        "{out}"
    );
    assert_eq!(
        answer("odds 10h,6 --up q --rules decks=1 --seen AA5"),
        answer("odds T 6 --up T --rules {\"decks\":1} --unseen 2,4,4,4,3,3,4,4,4,14")
    );
    assert!(printed("odds --rules max_hands=4,split_by=value").contains("-0.403%"));
}

#[test]
fn a_mistaken_command_says_what_would_work() {
    for (command, cause) in [
        ("odds T 6", "--up"),
        ("odds T --up 6", "at least two cards"),
        ("odds A A --up A --seen A,A --preset classic", "too many aces: the shoe has only 4"),
        ("chart --preset vagas", "Did you mean vegas?"),
        ("chart --rules {decks:2}", "decks=2,dealer=h17"),
        ("chart --rules vegas", "decks=2,dealer=h17"),
        ("chart --rules dealer=9-11", "dealer takes s17, h17, chase or optimal"),
        ("chart --rules decks=1,decks=2", "given twice"),
        ("chart --rules decks=1 --rules decks=2", "given twice"),
        (r#"chart --rules {"decks":1,"decks":2}"#, "given twice"),
        ("simulate --style countr", "Did you mean counter?"),
        ("simulate --rounds 0", "from 2 to"),
        ("simulate --rounds 2,5", "whole number"),
        ("simulate --threads 0", "--threads"),
    ] {
        let ran = run(&command.split(' ').collect::<Vec<_>>(), "");
        assert!(!ran.succeeded && ran.out.is_empty() && ran.err.contains(cause), "{command}: {ran:?}");
    }
}

#[test]
fn options_take_any_digits() {
    for (typed, plain) in [
        (
            "odds １０ ६ --up ۹ --seen ۲،۵ --rules decks=２，dealer=h۱۷",
            "odds T 6 --up 9 --seen 2,5 --rules decks=2,dealer=h17",
        ),
        ("odds --unseen ４，４，４，４，４，４，４，４，４，１６", "odds --unseen 4,4,4,4,4,4,4,4,4,16"),
        (
            "odds ۱۰d Qd Jd ７d 9h --paytable ۸/۵ --coins ১ --holds ２",
            "odds Td Qd Jd 7d 9h --paytable 8/5 --coins 1",
        ),
        ("simulate --rounds ２k --seed ۴۲ --threads १", "simulate --rounds 2000 --seed 42"),
    ] {
        assert_eq!(answer(typed), answer(plain), "{typed}");
    }
}

#[test]
fn a_chart_follows_the_rules() {
    let out = printed("chart --preset trainer");
    assert!(out.contains("\n  13-14  S   S   S   S   S   H   H   H   H   H\n"), "{out}");
    assert!(out.contains("\n     18  S   Ds  Ds  Ds  Ds  S   S   H   H   H\n"), "{out}");
    let vegas = answer("chart --preset vegas");
    assert_eq!((&vegas["up"][9], &vegas["hard"]["17"][9]), (&json!("A"), &json!(["surrender", "stand"])));
    assert_eq!(vegas["pairs"]["A,A"][0], json!(["split"]));
    let classic = printed("chart --preset classic");
    assert!(!classic.contains("pairs") && !classic.contains("Dh"), "{classic}");
}

#[test]
fn a_seed_gives_one_result_on_any_number_of_threads() {
    let on = |threads: u8, seed: u8| {
        answer(&format!(
            "simulate --preset vegas --style counter --rounds 300k --seed {seed} --threads {threads}"
        ))
    };
    let alone = on(1, 5);
    assert_eq!((&alone["rounds"], &on(2, 5), &on(7, 5)), (&json!(300_000), &alone, &alone));
    assert_ne!(on(2, 6)["edge"], alone["edge"]);
}

#[test]
fn a_simulation_from_full_shoes_agrees_with_the_odds() {
    let exact = number(&answer("odds --preset classic")["edge"]);
    let command =
        "simulate --preset classic --rules {\"reshuffle_below\":52} --style perfect --rounds 2e5 --seed 1";
    let played = answer(command);
    let (edge, stderr) = (number(&played["edge"]), number(&played["stderr"]));
    assert!(
        (edge - exact).abs() < 4.0 * stderr && (0.002..0.0025).contains(&stderr),
        "{played}, exactly {exact}"
    );
    let interval =
        format!("{:+.3}% to {:+.3}%", 100.0 * (edge - 1.96 * stderr), 100.0 * (edge + 1.96 * stderr));
    assert!(printed(command).contains(&interval), "{interval}");
}
