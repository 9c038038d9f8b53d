//! Plays the hands in `tests/cases`, whose form `tests/data/README.md` gives.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::client::{Client, list};
use crate::server::Server;

const CARD_MOVES: [&str; 6] = ["hit", "stand", "double", "split", "surrender", "insure"];

#[test]
fn blackjack() {
    assert_eq!(play_all(include_str!("../cases/blackjack.txt")), 27);
}

#[test]
fn casino_rules() {
    assert_eq!(play_all(include_str!("../cases/casino-rules.txt")), 8);
}

#[test]
fn duel() {
    assert_eq!(play_all(include_str!("../cases/duel.txt")), 3);
}

#[test]
fn video_poker() {
    assert_eq!(play_all(include_str!("../cases/video-poker.txt")), 6);
}

#[test]
fn cows_and_bulls() {
    assert_eq!(play_all(include_str!("../cases/cows-and-bulls.txt")), 4);
}

/// Returns how many cases there were.
fn play_all(cases: &str) -> usize {
    let server = Server::start();
    let (mut players, mut opening, mut played) = (Vec::new(), Vec::new(), 0);
    for line in cases.lines().filter(|line| !line.trim().is_empty()) {
        // Shown if the test fails, which tells where.
        println!("{line}");
        let words: Vec<_> = line.split_whitespace().collect();
        match words[..] {
            ["=", ..] => played += 1,
            ["table", ..] => opening = words,
            ["stack", ..] => {
                let rule = |setting: &&str| {
                    setting.split_once('=').map(|(rule, value)| (rule.into(), literal(value)))
                };
                let rules: serde_json::Map<_, _> = opening[3..].iter().filter_map(rule).collect();
                let create =
                    json!({ "type": "create", "preset": opening[1], "rules": rules, "stack": words[1..] });
                players = server.crowd(opening[2].parse().unwrap(), &create.to_string());
            }
            _ => match words[0].parse::<usize>() {
                Ok(seat) => act(&mut players[seat], &words[1..]),
                Err(_) => check(&mut players[0], words[0], &words[1..].join(" ")),
            },
        }
    }
    played
}

fn literal(word: &str) -> Value {
    word.parse().unwrap_or_else(|_| word.into())
}

fn command(words: &[&str]) -> String {
    let mut command = json!({ "type": words[0] });
    match *words {
        ["draw", ref hold @ ..] => command["hold"] = hold.iter().map(|position| literal(position)).collect(),
        ["guess", digits] => command["digits"] = digits.into(),
        ["deal", coins] => command["coins"] = literal(coins),
        ["insure", take] => command["take"] = literal(take),
        [_, amount] => command["amount"] = literal(amount),
        _ => {}
    }
    command.to_string()
}

fn act(player: &mut Client, words: &[&str]) {
    let before = player.must("look");
    match words {
        ["can", moves @ ..] => {
            let open: BTreeSet<_> = CARD_MOVES.into_iter().filter(|action| player.can(action)).collect();
            assert_eq!(open, moves.iter().copied().collect());
        }
        ["never_saw", card] => {
            assert!(player.frames.iter().all(|frame| !frame.to_string().contains(&format!("\"{card}\""))));
        }
        ["clue", bulls, cows] => {
            let last = list(&before["you"]["guesses"]).last().unwrap();
            assert_eq!([&last["bulls"], &last["cows"]], [&literal(bulls), &literal(cows)]);
        }
        [refused @ .., "!"] => {
            assert_eq!(player.ask(&command(refused))["type"], "error");
            assert_eq!(player.must("look")["seq"], before["seq"]);
        }
        _ => drop(player.must(&command(words))),
    }
}

fn check(player: &mut Client, what: &str, wanted: &str) {
    let got = shown(&player.must("look")["view"], what);
    // Redeals and time-outs are steps of their own.
    if got != wanted && matches!(what, "round" | "phase") {
        player.wait_for(|update| shown(&update["view"], what) == wanted);
    } else {
        assert_eq!(got, wanted);
    }
}

fn shown(view: &Value, what: &str) -> String {
    let joined = |items: &Value, joint: &str, each: &dyn Fn(&Value) -> String| {
        let parts: Vec<_> = list(items).iter().map(each).collect();
        if parts.is_empty() { "-".into() } else { parts.join(joint) }
    };
    let cards = |holder: &Value| joined(&holder["cards"], " ", &|card| card.as_str().unwrap_or("??").into());
    let each_hand = |each: &dyn Fn(&Value) -> String| {
        joined(&view["seats"], " | ", &|seat| joined(&seat["hands"], " / ", each))
    };
    match what {
        "banks" => joined(&view["seats"], " ", &|seat| seat["bank"].to_string()),
        "dealer" => cards(&view["dealer"]),
        "cards" => cards(view),
        "winners" => joined(&view["winners"], " ", &Value::to_string),
        "hands" => each_hand(&cards),
        "outcomes" => each_hand(&|hand| hand["outcome"].as_str().unwrap_or("open").into()),
        _ => view[what].to_string().replace('"', ""),
    }
}
