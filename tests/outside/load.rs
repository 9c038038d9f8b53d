//! `cardroom load`.

use serde_json::{Value, json};

use crate::server::{Server, run};

#[test]
fn it_reports_no_more_moves_than_the_server_has_stored() {
    let server = Server::start();
    let ran =
        run(&["load", &server.address, "--tables", "2", "--seats", "3", "--seconds", "1", "--json"], "");
    let report: Value = ran.out.parse().unwrap();
    let store = rusqlite::Connection::open(server.data().join("cardroom.db")).unwrap();
    let sql =
        "SELECT sum(max(seq, ifnull((SELECT max(seq) FROM log WHERE code = tables.code), 0))) FROM tables";
    let steps: u64 = store.query_row(sql, [], |row| row.get(0)).unwrap();
    // Six of the steps are the players sitting down.
    let moves = report["moves"].as_u64().unwrap();
    assert!(
        moves > 0 && moves + 6 <= steps && report["p50_ms"].as_f64() <= report["max_ms"].as_f64(),
        "{report} {steps}"
    );
    assert_eq!(report["troubles"], json!({}));
}
