//! `--config`: standing tables and retention, through restarts.

use std::fs;

use rustix::process::Signal;
use serde_json::json;

use crate::client::{column, list};
use crate::server::{Server, new_home, run, text};
use crate::waiting::wait_until;

const HIGH: &str = "[tables.HIGH]\npreset = 'casino'\nrules = { min_bet = 25 }\n";

fn reconfigure(mut server: Server, config: &str) -> Server {
    server.end(Signal::TERM);
    Server::configured(server.home.clone(), config)
}

fn count(server: &Server, rows: &str) -> u32 {
    let store = rusqlite::Connection::open(server.data().join("cardroom.db")).unwrap();
    store.query_row(&format!("SELECT count(*) FROM {rows}"), [], |row| row.get(0)).unwrap()
}

#[test]
fn a_mistake_names_its_file_and_line_and_nothing_is_created() {
    let home = new_home();
    let (file, data) = (home.path().join("cardroom.toml"), home.path().join("data"));
    fs::write(&file, "\u{feff}[limits]\r\n\r\nconections = 5\r\n").unwrap();
    let ran = run(&["--listen", "127.0.0.1:0", "--data", text(&data), "--config", text(&file)], "");
    assert!(!ran.succeeded && ran.err.contains("cardroom.toml, line 3: unknown key `conections`"), "{ran:?}");
    assert!(!data.exists());
}

#[test]
fn a_standing_table_follows_the_config_and_keeps_its_banks() {
    let server = Server::configured(new_home(), &format!("{HIGH}[tables.CASINO]\nopen = false"));
    let mut ada = server.player("Ada");
    assert_eq!(column(&ada.must("tables")["tables"], "table"), json!(["MAIN", "HIGH"]));
    assert_eq!(ada.must("join high")["you"]["min_bet"], 25);
    ada.play_rounds(3);
    let bank = ada.update["you"]["bank"].clone();

    let server = reconfigure(server, "");
    let mut bob = server.player("Bob");
    assert_eq!(column(&bob.must("tables")["tables"], "table"), json!(["MAIN", "CASINO"]));
    assert_eq!(bob.ask("join HIGH")["code"], "no_table");

    let server = reconfigure(server, HIGH);
    assert_eq!(server.bring_back(&ada).update["you"]["bank"], bank);
    let server = reconfigure(server, &HIGH.replace("25", "50"));
    let mut ada = server.bring_back(&ada);
    assert_eq!([&ada.update["you"]["bank"], &ada.update["you"]["min_bet"]], [&bank, &json!(50)]);
    assert_eq!(list(&ada.must("history")["rounds"]).len(), 3);
}

#[test]
fn only_what_never_played_expires_unless_the_host_says_more() {
    let server = Server::configured(new_home(), "");
    let [mut ada] = server.table("create casino");
    ada.play_rounds(2);
    let [idler] = server.table("create casino");

    let server = reconfigure(server, "retention.unplayed = '1s'");
    wait_until("the idler has expired", || count(&server, "players") == 1);
    assert_eq!(server.player("Bob").ask(&format!("join {}", idler.table()))["code"], "no_table");
    let mut back = server.bring_back(&ada);
    assert_eq!(back.update["you"]["bank"], ada.update["you"]["bank"]);
    assert_eq!(list(&back.must("history")["rounds"]).len(), 2);

    let server = reconfigure(server, "retention.history = '1s'");
    wait_until("the rounds have expired", || count(&server, "rounds") == 0);
    assert_eq!(server.bring_back(&ada).update["you"]["bank"], ada.update["you"]["bank"]);

    let server = reconfigure(server, "retention.idle_tables = '1s'");
    wait_until("only the standing tables are left", || count(&server, "tables") == 2);
    assert_eq!(count(&server, "accounts"), 0);
}
