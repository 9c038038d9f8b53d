//! One seed's run: tables of every game on one to five nodes, a minute of faults, and then a calm in which all must recover.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use cardroom_protocol::{PlayerId, TableCode};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep};

use super::client::Client;
use super::faults;
use super::node::Deployment;
use super::oracle::Oracle;
use super::player::{Player, Role};
use super::world::World;
use crate::store::PlantedBug;

const FAULTS_LAST: Duration = Duration::from_secs(60);
/// A player who vanished is noticed within 40 s, and a match may wait minutes for one who left.
const RECOVER_WITHIN: Duration = Duration::from_secs(400);

/// How each table is made, how many people play at it, and how many bots.
const TABLES: [(&str, usize, usize); 6] = [
    ("watch MAIN", 2, 0),
    ("create vegas turn_seconds=10", 2, 1),
    ("create classic turn_seconds=10", 2, 0),
    ("create duel seats=2 turn_seconds=10", 2, 0),
    ("create video-poker", 1, 0),
    ("create cows-and-bulls seats=3 turn_limit=3 turn_seconds=10", 2, 1),
];

pub(super) struct Report {
    pub digest: String,
    pub faults: BTreeMap<&'static str, u64>,
    /// In a run of tournaments: how often it came to each case.
    pub reached: BTreeMap<String, u64>,
}

pub(super) async fn run(seed: u64, bug: Option<PlantedBug>) -> Report {
    let (world, nodes) = (World::new(seed, bug), 1 + seed % 5);
    let deployment = Deployment::new(world.clone(), nodes > 1 || world.below(2) == 0);
    faults::choose_standing_table(&deployment);
    for _ in 0..nodes {
        deployment.start_node().await;
    }
    let (mut players, followers) = seat_players(&deployment).await;
    faults::inflict(&deployment, FAULTS_LAST).await;
    world.trace("the faults have stopped");

    let rounds: Vec<_> = world.oracle.lock().tables.values().map(|it| it.head().round()).collect();
    eventually(&world, "every table deals again", |oracle| {
        let waiting =
            oracle.tables.iter().zip(&rounds).find(|((_, it), before)| it.head().round() <= **before);
        waiting.map(|((code, _), _)| code.to_string())
    })
    .await;
    let seqs: BTreeMap<_, _> =
        world.oracle.lock().tables.iter().map(|(&code, it)| (code, it.head().seq())).collect();
    eventually(&world, "everyone catches up", |oracle| {
        let behind = followers.iter().find(|(_, player, table)| oracle.newest_shown[player] < seqs[table]);
        behind.map(|(name, ..)| name.clone())
    })
    .await;
    players.shutdown().await;
    eventually(&world, "everyone who has gone is away", |oracle| {
        let is_present =
            |player, table| oracle.tables[table].head().seat_of(player).is_some_and(|it| !it.away);
        followers.iter().find(|(_, player, table)| is_present(*player, table)).map(|(name, ..)| name.clone())
    })
    .await;
    Report { digest: world.digest(), faults: world.faults(), reached: BTreeMap::new() }
}

/// `exception` names something of which it is not yet true.
async fn eventually(world: &World, what: &str, exception: impl Fn(&Oracle) -> Option<String>) {
    let give_up_at = Instant::now() + RECOVER_WITHIN;
    while let Some(exception) = { exception(&world.oracle.lock()) } {
        assert!(Instant::now() < give_up_at, "it is never true that {what}: see {exception}");
        sleep(Duration::from_millis(500)).await;
    }
}

/// Also returns those of them who follow a table in JSON.
async fn seat_players(deployment: &Arc<Deployment>) -> (JoinSet<()>, Vec<(String, PlayerId, TableCode)>) {
    let (world, mut players, mut followers) = (&deployment.world, JoinSet::new(), Vec::new());
    for (letter, (create, people, bots)) in ('A'..).zip(TABLES) {
        let (mut table, watcher) = (None, *world.dice().pick(&[Role::Watches, Role::WatchesInWords]));
        for (number, role) in std::iter::repeat_n(Role::Plays, people).chain([watcher]).enumerate() {
            let (name, node) = (format!("{letter}{number}"), deployment.any_node().unwrap());
            let mut client = Client::connect(world, &node, &name, "/ws").await.unwrap();
            client.must(&format!("name {name}")).await;
            client.must(&table.map_or(create.into(), |table| format!("watch {table}"))).await;
            for _ in (0..bots).filter(|_| table.is_none()) {
                client.must("add bot").await;
            }
            let table = *table.insert(client.latest.unwrap().table);
            followers.extend(
                (role != Role::WatchesInWords).then(|| (name.clone(), client.player.unwrap(), table)),
            );
            players.spawn(Player::new(deployment.clone(), name, client.token, table, role).run());
        }
    }
    (players, followers)
}
