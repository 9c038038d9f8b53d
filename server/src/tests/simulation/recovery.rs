//! One fault at a time, and how soon in virtual time the cluster is over it.

use std::sync::Arc;
use std::time::Duration;

use cardroom_protocol::{Action, Code, Frame, TableCode};
use futures_util::future::join_all;
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::time::{Instant, sleep};

use super::client::Client;
use super::node::{Deployment, Node};
use super::world::World;
use crate::config::StandingTable;
use crate::tests::seeded;

pub(super) const SECOND: Duration = Duration::from_secs(1);

pub(super) fn on_nodes(count: usize, test: impl AsyncFnOnce(Arc<Deployment>)) {
    let run = async {
        let deployment = Deployment::new(World::new(0, None), true);
        for _ in 0..count {
            deployment.start_node().await;
        }
        sleep(SECOND).await;
        test(deployment).await;
    };
    seeded::run(run).unwrap_or_else(|why| panic!("{why}"));
}

impl Deployment {
    pub(super) async fn player(&self, node: &Arc<Node>, words: &str) -> Client {
        let mut client = Client::connect(&self.world, node, "Ada", "/ws").await.unwrap();
        client.must("name Ada").await;
        client.must(words).await;
        client
    }

    /// A table, its owner, another node, and a player who is seated through that one.
    pub(super) async fn relayed(&self, create: &str) -> (TableCode, Arc<Node>, Arc<Node>, Client) {
        let table = self.player(&self.nodes()[0], &format!("{create} watch")).await.latest.unwrap().table;
        let owner = self.owner_of(table);
        let other = self.nodes().into_iter().find(|node| node.id != owner.id).unwrap();
        let player = self.player(&other, &format!("join {table}")).await;
        (table, owner, other, player)
    }
}

async fn health(node: &Node) -> String {
    let (mut stream, mut response) = (node.connect().await.unwrap(), String::new());
    stream.write_all(b"GET /healthz HTTP/1.0\r\n\r\n").await.unwrap();
    stream.read_to_string(&mut response).await.unwrap();
    response.lines().last().unwrap().into()
}

/// From now, with the bet sent again after each refusal.
async fn time_to_bet(player: &mut Client) -> Duration {
    let began = Instant::now();
    while let Frame::Error(refusal) = player.type_in("bet 100").await.unwrap() {
        assert!(matches!(refusal.code, Code::Unavailable | Code::OutcomeUnknown), "{refusal}");
        assert!(began.elapsed() < 60 * SECOND, "the table does not come back");
        sleep(SECOND / 10).await;
    }
    began.elapsed()
}

#[test]
fn a_killed_owners_table_resumes_within_two_seconds() {
    on_nodes(3, async |deployment| {
        let (_, owner, _, mut player) = deployment.relayed("create casino").await;
        deployment.kill(&owner);
        assert!(time_to_bet(&mut player).await < 2 * SECOND);
    });
}

#[test]
fn a_frozen_owners_table_resumes_within_seven_seconds() {
    for nodes in [2, 3] {
        on_nodes(nodes, async |deployment| {
            let (_, owner, _, mut player) = deployment.relayed("create casino").await;
            owner.process.freeze();
            assert!(time_to_bet(&mut player).await < 7 * SECOND);
        });
    }
}

#[test]
fn a_node_cut_from_the_bus_gives_up_its_tables_and_players_within_seven_seconds_and_later_returns() {
    for nodes in [2, 3] {
        on_nodes(nodes, async |deployment| {
            let (table, owner, other, mut player) = deployment.relayed("create casino").await;
            let mut stranded = deployment.player(&owner, &format!("watch {table}")).await;
            deployment.world.active_faults().off_bus.insert(owner.id);
            assert!(time_to_bet(&mut player).await < 7 * SECOND);
            assert!(stranded.listen_for(SECOND).await.is_err() && stranded.lines[0].contains("lost touch"));
            assert!(Client::connect(&deployment.world, &owner, "Bob", "/ws").await.is_err());
            assert_eq!([health(&owner).await, health(&other).await], ["NATS is out of reach", "ok"]);

            deployment.world.active_faults().off_bus.clear();
            sleep(2 * SECOND).await;
            deployment.player(&owner, &format!("watch {table}")).await;
        });
    }
}

#[test]
fn while_the_bus_is_down_for_all_each_node_keeps_its_tables() {
    on_nodes(3, async |deployment| {
        let (table, owner, _, mut remote) = deployment.relayed("create casino").await;
        let mut local = deployment.player(&owner, &format!("join {table}")).await;
        deployment.world.active_faults().off_bus.extend(deployment.nodes().iter().map(|node| node.id));
        local.listen_for(15 * SECOND).await.unwrap();
        local.must("bet 100").await;
        deployment.world.active_faults().off_bus.clear();
        time_to_bet(&mut remote).await;
        assert_eq!(deployment.owner_of(table).id, owner.id);
    });
}

#[test]
fn health_fails_when_the_bus_delivers_nothing_or_the_nodes_are_on_different_ones() {
    on_nodes(2, async |deployment| {
        let [a, b] = [0, 1].map(|at| deployment.nodes()[at].clone());
        deployment.world.active_faults().cuts.extend([(a.id, b.id), (b.id, a.id)]);
        sleep(6 * SECOND).await;
        assert!(health(&a).await.contains("one NATS") && health(&b).await.contains("one NATS"));
        deployment.world.active_faults().cuts.insert((b.id, b.id));
        sleep(4 * SECOND).await;
        assert!(health(&a).await == "ok" && health(&b).await.contains("cardroom.>"));
    });
}

#[test]
fn tables_even_out_over_new_nodes_with_no_move_refused_and_no_chat_lost() {
    on_nodes(3, async |deployment| {
        let (first, mut players) = (deployment.nodes()[0].clone(), Vec::new());
        for node in &deployment.nodes()[1..] {
            deployment.terminate(node).await;
        }
        for _ in 0..30 {
            players.push(deployment.player(&first, "create video-poker").await);
        }
        // Half of the tables are relayed by a node that may be given them.
        let second = deployment.start_node().await;
        let mut watchers = Vec::new();
        for player in &players[..15] {
            watchers.push(
                deployment.player(&second, &format!("watch {}", player.latest.as_ref().unwrap().table)).await,
            );
        }
        deployment.start_node().await;
        let owned =
            || Vec::from_iter(deployment.nodes().iter().map(|it| it.app().unwrap().tables.owned().len()));
        assert_eq!(owned(), [30, 0, 0]);
        let play = async |player: &mut Client| {
            player.must("say hello").await;
            for words in ["deal 1", "hold none"].repeat(40) {
                player.must(words).await;
                player.listen_for(SECOND / 10).await.unwrap();
            }
            let chat = player.call(json!({ "type": "recent_chat" })).await.unwrap();
            assert!(matches!(&chat, Frame::RecentChat { lines, .. } if lines.len() == 1), "{chat:?}");
        };
        join_all(players.iter_mut().map(play)).await;
        assert_eq!(owned(), [10, 10, 10]);
    });
}

#[test]
fn a_node_that_starts_gives_a_standing_table_its_rules_while_another_owns_it() {
    on_nodes(0, async |deployment| {
        let main = "MAIN".parse().unwrap();
        deployment.standing_tables.lock().insert(main, StandingTable::of("casino"));
        let old = deployment.start_node().await;
        let mut player = deployment.player(&old, "join MAIN").await;
        player.must("bet 100").await;

        deployment.standing_tables.lock().insert(main, StandingTable::of("vegas"));
        deployment.start_node().await;
        assert!(player.listen_for(SECOND).await.is_err() && player.lines[0].contains("new rules"));
        // The oracle checks that the bank is what the hand in play left.
        let mut back = Client::connect(&deployment.world, &old, "Ada", "/ws").await.unwrap();
        back.must(&format!("resume {}", player.token)).await;
        back.must("join MAIN").await;
        let update = back.latest.unwrap();
        assert_eq!((&*update.about.unwrap().preset, update.view.table().round), ("vegas", 1));
    });
}

#[test]
fn a_table_with_a_full_mailbox_does_not_hold_up_its_node() {
    on_nodes(2, async |deployment| {
        let (table, owner, other, mut player) = deployment.relayed("create casino").await;
        let mut crowd = Vec::new();
        for _ in 0..300 {
            crowd.push(deployment.player(&other, &format!("watch {table}")).await);
        }
        // A commit and then a load go unanswered, which keeps the table from its mail for longer than a silence.
        deployment.world.active_faults().unanswered.insert(owner.id);
        player.say("bet 100".into()).await.unwrap();
        sleep(SECOND / 10).await;
        for client in &mut crowd {
            client.say("look".into()).await.unwrap();
        }
        sleep(2 * SECOND).await;
        assert!(owner.app().unwrap().runtime.cluster.is_reachable(other.id));
    });
}

#[test]
fn a_connection_that_enters_again_after_a_lost_answer_stays_subscribed() {
    for lead_ms in 0..6 {
        on_nodes(2, async |deployment| {
            let (table, _, other, mut player) = deployment.relayed("create casino").await;
            let mut watcher = deployment.player(&other, "tables").await;
            // The owner lets the watcher in, and neither that nor the watcher's giving up is heard.
            let rewrite = &deployment.network.as_ref().unwrap().rewrite;
            *rewrite.lock() =
                Some(Box::new(|packet| packet.replace("Batch", "Lost").replace("Detach", "Lost")));
            assert!(matches!(watcher.type_in(&format!("watch {table}")).await.unwrap(), Frame::Error(_)));
            sleep(SECOND).await;
            rewrite.lock().take();

            // This sends the watcher an update, which crosses their second try.
            player.say("seed a".into()).await.unwrap();
            sleep(Duration::from_millis(lead_ms)).await;
            watcher.must(&format!("watch {table}")).await;
            player.listen_for(SECOND).await.unwrap();
            player.must("bet 100").await;
            watcher.listen_for(SECOND).await.unwrap();
            assert_eq!(watcher.latest.unwrap().seq, player.latest.unwrap().seq);
        });
    }
}

#[test]
fn a_rolling_restart_refuses_no_move_on_any_node() {
    on_nodes(3, async |deployment| {
        let play = async |_| {
            let mut player = deployment.player(&deployment.any_node().unwrap(), "create video-poker").await;
            let table = player.latest.as_ref().unwrap().table;
            for _ in 0..300 {
                sleep(deployment.world.millis(1..60)).await;
                let is_drawing = player.latest.as_ref().unwrap().you.actions.contains(&Action::Draw);
                match player.type_in(if is_drawing { "hold none" } else { "deal 1" }).await {
                    Ok(answer) => assert!(matches!(answer, Frame::Update(_)), "{answer:?}"),
                    Err(_) => {
                        let (node, resume) =
                            (deployment.any_node().unwrap(), format!("resume {}", player.token));
                        player = Client::connect(&deployment.world, &node, "Ada", "/ws").await.unwrap();
                        player.must(&resume).await;
                        player.must(&format!("join {table}")).await;
                    }
                }
            }
        };
        let restart_each = async {
            for node in deployment.nodes() {
                sleep(SECOND).await;
                deployment.terminate(&node).await;
                deployment.start_node().await;
            }
        };
        tokio::join!(biased; join_all((0..9).map(play)), restart_each);
    });
}
