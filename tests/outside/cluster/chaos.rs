//! Busy tables on three nodes, through every kind of failure in turn. `--nocapture` shows how long each took.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering;
use std::time::Instant;

use rustix::process::{Signal, kill_process};

use super::Cluster;
use super::driver::{Driver, Hand, Ledger, Room};
use crate::client::{hundredths, list};
use crate::server::run;
use crate::waiting::wait_until;

const TABLES: usize = 9;
const BANK: i64 = 1_000_000;

struct Trial<'a> {
    cluster: &'a mut Cluster,
    room: &'a Room,
    tables: &'a [String],
}

/// Lets the players go even if the trial panics.
impl Drop for Trial<'_> {
    fn drop(&mut self) {
        self.room.is_closed.store(true, Ordering::Relaxed);
    }
}

impl Trial<'_> {
    fn ledger<T>(&self, read: impl FnOnce(&mut Ledger) -> T) -> T {
        read(&mut self.room.ledger.lock().expect("no player has found a fault"))
    }

    /// Waits for every table to deal twice more, so that it has played a whole round.
    fn plays_on(&self, after: &str, since: Instant) {
        let before = self.ledger(|ledger| ledger.rounds.clone());
        let has_played = |ledger: &mut Ledger| {
            self.tables
                .iter()
                .all(|table| ledger.rounds.get(table) >= Some(&(before.get(table).unwrap_or(&0) + 2)))
        };
        wait_until(&format!("play goes on after {after}"), || self.ledger(has_played));
        println!("{:5.2} s from {after} until every table had played a round", since.elapsed().as_secs_f64());
    }

    fn only_lost_sockets_at(&self, node: Option<usize>) {
        let lost = self.ledger(|ledger| std::mem::take(&mut ledger.sockets_lost));
        assert!(
            lost.iter().all(|&at| Some(at) == node),
            "sockets were lost at {lost:?}, and not only at {node:?}"
        );
    }

    fn replace(&mut self, node: usize) {
        self.cluster.nodes[node] = self.cluster.new_node();
        self.room.addresses.lock().unwrap()[node] = self.cluster.nodes[node].address.clone();
    }

    fn endure(&mut self) {
        self.plays_on("the start", Instant::now());

        let (victim, began) = (self.cluster.owner_of(&self.tables[0]), Instant::now());
        self.cluster.nodes[victim].end(Signal::KILL);
        self.plays_on("SIGKILL", began);
        self.only_lost_sockets_at(Some(victim));
        self.replace(victim);

        let (victim, began) = (self.cluster.owner_of(&self.tables[0]), Instant::now());
        kill_process(self.cluster.nodes[victim].pid(), Signal::STOP).unwrap();
        self.plays_on("SIGSTOP", began);
        assert_ne!(self.cluster.owner_of(&self.tables[0]), victim);
        kill_process(self.cluster.nodes[victim].pid(), Signal::CONT).unwrap();
        self.plays_on("SIGCONT", Instant::now());
        // The watchers who stayed with it must be following again.
        let seqs = self.ledger(|ledger| ledger.latest.clone());
        let has_caught_up = |ledger: &mut Ledger| {
            self.tables.iter().all(|table| ledger.latest[&(table.clone(), 2)] >= seqs[&(table.clone(), 0)])
        };
        wait_until("the watchers catch up", || self.ledger(has_caught_up));
        self.only_lost_sockets_at(Some(victim));

        for node in 0..3 {
            let began = Instant::now();
            assert!(self.cluster.nodes[node].end(Signal::TERM).success());
            self.plays_on("SIGTERM", began);
            self.only_lost_sockets_at(Some(node));
            self.replace(node);
        }
        // The restart has left the last node with nothing, and the tables on one or both of the others.
        self.cluster.nats.halt();
        wait_until("NATS is missed", || self.cluster.nodes.iter().all(|node| node.get("/healthz").0 == 503));
        self.cluster.nats.resume(&[]);
        self.plays_on("NATS being back", Instant::now());

        self.cluster.postgres.halt();
        wait_until("PostgreSQL is missed", || {
            self.cluster.nodes.iter().all(|node| node.get("/healthz").0 == 503)
        });
        self.cluster.postgres.resume(&[]);
        self.plays_on("PostgreSQL being back", Instant::now());
        self.only_lost_sockets_at(None);
    }

    /// Waits until every move that was meant is in a finished round, and every client has the last update.
    fn wind_down(&self) {
        self.room.is_closing.store(true, Ordering::Relaxed);
        let is_at_rest = |ledger: &mut Ledger| {
            self.tables.iter().all(|table| {
                let last = ledger.views.range((table.clone(), 0)..=(table.clone(), u64::MAX)).next_back();
                let ((_, seq), view) = last.unwrap();
                let has_bet =
                    |seat| ledger.meant.contains_key(&(table.clone(), ledger.rounds[table] + 1, seat));
                view["phase"] == "betting"
                    && !(0..2).any(has_bet)
                    && (0..3).all(|place| ledger.latest[&(table.clone(), place)] == *seq)
            })
        };
        wait_until("the tables are at rest", || self.ledger(is_at_rest));
    }

    fn audit(&self) {
        let (node, mut stored) = (&self.cluster.nodes[0], BTreeMap::<Hand, Vec<String>>::new());
        for table in self.tables {
            let mut auditor = node.player("Auditor");
            let seats = auditor.must(&format!("watch {table}"))["view"]["seats"].clone();
            let (mut nets, mut before) = ([0, 0], Some(u64::MAX));
            while let Some(page) = before.map(|before| auditor.must(&format!("history 100 before {before}")))
            {
                for round in list(&page["rounds"]) {
                    (0..2).for_each(|seat| nets[seat] += hundredths(&round["seats"][seat]["net"]));
                    for made in list(&round["moves"]) {
                        let hand =
                            (table.clone(), round["round"].as_u64().unwrap(), made["seat"].as_u64().unwrap());
                        stored.entry(hand).or_default().push(made["action"].as_str().unwrap().into());
                    }
                }
                before = page["next"].as_u64();
            }
            assert_eq!(
                [0, 1].map(|seat| hundredths(&seats[seat]["bank"]) - 100 * BANK),
                nets,
                "chips at {table}"
            );
            assert!(run(&["verify"], node.get(&format!("/t/{table}/proofs.jsonl")).1).succeeded);
        }
        self.ledger(|ledger| {
            // Each was sent until it was made, so none may be missing and none may be there twice.
            assert_eq!(ledger.meant.keys().collect::<Vec<_>>(), stored.keys().collect::<Vec<_>>());
            for (hand, moves) in &stored {
                assert_eq!(&ledger.meant[hand], moves, "{hand:?}");
            }
            for (hand, shown) in &ledger.shown {
                let mut moves = stored[hand].iter();
                assert!(
                    shown.values().all(|shown| moves.any(|made| made == shown)),
                    "{hand:?} showed {shown:?}"
                );
            }
            println!(
                "{} moves, with these refusals: {:?}",
                stored.values().flatten().count(),
                ledger.refusals
            );
        });
    }
}

#[test]
fn no_move_is_lost_or_doubled_whatever_fails() {
    let mut cluster = Cluster::of(3);
    let room = Room::default();
    *room.addresses.lock().unwrap() = cluster.nodes.iter().map(|node| node.address.clone()).collect();
    let (mut tables, mut drivers) = (Vec::new(), Vec::new());
    for number in 0..TABLES {
        let players =
            cluster.nodes[0].table::<2>(&format!("create casino seats=2 turn_seconds=none bank={BANK}"));
        let table = players[0].table().to_owned();
        let tokens =
            players.map(|player| player.token).into_iter().chain([cluster.nodes[0].player("Eve").token]);
        let driver = |(place, token)| Driver {
            room: &room,
            table: table.clone(),
            token,
            place,
            node: (number + place) % 3,
        };
        drivers.extend(tokens.enumerate().map(driver));
        tables.push(table);
    }
    std::thread::scope(|scope| {
        let mut trial = Trial { cluster: &mut cluster, room: &room, tables: &tables };
        for driver in drivers {
            scope.spawn(|| driver.run());
        }
        trial.endure();
        trial.wind_down();
        trial.audit();
    });
    for node in &cluster.nodes {
        assert!(!node.log().contains("panicked"), "{}", node.log());
    }
}
