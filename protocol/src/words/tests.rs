use serde_json::json;

use super::*;
use crate::cows_and_bulls::ArenaYou;
use crate::video_poker::{PokerMove, PokerYou};
use crate::{Code, GameYou, Request};

fn betting() -> You {
    You {
        actions: vec![Action::Bet],
        min_bet: Some(Chips::whole(10)),
        max_bet: Some(Chips::whole(900)),
        last_bet: Some(Chips::whole(40)),
        ..You::default()
    }
}

#[track_caller]
fn reads_as(lines: &[&str], command: serde_json::Value) {
    let command = Request::from_json(&command.to_string()).unwrap().command;
    for line in lines {
        assert_eq!(parse(line, &betting()).as_ref(), Ok(&command), "{line:?}");
    }
}

#[track_caller]
fn is_refused(line: &str, you: &You, code: Code, cause: &str) {
    let refusal = parse(line, you).unwrap_err();
    assert_eq!(refusal.code, code, "{refusal}");
    assert!(refusal.message.contains(cause), "{refusal}");
}

#[test]
fn moves_are_read_in_any_case_with_stray_spaces_and_line_ends() {
    reads_as(&["hit", "HIT\r\n", "  h ", "\u{feff}hit", "Hit me", "hit!", "/hit"], json!({"type": "hit"}));
    reads_as(&["stand", "Stay", "s\n"], json!({"type": "stand"}));
    reads_as(&["d", "double  down"], json!({"type": "double"}));
    reads_as(&["p", "split"], json!({"type": "split"}));
    reads_as(&["quit", "EXIT"], json!({"type": "quit"}));
    reads_as(&["sit out", "sit_out", "sit-out"], json!({"type": "sit_out"}));
    reads_as(&["no", "insure no", "no insurance"], json!({"type": "insure", "take": false}));
    reads_as(&["top up 5", "top_up $5"], json!({"type": "top_up", "amount": 5}));
}

#[test]
fn bets_are_read_as_people_type_them() {
    reads_as(
        &["bet 25", "BET\t$25", "bet25", "25", "$25", "b 25.00", "bet 25 chips"],
        json!({"type": "bet", "amount": 25}),
    );
    reads_as(&["bet 1,000", "1,000"], json!({"type": "bet", "amount": 1000}));
    reads_as(&["bet all", "all in", "bet MAX"], json!({"type": "bet", "amount": 900}));
    reads_as(&["bet", "rebet"], json!({"type": "bet", "amount": 40}));
}

#[test]
fn a_doubtful_bet_says_why() {
    is_refused("bet 25,50", &betting(), Code::BadValue, "ambiguous");
    is_refused("25,50", &betting(), Code::BadValue, "ambiguous");
    is_refused("bet lots", &betting(), Code::BadValue, "not an amount");
    is_refused("bet", &You { last_bet: None, ..betting() }, Code::BadMessage, "no bet to repeat");
    let playing = You { actions: vec![Action::Hit, Action::Stand], ..You::default() };
    is_refused("25", &playing, Code::NotAllowed, "hit, stand");
}

#[test]
fn a_typo_gets_a_suggestion() {
    for (typo, verb) in
        [("hti", "hit"), ("stnad", "stand"), ("jion MAIN", "join"), ("surr", "surrender"), ("hlep", "help")]
    {
        is_refused(typo, &betting(), Code::BadMessage, &format!("Did you mean {verb}?"));
    }
    is_refused("xyzzy", &betting(), Code::BadMessage, "Type help");
}

#[test]
fn every_suggested_word_is_understood() {
    for verb in VERBS.iter() {
        assert!(
            !parse(verb, &betting()).is_err_and(|refusal| refusal.message.contains("no command")),
            "{verb}"
        );
    }
}

#[test]
fn a_sentence_that_starts_like_a_move_is_not_played() {
    is_refused("stay a while", &betting(), Code::BadMessage, "nothing after it");
    is_refused("all good here", &betting(), Code::BadMessage, "nothing after it");
}

#[test]
fn names_chat_and_seeds_keep_their_case() {
    reads_as(&["NAME Ada  Lovelace"], json!({"type": "hello", "name": "Ada Lovelace"}));
    reads_as(&["chat"], json!({"type": "recent_chat"}));
    reads_as(&["say Good Luck", "chat Good Luck"], json!({"type": "chat", "text": "Good Luck"}));
    reads_as(&["seed b2Zq"], json!({"type": "seed", "seed": "b2Zq"}));
}

#[test]
fn join_takes_a_pasted_invite() {
    reads_as(
        &["join K7QM2X", "join http://cards.example/t/K7QM2X"],
        json!({"type": "join", "table": "K7QM2X"}),
    );
    for end in ["/", "?x=1", "/?next=/t/MAIN", "#top", "/?x=1#/t/MAIN"] {
        for verb in ["join", "watch"] {
            let line = format!("{verb} https://example.org/cards/t/K7QM2X{end}");
            reads_as(&[&line], json!({"type": verb, "table": "K7QM2X"}));
        }
    }
    reads_as(
        &["resume https://example.org/#link=K7QM-2X4P?x=1"],
        json!({"type": "hello", "code": "K7QM-2X4P"}),
    );
}

#[test]
fn any_decimal_digit_is_a_digit() {
    reads_as(&["bet ２５", "bet۲۵", "२५", "＄２５", "ｂｅｔ　２５"], json!({"type": "bet", "amount": 25}));
    reads_as(&["guess ۰۴۲۷", "guess٠٤٢٧"], json!({"type": "guess", "digits": "0427"}));
    reads_as(&["deal ５", "deal ৫ coins"], json!({"type": "deal", "coins": 5}));
    reads_as(
        &["hold １，３ coins ５", "hold ۱۳ coins=۵"],
        json!({"type": "draw", "hold": [1, 3], "coins": 5}),
    );
    reads_as(&["top up ๕๐"], json!({"type": "top_up", "amount": 50}));
    reads_as(&["count －３", "count -۳"], json!({"type": "count", "running_count": -3}));
    reads_as(&["history ५ before ४०"], json!({"type": "history", "limit": 5, "before": 40}));
    reads_as(&["tables k۷qm２x"], json!({"type": "tables", "after": "K7QM2X"}));
    reads_as(&["resume K۷QM－２X4P"], json!({"type": "hello", "code": "K7QM-2X4P"}));
    reads_as(&["seed lucky۷"], json!({"type": "seed", "seed": "lucky7"}));
    reads_as(
        &["create decks＝２ blackjack_pays=۶:۵ dealer=h१७"],
        json!({"type": "create", "rules": {"decks": 2, "blackjack_pays": "6:5", "dealer": "h17"}}),
    );
}

#[test]
fn names_and_chat_keep_their_own_digits() {
    reads_as(&["name علی ۲"], json!({"type": "hello", "name": "علی ۲"}));
    assert_eq!(json!(parse("say ２５！", &betting()).unwrap())["text"], "２５！");
}

#[test]
fn nothing_may_be_given_twice() {
    for (line, key) in [
        ("create vegas decks=1 decks=2", "decks"),
        ("create vegas min-bet=5 MIN_BET=5", "min_bet"),
        ("create vegas private public", "private"),
        ("create vegas watch watch=no", "watch"),
        ("create vegas stack=As stack=Kd", "stack"),
        ("drill pairs drill=soft", "drill"),
        ("autopilot basic counter", "style"),
        ("autopilot off until stopped", "until"),
    ] {
        is_refused(line, &betting(), Code::BadValue, &format!("\"{key}\" is given twice"));
    }
}

#[test]
fn only_a_rule_in_chips_is_refused_as_an_amount() {
    reads_as(
        &["create dealer=9-11 decks=1,5"],
        json!({"type": "create", "rules": {"dealer": "9-11", "decks": "1,5"}}),
    );
    is_refused("create bank=25,50", &betting(), Code::BadValue, "Bad bank: \"25,50\" is ambiguous");
}

#[test]
fn create_takes_rules_flags_and_a_stack() {
    reads_as(
        &[
            "create Vegas decks = 2 bank=$5,000 blackjack_pays=6:5 insurance=off max_bet=none private stack=as,kd",
        ],
        json!({"type": "create", "preset": "vegas", "private": true, "stack": ["as", "kd"],
               "rules": {"decks": 2, "bank": 5000, "blackjack_pays": "6:5", "insurance": false, "max_bet": null}}),
    );
}

#[test]
fn history_takes_a_count_and_a_starting_point() {
    reads_as(&["history 5 before 40"], json!({"type": "history", "limit": 5, "before": 40}));
    reads_as(&["history before 40"], json!({"type": "history", "before": 40}));
}

#[test]
fn the_words_for_learning_and_for_bots_are_read() {
    reads_as(&["odds", "advice"], json!({"type": "advice"}));
    reads_as(&["hint"], json!({"type": "advice", "topic": "hint"}));
    reads_as(&["count"], json!({"type": "advice", "topic": "count"}));
    reads_as(&["count -3", "count −3"], json!({"type": "count", "running_count": -3}));
    reads_as(&["count +3", "count 3"], json!({"type": "count", "running_count": 3}));
    reads_as(&["odds on"], json!({"type": "train", "odds": true}));
    reads_as(&["train", "TRAIN basic"], json!({"type": "train", "standard": "basic"}));
    reads_as(&["test off"], json!({"type": "train", "test": false}));
    reads_as(
        &["drill pairs", "drill Pair"],
        json!({"type": "create", "preset": "trainer", "drill": "pairs"}),
    );
    reads_as(
        &["add bot Counter", "add_bot counter", "add a counter bot"],
        json!({"type": "add_bot", "style": "counter"}),
    );
    reads_as(&["auto", "autopilot until the shuffle"], json!({"type": "autopilot"}));
    reads_as(
        &["autopilot basic until stopped"],
        json!({"type": "autopilot", "style": "basic", "until": "stopped"}),
    );
    reads_as(&["stop", "autopilot off"], json!({"type": "autopilot", "until": null}));
    reads_as(&["remove bot", "remove the bots", "remove_bot"], json!({"type": "remove_bot"}));
    reads_as(&["remove Basic Bot"], json!({"type": "kick", "player": "Basic Bot"}));
    is_refused("autopilot until shufle", &betting(), Code::BadValue, "until shuffle");
    is_refused("add bot perfct", &betting(), Code::BadValue, "perfect");
    is_refused("drill hard", &betting(), Code::BadValue, "pairs, soft, stiff, mistakes or indices");
    is_refused("count 1.5", &betting(), Code::BadValue, "whole number");
}

#[test]
fn cards_to_hold_are_named_by_position_or_by_face() {
    let cards = ["As", "Td", "7c", "7d", "Ks"].map(|card| card.parse().unwrap()).into();
    let drawing = You {
        actions: vec![Action::Draw],
        game: GameYou::VideoPoker(PokerYou { cards, ..PokerYou::default() }),
        ..You::default()
    };
    let read = |line| json!(parse(line, &drawing).unwrap());
    for line in
        ["hold 1 2 5", "HOLD 5,2,1", "hold125", "keep as 10♦ KS", "discard 7c 4", "h 1 2 5", "1 2 5", "125"]
    {
        assert_eq!(read(line), json!({"type": "draw", "hold": [1, 2, 5], "coins": null}), "{line}");
    }
    for line in ["draw", "hold none", "discard all"] {
        assert_eq!(read(line)["hold"], json!([]), "{line}");
    }
    assert_eq!(read("hold all coins=5"), json!({"type": "draw", "hold": [1, 2, 3, 4, 5], "coins": 5}));
    is_refused("hold", &drawing, Code::BadMessage, "Say which cards");
    is_refused("draw 1 2", &drawing, Code::BadMessage, "discard 1 3");
    is_refused("hold 1 6", &drawing, Code::BadValue, "no card 6");
    is_refused("hold 1 1", &drawing, Code::BadValue, "twice");
    is_refused("hold Qh", &drawing, Code::BadValue, "do not have Q♥");
}

#[test]
fn a_bet_at_a_machine_is_a_deal() {
    let dealing = You {
        actions: vec![Action::Deal],
        game: GameYou::VideoPoker(PokerYou { max_coins: Some(3), ..PokerYou::default() }),
        ..You::default()
    };
    for line in ["deal 3", "deal 3 coins", "bet 3", "bet max", "3"] {
        assert_eq!(
            parse(line, &dealing),
            Ok(PokerMove::Deal { coins: Some(3), seed: None }.into()),
            "{line}"
        );
    }
    assert_eq!(parse("d", &dealing), Ok(PokerMove::Deal { coins: None, seed: None }.into()));
}

#[test]
fn in_an_arena_a_number_is_a_guess() {
    let searching = You {
        game: GameYou::CowsAndBulls(ArenaYou { guesses: Some(Vec::new()), own: None }),
        ..You::default()
    };
    for line in ["0123", "0 1 2 3", "guess 0123", "guess0123", "g 0 1 2 3"] {
        assert_eq!(
            json!(parse(line, &searching).unwrap()),
            json!({"type": "guess", "digits": "0123"}),
            "{line}"
        );
    }
    is_refused("12a4", &searching, Code::BadValue, "not a digit");
    is_refused("123", &searching, Code::BadValue, "3 digits");
}

fn as_json(line: &str) -> serde_json::Value {
    serde_json::json!(parse(line, &You::default()).unwrap())
}

#[test]
fn a_tables_name_keeps_its_case_spaces_and_apostrophes() {
    for (line, name) in [
        ("create vegas name=Friday private", "Friday"),
        (r#"create NAME = "Ada's  decks=2 Night" vegas private"#, "Ada's decks=2 Night"),
        ("create vegas title='Ada's Night' private", "Ada's Night"),
        ("create vegas private name=“Вечер ２”", "Вечер ２"),
    ] {
        let create = as_json(line);
        let read = serde_json::json!([create["name"], create["preset"], create["private"], create["rules"]]);
        assert_eq!(read, serde_json::json!([name, "vegas", true, {}]), "{line}");
    }
    assert_eq!(as_json(r#"title "Friday Night""#)["name"], "Friday Night");
    assert_eq!(as_json(r#"title "A" or "B""#)["name"], r#""A" or "B""#);
    is_refused("create vegas name=Friday night", &betting(), Code::BadMessage, "in quotes");
    is_refused(r#"create name="Friday private"#, &betting(), Code::BadMessage, "closing quote");
    is_refused("create name=A title=B", &betting(), Code::BadValue, "twice");
}

#[test]
fn play_takes_rules_private_and_new_but_nothing_that_only_create_can_do() {
    let join = as_json("play NEW vegas decks=2 private");
    let read = serde_json::json!([join["preset"], join["rules"], join["private"], join["new"]]);
    assert_eq!(read, serde_json::json!(["vegas", { "decks": 2 }, true, true]));
    for line in ["play new", "play vegas stack=As", "play vegas name=Friday"] {
        is_refused(line, &betting(), Code::BadMessage, "play takes a preset");
    }
}
