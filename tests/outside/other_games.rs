//! The duel, video poker and the arena from outside: in JSON and in words, through a crash, and in the records.

use serde_json::{Value, json};

use crate::client::{Client, Wire, column};
use crate::server::{Server, run};

/// Makes this player's open move, if they have one, by the advisor.
fn move_as_advised(player: &mut Client) {
    player.must("look");
    let advice = player.must("advice");
    let command = match () {
        () if player.can("bet") => "bet 100".into(),
        () if player.can("hit") => advice["best"].as_str().unwrap().into(),
        () if player.can("deal") => "deal".into(),
        () if player.can("draw") => json!({ "type": "draw", "hold": advice["best"][0] }).to_string(),
        () if player.can("guess") => format!("guess {}", advice["guess"].as_str().unwrap()),
        () => return,
    };
    player.must(&command);
}

/// A round that loses its server after every move is still proved, recorded and true to the schema.
fn survives_crashes(seats: usize, create: &str) -> (Server, Vec<Client>, Value) {
    let mut server = Server::start();
    let schema = jsonschema::validator_for(&server.get("/schema.json").1.parse().unwrap()).unwrap();
    let mut players = server.crowd(seats, create);
    let commit = players[0].must("look")["view"]["commit"].clone();
    for seat in (0..seats).cycle() {
        move_as_advised(&mut players[seat]);
        let history = players[0].must("history");
        assert!(players.iter().flat_map(|player| &player.frames).all(|frame| schema.is_valid(frame)));
        if let Some(round) = history["rounds"].get(0) {
            assert_eq!(round["proof"]["commit"], commit);
            let proofs = server.get(&format!("/t/{}/proofs.jsonl", players[0].table())).1;
            assert!(run(&["verify"], proofs).succeeded);
            return (server, players, round.clone());
        }
        let sights = |players: &mut [Client]| -> Vec<_> {
            players
                .iter_mut()
                .map(|player| player.must("look"))
                .map(|it| json!([it["view"], it["you"]]))
                .collect()
        };
        let before = sights(&mut players);
        server.crash_and_restart();
        players = players.iter().map(|player| server.bring_back(player)).collect();
        assert_eq!(sights(&mut players), before);
    }
    unreachable!()
}

fn sheet(server: &Server, player: &Client) -> Vec<csv::StringRecord> {
    let text = server.get(&format!("/t/{}/history.csv", player.table())).1;
    csv::Reader::from_reader(text.as_bytes()).records().map(Result::unwrap).collect()
}

#[test]
fn a_duel_survives_crashes() {
    let (server, players, round) = survives_crashes(2, "create duel advice=true pace_ms=60000");
    assert_eq!(column(&round["seats"], "staked"), json!([100, 100]));
    assert!(sheet(&server, &players[0])[0][6].starts_with("bet 100 / "));
}

#[test]
fn a_hand_of_poker_survives_crashes() {
    let (server, players, round) = survives_crashes(1, "create video-poker");
    assert_eq!(round["seats"][0]["bank"], 995 + round["win"].as_i64().unwrap());
    assert!(sheet(&server, &players[0])[0][6].starts_with("deal "));
}

#[test]
fn an_arena_survives_crashes() {
    let (server, mut players, round) = survives_crashes(2, "create cows-and-bulls advice=true");
    let standings = players[0].must("standings")["standings"].clone();
    assert_eq!(
        (column(&standings, "name"), column(&standings, "points")),
        (column(&round["ranking"], "name"), json!([2, 1]))
    );
    assert_eq!(sheet(&server, &players[0])[0][13].replace(' ', ""), round["secret"]);
    assert_eq!(players[1].must("review")["secret"], round["secret"]);
}

#[test]
fn asking_for_a_duel_pairs_players_up_and_the_lobby_says_which_can_be_joined() {
    let server = Server::start();
    let mut players = ["Ada", "Bob", "Cy"].map(|name| server.player(name));
    let tables = players.each_mut().map(|player| player.must("play duel")["table"].clone());
    assert!(tables[0] == tables[1] && tables[1] != tables[2]);
    let listed = players[0].must("tables")["tables"].clone();
    let stage =
        |table: &Value| &listed.as_array().unwrap().iter().find(|it| it["table"] == *table).unwrap()["stage"];
    assert_eq!([stage(&tables[0]), stage(&tables[2])], ["under_way", "waiting"]);
}

#[test]
fn a_mistaken_hold_is_warned_of_once_and_goes_into_the_record() {
    let server = Server::start();
    let [mut ada] = server.table("create video-poker stack=As,Ks,Qs,Js,9s");
    for words in ["train", "warn on", "deal 5"] {
        ada.must(words);
    }
    assert_eq!(["hold 1", "hold all"].map(|words| ada.ask(words)["code"].clone()), ["warning", "warning"]);
    assert_eq!(ada.must("hold all")["view"]["hand"], "flush");
    let practice = ada.must("stats")["practice"].clone();
    assert_eq!([&practice["decisions"], &practice["correct"]], [1, 0]);
    assert_eq!(practice["situations"][0]["name"], "poker: four to a royal");
    assert_eq!(ada.ask("drill mistakes")["code"], "not_allowed");
}

#[test]
fn a_standing_table_changes_its_game_without_losing_a_hand_or_a_bank() {
    let home = std::rc::Rc::new(tempfile::tempdir().unwrap());
    let mut ada = {
        let server = Server::start_in(home.clone(), &["--table", "video-poker"]);
        let mut ada = server.player("Ada");
        ada.must("join MAIN");
        ada.must("deal 5");
        ada
    };
    let server = Server::start_in(home.clone(), &["--table", "cows-and-bulls"]);
    ada = server.bring_back(&ada);
    assert_eq!(ada.update["you"]["bank"], Value::Null);
    let bank = ada.must("history")["rounds"][0]["seats"][0]["bank"].clone();
    drop(server);
    assert_eq!(Server::start_in(home, &["--table", "classic"]).bring_back(&ada).update["you"]["bank"], bank);
}

#[test]
fn a_duel_is_played_in_words() {
    let server = Server::start();
    let (mut ada, mut bob) = (Wire::open(&server.address, "/"), server.player("Bob"));
    let heard = ada.type_until("create duel stack=Ts,9c,6h,8d,4c", "Waiting for 1 more player.");
    bob.must(&format!("join {}", heard.split("/t/").nth(1).unwrap().lines().next().unwrap()));
    ada.read_until("You open. The stake?");
    let heard = ada.type_until("bet all", "You have 10♠ 6♥ (16).");
    assert!(heard.contains("9♣ ??"), "{heard}");
    ada.type_until("h", "You hit: 4♣ makes 20.");
    ada.type_until("s", "Waiting for Bob.");
    bob.must("stand");
    let heard = ada.read_until("Type again for a rematch.");
    assert!(
        ["You take the pot of 200", "You win the match."].iter().all(|line| heard.contains(line)),
        "{heard}"
    );
}

#[test]
fn video_poker_is_played_in_words() {
    let server = Server::start();
    let mut ada = Wire::open(&server.address, "/");
    ada.type_until(
        "create video-poker stack=As,3d,Qs,Js,7c,Ks,Ts,9s,9d,2c,5h,Kd",
        "Type deal to bet 5 coins",
    );
    ada.type_until("deal", "A♠  3♦  Q♠  J♠  7♣");
    ada.type_until("hint", "Hold A♠ Q♠ J♠ (three to a royal)");
    ada.type_until("hold as qs js", "You win 4,000 for royal flush.");
    ada.type_until("1", "low pair");
    ada.type_until("hold all", "A pair below jacks pays nothing.");
}

#[test]
fn cows_and_bulls_is_played_in_words() {
    let server = Server::start();
    let mut ada = Wire::open(&server.address, "/");
    ada.type_until("create cows-and-bulls seats=1 stack=0472", "Your guess?");
    ada.type_until("1123", "repeats the 1");
    ada.type_until("1 2 3 4", "1234: 0 bulls, 2 cows.");
    let heard = ada.type_until("0472", "The secret was 0472. You win!");
    assert!(heard.contains("Turn 2 of 12") && !heard.contains("Turn 3"), "{heard}");
    ada.type_until("review", "5040");
}
