//! Killing the server, and stopping it.

use std::thread;
use std::time::Duration;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use rustix::process::Signal;
use serde_json::{Value, json};

use crate::client::{Client, column, hundredths, list};
use crate::server::{Server, run};

const BANK: i64 = 1_000_000;

/// Two players who move as fast as they are answered, and keep their own account of it.
struct BusyTable {
    players: [Client; 2],
    rng: StdRng,
    /// The answer to the latest move.
    shown: Value,
    /// Sent and not answered, with the seat that sent it.
    in_flight: Option<(usize, Value)>,
    /// Seat, action and bet of each move since the last audit.
    made: Vec<Value>,
    audited_round: u64,
    /// In hundredths, as of that round.
    banks: [i64; 2],
}

impl BusyTable {
    fn open(server: &Server, seed: u64) -> Self {
        let players: [Client; 2] =
            server.table(&format!("create vegas decks=2 bank={BANK} turn_seconds=none"));
        let (shown, rng) = (players[1].update.clone(), StdRng::seed_from_u64(seed));
        Self {
            players,
            rng,
            shown,
            in_flight: None,
            made: Vec::new(),
            audited_round: 0,
            banks: [BANK * 100; 2],
        }
    }

    /// Makes the next move. None once the server has gone.
    fn step(&mut self) -> Option<()> {
        let view = &self.shown["view"];
        let unanswered = |field| usize::from(!view["seats"][0][field].is_null());
        let seat = match view["phase"].as_str().unwrap() {
            "betting" => unanswered("bet"),
            "insurance" => unanswered("insurance"),
            _ => view["turn"].as_u64().unwrap() as usize,
        };
        let player = &mut self.players[seat];
        while player.update["seq"].as_u64() < self.shown["seq"].as_u64() {
            player.hear()?;
        }
        let open: Vec<_> =
            list(&player.update["you"]["actions"]).iter().filter(|&action| action != "top_up").collect();
        let mut command = json!({ "type": open[self.rng.random_range(..open.len())], "prompt": player.update["you"]["prompt"] });
        match command["type"].as_str().unwrap() {
            "bet" => command["amount"] = self.rng.random_range(10..500).into(),
            "insure" => command["take"] = self.rng.random::<bool>().into(),
            _ => {}
        }
        self.made.push(json!([seat, command["type"], command["amount"]]));
        self.in_flight = Some((seat, command.clone()));
        self.shown = player.try_ask(&command.to_string())?;
        assert_eq!(self.shown["type"], "update", "{command}: {}", self.shown);
        self.in_flight = None;
        Some(())
    }

    fn resume(&mut self, server: &Server) {
        // A move may have been shown to the other player without its answer getting through.
        self.players.iter_mut().for_each(|player| while player.hear().is_some() {});
        let seen =
            self.players.iter().map(|player| &player.update).max_by_key(|update| update["seq"].as_u64());
        let seen = seen.unwrap().clone();
        self.players = self.players.each_ref().map(|player| server.bring_back(player));
        let found = self.players[0].must("look");
        assert!(found["seq"].as_u64() > seen["seq"].as_u64());

        let was_shown = seen["seq"] != self.shown["seq"];
        let had_landed = self.in_flight.take().is_some_and(|(seat, command)| {
            let answer = self.players[seat].ask(&command.to_string());
            assert!(answer["type"] == "update" || answer["code"] == "stale", "{answer}");
            answer["code"] == "stale"
        });
        assert!(had_landed || !was_shown, "a move that was shown is lost");
        if was_shown || !had_landed {
            assert_eq!(found["view"], seen["view"]);
        }
        self.shown = self.players[0].must("look");
    }

    /// Finishes the round, and holds the history against the moves made and the banks shown.
    fn audit(&mut self) {
        while self.shown["view"]["phase"] != "betting" || !self.shown["view"]["seats"][0]["bet"].is_null() {
            self.step().unwrap();
        }
        let (latest, mut recorded) = (self.shown["view"]["round"].as_u64().unwrap(), Vec::new());
        for number in self.audited_round + 1..=latest {
            let round = &self.players[0].must(&format!("history 1 before {}", number + 1))["rounds"][0];
            assert_eq!(round["round"], number);
            for made in list(&round["moves"]) {
                let bet = (made["action"] == "bet").then(|| &made["amount"]);
                recorded.push(json!([made["seat"], made["action"], bet]));
            }
            for (bank, seat) in self.banks.iter_mut().zip(list(&round["seats"])) {
                *bank += hundredths(&seat["net"]);
            }
        }
        assert_eq!(recorded, std::mem::take(&mut self.made));
        assert_eq!(
            list(&column(&self.shown["view"]["seats"], "bank")).iter().map(hundredths).collect::<Vec<_>>(),
            self.banks
        );
        self.audited_round = latest;
    }
}

#[test]
fn twenty_busy_tables_lose_and_double_nothing_through_twenty_five_kills() {
    let (mut server, mut rng) = (Server::start(), StdRng::seed_from_u64(25));
    let mut tables: Vec<_> = (0..20).map(|seed| BusyTable::open(&server, seed)).collect();
    for _ in 0..25 {
        thread::scope(|scope| {
            for table in &mut tables {
                scope.spawn(|| while table.step().is_some() {});
            }
            thread::sleep(Duration::from_millis(rng.random_range(10..200)));
            server.end(Signal::KILL);
        });
        server = server.successor();
        thread::scope(|scope| {
            for table in &mut tables {
                table.resume(&server);
                scope.spawn(|| table.audit());
            }
        });
    }
    // A card lost or dealt twice would break the chain of shoes.
    let proofs =
        tables.iter().map(|table| server.get(&format!("/t/{}/proofs.jsonl", table.players[0].table())).1);
    let rounds: u64 = tables.iter().map(|table| table.audited_round).sum();
    assert_eq!(
        run(&["verify"], proofs.collect::<String>()).out,
        format!("{rounds} proofs checked, and none failed.\n")
    );
}

#[test]
fn after_a_crash_everyone_is_away_and_has_thirty_seconds_at_least() {
    let mut server = Server::start();
    let [mut ada, mut bob] = server.table("create casino turn_seconds=5 stack=Ts,9c,Td,6h,9d,7s");
    ada.must("bet 25");
    bob.must("bet 25");
    server.crash_and_restart();
    let back = server.bring_back(&bob).update;
    assert_eq!(column(&back["view"]["seats"], "away"), json!([true, false]));
    assert!(back["time_left_ms"].as_u64().unwrap() > 20_000, "{back}");
}

#[test]
fn sigterm_tells_clients_and_keeps_the_hand() {
    let mut server = Server::start();
    let [mut ada] = server.table("create casino stack=Ts,9c,6h,8d");
    let dealt = ada.must("bet 25");
    assert!(server.end(Signal::TERM).success());
    assert!(ada.wait_for(|frame| frame["type"] == "bye")["message"].to_string().contains("stopping"));
    assert!(!server.data().join("cardroom.db-wal").exists());
    assert_eq!(server.successor().bring_back(&ada).update["view"], dealt["view"]);
}
