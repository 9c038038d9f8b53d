//! Real nodes on a real PostgreSQL and NATS.

mod admin;
mod cable;
mod channel_binding;
mod chaos;
mod driver;
mod latency;
mod migration;
mod partitions;
mod personal_data;
mod poolers;
mod restarts;
mod routing;
mod secrets;
mod tls;
mod tournaments;
mod url_settings;

use crate::server::{SECRET, Server};
use crate::services::{Nats, Postgres};

struct Cluster {
    nodes: Vec<Server>,
    nats: Nats,
    postgres: Postgres,
}

impl Cluster {
    fn of(nodes: usize) -> Self {
        let mut cluster = Self { nodes: Vec::new(), nats: Nats::start(&[]), postgres: Postgres::start() };
        cluster.nodes = (0..nodes).map(|_| cluster.new_node()).collect();
        cluster
    }

    fn new_node(&self) -> Server {
        Self::node_on(self.postgres.port, self.nats.port)
    }

    fn node_on(postgres: u16, nats: u16) -> Server {
        let (database, nats) =
            (format!("postgres://cards@127.0.0.1:{postgres}/postgres"), format!("nats://127.0.0.1:{nats}"));
        Server::start_with(&[
            "--no-rate-limits",
            "--database",
            &database,
            "--nats",
            &nats,
            "--admin-secret",
            SECRET,
        ])
    }

    /// Its place in `nodes`.
    fn owner_of(&self, table: &str) -> usize {
        let id = self.postgres.sql(&format!("SELECT node FROM owners WHERE code = '{table}'"));
        self.nodes.iter().position(|node| node.kept_in.ends_with(&id)).unwrap()
    }

    /// A new table's code, the place of its owner, and the token of its creator, who has gone.
    fn table(&self, create: &str) -> (String, usize, String) {
        let mut creator = self.nodes[0].player("Ada");
        creator.must(&format!("{create} watch"));
        (creator.table().into(), self.owner_of(creator.table()), creator.token.clone())
    }
}
