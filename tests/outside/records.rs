//! History, its downloads, and checking proofs.

use serde_json::json;

use crate::client::{column, list};
use crate::server::{Server, run};

const GENUINE: &str = include_str!("../data/proofs.jsonl");
const FORGED: &str = include_str!("../data/proofs-forged.jsonl");

#[test]
fn history_pages_through_every_round() {
    let server = Server::start();
    let [mut ada] = server.table("create casino");
    ada.play_rounds(5);
    let first = ada.must("history 3");
    assert_eq!((column(&first["rounds"], "round"), &first["next"]), (json!([5, 4, 3]), &json!(3)));
    assert_eq!(first["rounds"][0]["seats"][0]["bank"], ada.update["you"]["bank"]);
    let second = ada.must("history before 3");
    assert_eq!((column(&second["rounds"], "round"), &second["next"]), (json!([2, 1]), &json!(null)));
    assert_eq!(ada.must("stats")["record"]["staked"], 125);
}

#[test]
fn downloads_hold_the_play_and_keep_a_name_as_text() {
    let server = Server::start();
    let mut player = server.player("=1+1");
    for words in ["create casino stack=Ts,9c,6h,8d,4c", "bet 1000.50", "hit", "stand"] {
        player.must(words);
    }
    let row_of = |file: &str| {
        let (status, sheet) = server.get(&format!("/t/{}/{file}", player.table()));
        assert_eq!((status, sheet.lines().count()), (200, 2));
        csv::Reader::from_reader(sheet.as_bytes()).records().next().unwrap().unwrap()
    };
    let (round, totals) = (row_of("history.csv"), row_of("totals.csv"));
    assert_eq!((&round[3], &totals[1]), ("'=1+1", "'=1+1"));
    assert_eq!(
        round.iter().skip(5).take(8).collect::<Vec<_>>(),
        [
            "1000.50",
            "bet 1000.50 / hit / stand",
            "Ts 6h 4c",
            "win",
            "9c 8d",
            "1000.50",
            "1000.50",
            "11000.50"
        ]
    );
    assert_eq!(
        totals.iter().skip(3).collect::<Vec<_>>(),
        ["11000.50", "10000", "1000.50", "1", "1", "0", "0", "1000.50", ""]
    );
    assert_eq!(server.get("/t/NOSUCH/history.csv").0, 404);
}

#[test]
fn every_round_played_is_proved_against_the_commit_shown_before_it() {
    let server = Server::start();
    let [mut ada] = server.table("create casino decks=1");
    let commit = ada.update["view"]["commit"].clone();
    ada.must("seed Lucky7");
    ada.play_rounds(210);
    let first = &ada.must("history before 2")["rounds"][0]["proof"];
    assert_eq!((&first["commit"], list(&first["seeds"])), (&commit, &[json!("Lucky7")][..]));
    let proofs = server.get(&format!("/t/{}/proofs.jsonl", ada.table())).1;
    assert_eq!(run(&["verify"], proofs).out, "210 proofs checked, and none failed.\n");
}

#[test]
fn verify_passes_the_genuine_however_they_were_saved() {
    let windows = format!("\u{feff}\r\n{}", GENUINE.replace('\n', "\r\n\r\n"));
    let utf16: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [GENUINE.as_bytes(), windows.as_bytes(), &utf16] {
        let ran = run(&["verify"], input);
        assert!(ran.succeeded && ran.out.starts_with("6 proofs"), "{ran:?}");
    }
}

#[test]
fn verify_fails_each_forgery_and_names_the_round_and_card() {
    for forged in FORGED.lines() {
        assert!(!run(&["verify"], forged).succeeded, "{forged}");
    }
    let ran = run(&["verify"], format!("{GENUINE}{}", FORGED.lines().next().unwrap()));
    assert!(
        !ran.succeeded && ["line 7", "round 1", "card 4"].iter().all(|part| ran.out.contains(part)),
        "{ran:?}"
    );
    for (input, cause) in [("", "no proofs"), ("{}", "not a proof")] {
        let ran = run(&["verify"], input);
        assert!(!ran.succeeded && format!("{ran:?}").contains(cause), "{ran:?}");
    }
}
