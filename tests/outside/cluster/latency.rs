//! A PostgreSQL that is far away.

use std::time::Duration;

use super::cable::Cable;
use super::channel_binding::site_asking;
use super::tls::{root, subject};
use crate::server::Server;
use crate::waiting::wait_until;

#[test]
fn at_a_round_trip_of_200_ms_a_node_starts_plays_and_recovers_from_losing_its_connections() {
    let site = site_asking("scram-sha-256", &root(subject("root", true)));
    let cable = Cable::with_round_trip(site.0.port, Duration::from_millis(200));
    let login = format!("cards:open%40sesame@127.0.0.1:{}", cable.port);
    let url = format!("postgres://{login}/postgres?sslmode=require&channel_binding=require");
    let node = Server::start_with(&["--no-rate-limits", "--database", &url]);
    let [mut ada, mut bob] = node.table("create casino stack=Ts,9c,Td,6h,9d,7s,4c");
    ada.must("bet 100");
    bob.must("bet 100");
    ada.wait_for(|update| update["view"]["phase"] == "playing");

    site.0.sql("SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE client_addr IS NOT NULL");
    let hit = serde_json::json!({ "type": "hit", "prompt": ada.update["you"]["prompt"] }).to_string();
    wait_until("the move is made", || matches!(ada.ask(&hit)["code"].as_str(), None | Some("stale")));
    assert_eq!(ada.must("look")["view"]["seats"][0]["hands"][0]["total"], 20);
    let sessions = "SELECT count(DISTINCT pid) >= 5 FROM pg_locks WHERE locktype = 'advisory'";
    wait_until("it has connected again unasked", || site.0.sql(sessions) == "t");
    node.table::<1>("create casino")[0].must("bet 25");
}
