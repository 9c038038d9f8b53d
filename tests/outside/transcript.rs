//! The transcript in docs/protocol.md is what the server says.

use serde_json::Value;

use crate::client::Wire;
use crate::server::Server;

/// A text that ends in `…` stands for any text, since ids and codes differ from run to run.
fn is_like(said: &Value, written: &Value) -> bool {
    match (said, written) {
        (Value::String(_), Value::String(written)) if written.ends_with('…') => true,
        (Value::Array(said), Value::Array(written)) => {
            said.len() == written.len()
                && said.iter().zip(written).all(|(said, written)| is_like(said, written))
        }
        (Value::Object(said), Value::Object(written)) => {
            said.len() == written.len()
                && written
                    .iter()
                    .all(|(field, written)| said.get(field).is_some_and(|said| is_like(said, written)))
        }
        _ => said == written,
    }
}

#[test]
fn the_protocol_page_shows_a_real_conversation() {
    let page = include_str!("../../docs/protocol.md");
    let transcript =
        page.split("## A transcript").nth(1).unwrap().split("```").nth(1).unwrap().replace("\n   ", "");
    let server = Server::start();
    let (mut wire, mut answers) = (Wire::open(&server.address, "/ws"), 0);
    for line in transcript.lines() {
        match line.split_once(' ') {
            Some((">", command)) => wire.write(command),
            Some(("<", written)) => {
                let said = wire.read().unwrap();
                assert!(is_like(&said.parse().unwrap(), &written.parse().unwrap()), "the server said {said}");
                answers += 1;
            }
            _ => {}
        }
    }
    assert_eq!(answers, 5);
}
