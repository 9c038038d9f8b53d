//! What the operator's page asks of the server.

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::client::{column, list};
use crate::server::{SECRET, Server, binary, new_home};
use crate::tournaments::party::Party;

fn order(server: &Server, words: Value) -> (u16, String) {
    server.request("/admin", &[("authorization", &format!("Bearer {SECRET}"))], Some(&words.to_string()))
}

fn report(server: &Server, word: &str) -> Value {
    order(server, json!([word])).1.parse::<Value>().unwrap()[word].take()
}

#[test]
fn an_order_needs_the_secret_and_no_other_sites_page_can_give_one() {
    let server = Server::start_with(&["--admin-secret", SECRET, "--allow-origin", "*"]);
    let (bearer, cookie) = (format!("Bearer {SECRET}"), format!("secret={SECRET}"));
    for (headers, status) in [
        (&[("cookie", &*cookie)][..], 401),
        (&[("authorization", "Bearer a-guess")], 401),
        (&[("authorization", &bearer), ("origin", "https://other.example")], 403),
    ] {
        assert_eq!(server.request("/admin", headers, Some(r#"["close","MAIN"]"#)).0, status, "{headers:?}");
    }
    server.player("Ada").must("join MAIN");
    assert_eq!(order(&server, json!(["close", "main"])).0, 200);
    let (status, why) = order(&server, json!(["ban", "Ada", "--for", "soon"]));
    assert!(status == 400 && why.contains("30min") && !why.contains("--help"), "{why}");
    assert!(!server.log().contains(SECRET));
}

#[test]
fn what_is_closed_is_listed_after_a_restart() {
    let mut server = Server::configured(new_home(), "");
    let [ada] = server.table("create casino private");
    let [mut bob] = server.table("create casino private");
    bob.must(r#"{"type":"name_table","name":"\"closed\":\"x"}"#);
    let club = Party::of(&server, &["Cy"]).club;
    for code in [ada.table(), &club] {
        assert!(server.admin(&format!("close {code}")).succeeded);
    }
    server.end(Signal::KILL);
    let server = Server::configured(server.home.clone(), "[tables.MAIN]\nopen = false");
    let tables = report(&server, "tables");
    let closed =
        |code: &str| list(&tables).iter().find(|it| it["table"] == code).map(|it| it["closed"] == true);
    assert_eq!(
        [ada.table(), "MAIN", "CASINO", bob.table()].map(closed),
        [Some(true), Some(true), Some(false), None]
    );
    assert_eq!(column(&report(&server, "clubs"), "club"), json!([club]));
    assert_eq!(server.player("Di").ask("join MAIN")["code"], "no_table");
}

#[test]
fn the_status_counts_connections_and_moves() {
    let server = Server::configured(new_home(), "");
    let [mut ada] = server.table("create casino");
    ada.must("bet 25");
    let status = report(&server, "status");
    let now = list(&status["samples"]).last().unwrap();
    assert_eq!([&status["fault"], &now["connections"], &now["moves"]], [&Value::Null, &json!(1), &json!(1)]);
}

#[test]
fn port_is_used_when_no_address_is_given() {
    let server = Server::start_as(new_home(), &[], &[("CARDROOM_LISTEN", ""), ("PORT", "0")]);
    let port = server.address.strip_prefix("0.0.0.0:").unwrap();
    assert!(binary().arg("health").env("PORT", port).output().unwrap().status.success());
    assert!(Server::start_as(new_home(), &[], &[("PORT", "1")]).address.starts_with("127.0.0.1:"));
    let refused = binary().arg("health").env("PORT", "http").output().unwrap().stderr;
    assert!(String::from_utf8(refused).unwrap().contains("the variable PORT"));
}

#[test]
fn each_proxy_that_is_not_trusted_is_warned_of_once() {
    let server = Server::start_with(&["--trusted-proxy", "192.0.2.9"]);
    for _ in 0..2 {
        server.request("/", &[("x-forwarded-host", "cards.example")], None);
    }
    crate::waiting::wait_until("it is logged", || server.log().contains("looks like a proxy"));
    assert_eq!(server.log().matches("looks like a proxy").count(), 1);
}
