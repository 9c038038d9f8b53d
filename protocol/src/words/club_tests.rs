//! The words for clubs and tournaments.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{club_words_after, parse};
use crate::{ClubCommand, Request, You};

#[track_caller]
fn reads_as(lines: &[&str], command: Value) {
    let command = Request::from_json(&command.to_string()).unwrap().command;
    for line in lines {
        assert_eq!(parse(line, &You::default()).as_ref(), Ok(&command), "{line:?}");
    }
}

#[track_caller]
fn is_refused(line: &str, cause: &str) {
    let refusal = parse(line, &You::default()).unwrap_err();
    assert!(refusal.message.contains(cause), "{line}: {refusal}");
}

#[test]
fn every_club_command_goes_by_its_type_with_underscores_or_spaces() {
    let schema = json!(schemars::schema_for!(ClubCommand));
    let kinds = schema["oneOf"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["properties"]["type"]["const"].as_str().unwrap());
    let kinds = BTreeSet::from_iter(kinds);
    assert!(kinds.contains("start_tournament"));
    for kind in kinds {
        let rest = match kind {
            "set_role" => "Ada organiser",
            "rename_member" => "Ada to Bo",
            "join_club" | "club_chat" | "name_club" | "unlist_club_table" => "K7QM2X4PAB",
            _ if kind.ends_with("_member") => "Ada",
            _ => "",
        };
        // `name club …` gives a player a name.
        let spaced = if kind == "name_club" { "club name".into() } else { kind.replace('_', " ") };
        for verb in [kind.into(), spaced, kind.to_uppercase()] {
            let read = parse(&format!("{verb} {rest}"), &You::default());
            assert_eq!(json!(read.unwrap())["type"], kind, "{verb}");
        }
    }
}

#[test]
fn words_that_were_a_tables_or_a_players_still_are() {
    reads_as(&["join club"], json!({"type": "join", "table": "club"}));
    reads_as(&["name Club King"], json!({"type": "hello", "name": "Club King"}));
    reads_as(&["name club king"], json!({"type": "hello", "name": "club king"}));
    reads_as(&["name club"], json!({"type": "hello", "name": "club"}));
    reads_as(&["remove Member"], json!({"type": "kick", "player": "Member"}));
    reads_as(&["say club new X"], json!({"type": "chat", "text": "club new X"}));
    reads_as(&["join https://example.org/c/t/MAIN"], json!({"type": "join", "table": "MAIN"}));
}

#[test]
fn a_club_is_joined_by_its_code_in_any_form_or_by_its_link() {
    reads_as(
        &[
            "club join K7QM2X4PAB",
            "ＣＬＵＢ　ｊｏｉｎ K7QM2X4PAB",
            "join https://example.org/cards/c/K7QM2X4PAB/?from=chat",
            "club join localhost:7076/c/K7QM2X4PAB",
            "join_club club=K7QM2X4PAB",
        ],
        json!({"type": "join_club", "club": "K7QM2X4PAB"}),
    );
    reads_as(&["club join K7QM2 X4PAB"], json!({"type": "join_club", "club": "K7QM2 X4PAB"}));
    reads_as(
        &[
            "club join K7QM2X4PAB abcd-2345",
            "club join K7QM2X4PAB ABCD 2345",
            "join https://example.org/c/K7QM2X4PAB#member=ABCD-2345",
            "join https://example.org/c/K7QM2X4PAB ABCD-2345",
        ],
        json!({"type": "join_club", "club": "K7QM2X4PAB", "code": "ABCD-2345"}),
    );
    is_refused("club join K7QM2X4PAB ABC", "from an organiser");
}

#[test]
fn names_keep_their_case_and_spaces() {
    reads_as(
        &[
            "club new Ada's Thursdays",
            "Create Club “Ada's Thursdays”",
            r#"create_club name="Ada's Thursdays""#,
        ],
        json!({"type": "create_club", "name": "Ada's Thursdays"}),
    );
    reads_as(
        &["club rename Up to You TO Bo Li"],
        json!({"type": "rename_member", "member": "Up to You", "name": "Bo Li"}),
    );
    reads_as(
        &["club organizer Bo Li", "set role Bo Li organiser"],
        json!({"type": "set_role", "member": "Bo Li", "role": "organiser"}),
    );
    reads_as(
        &["club say Good Luck", "club chat Good Luck"],
        json!({"type": "club_chat", "text": "Good Luck"}),
    );
    reads_as(
        &["club table Vegas decks=2 name=Friday"],
        json!({"type": "open_club_table", "preset": "vegas", "rules": {"decks": 2}, "name": "Friday"}),
    );
}

#[test]
fn pages_results_and_switches_are_read() {
    reads_as(&["club", "tournament", "ranking"], json!({"type": "club"}));
    reads_as(&["club more 50", "club ５０", "club after=50"], json!({"type": "club", "after": 50}));
    reads_as(
        &["results 3 after 50", "club_results tournament=3 after=50"],
        json!({"type": "club_results", "tournament": 3, "after": 50}),
    );
    reads_as(&["season 2", "club results season 2"], json!({"type": "club_results", "season": 2}));
    reads_as(&["season"], json!({"type": "club_results", "season": 0}));
    reads_as(&["season new", "new season"], json!({"type": "new_season"}));
    reads_as(
        &["club leave for good", "leave_club for_good=true"],
        json!({"type": "leave_club", "for_good": true}),
    );
    reads_as(&["club leave", "leave_club for_good=no"], json!({"type": "leave_club"}));
    reads_as(
        &["club unlock", "lock club off", "lock_club locked=false"],
        json!({"type": "lock_club", "locked": false}),
    );
    reads_as(
        &["tournament resume", "resume tournament", "pause no"],
        json!({"type": "pause_tournament", "paused": false}),
    );
    reads_as(&["enter no", "enter playing=false"], json!({"type": "enter", "playing": false}));
    reads_as(&["enter seed Lucky7"], json!({"type": "enter", "seed": "Lucky7"}));
    reads_as(
        &["tournament bot perfect", "tournament add a perfect bot"],
        json!({"type": "add_entrant_bot", "style": "perfect"}),
    );
}

#[test]
fn each_game_of_a_tournament_takes_the_rules_after_it() {
    reads_as(
        &[
            "tournament vegas rounds=5 bank=5,000 duel rounds=3 format=knockout break_seconds=none",
            "Create Tournament knockout break=none Vegas rounds = ５ bank=5000, then duel rounds=3",
        ],
        json!({"type": "create_tournament", "format": "knockout", "break_seconds": null, "games": [
            {"preset": "vegas", "rules": {"rounds": 5, "bank": 5000}}, {"preset": "duel", "rules": {"rounds": 3}}]}),
    );
    reads_as(
        &[r#"tournament games=classic,video-poker duplicate skill advice stages=3 name="Year 9""#],
        json!({"type": "create_tournament", "name": "Year 9", "deal": "duplicate", "score": "skill", "advice": true,
               "stages": 3, "games": [{"preset": "classic"}, {"preset": "video-poker"}]}),
    );
    reads_as(&["tournament Mixed Evening"], json!({"type": "create_tournament", "programme": "evening"}));
    reads_as(&["tournament knockout"], json!({"type": "create_tournament", "programme": "knockout"}));
    reads_as(
        &["tournament bots", "tournament bot contest"],
        json!({"type": "create_tournament", "programme": "bots"}),
    );
}

#[test]
fn a_slip_is_told_its_cause() {
    for (line, cause) in [
        ("clbu", "Did you mean club?"),
        ("tournamnet start", "Did you mean tournament?"),
        ("club jion K7QM2X4PAB", "Did you mean club join?"),
        ("club Thursdays", "club new NAME"),
        ("club join", "club join needs more"),
        ("club rename Ada Bo Li", "two names"),
        ("club leave now", "for good"),
        ("club table vegas stack=As", "takes a preset"),
        ("tournament strat", "Did you mean start?"),
        ("tournament evning", "Did you mean evening?"),
        ("tournament start now", "nothing after it"),
        ("tournament vegas start", "a command of its own"),
        ("tournament vegas 5", "rounds=5"),
        ("tournament class rounds=5", "after its preset"),
        ("tournament vegas format=nockout", "points or knockout"),
        ("tournament vegas skill score=chips", "given twice"),
        ("tournament vegas rounds=1 rounds=2", "given twice"),
        ("tournament vegas break=-1", "break_seconds takes"),
        ("enter maybe", "enter no"),
        ("season last", "season new"),
    ] {
        is_refused(line, cause);
    }
}

#[test]
fn every_word_that_is_suggested_after_club_is_understood() {
    assert!(club_words_after(&["club"]).contains(&"join"));
    for word in club_words_after(&["club"]) {
        let read = parse(&format!("club {word}"), &You::default());
        assert!(!read.is_err_and(|refusal| refusal.message.contains("no command")), "{word}");
    }
}
