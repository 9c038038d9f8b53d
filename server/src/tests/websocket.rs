//! The handshake and the close codes of RFC 6455.

use tokio_tungstenite::tungstenite::protocol::Role;

use super::*;
use crate::limits::{Penalty, Sanction};

/// From section 1.3.
const HANDSHAKE: &str = "GET /ws HTTP/1.1\nHost: house\nUpgrade: websocket\nConnection: Upgrade\n\
    Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\nSec-WebSocket-Version: 13";
const KEY: &str = "dGhlIHNhbXBsZSBub25jZQ==";

#[tokio::test(start_paused = true)]
async fn only_a_whole_handshake_opens_a_socket() {
    let house = House::open();
    assert!(house.request(HANDSHAKE).await.0.contains("sec-websocket-accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo="));
    for (part, replacement, status) in [
        ("Upgrade: websocket", "upgrade: WebSocket", 101),
        ("Connection: Upgrade", "Connection: keep-alive, upgrade", 101),
        (KEY, "AQIDBAUGBwgJCgsMDQ4PEC==", 101),
        ("Version: 13", "Version: 8", 426),
        ("Version: 13", "Version: 13, 8", 426),
        ("\nSec-WebSocket-Version: 13", "", 400),
        (KEY, "", 400),
        (KEY, "c2hvcnQ=", 400),
        (KEY, "dGhlIHNhbXBsZSBub25jZXMh", 400),
        (KEY, "dGhlIHNhbXBsZSBub25j!Q==", 400),
        (KEY, &format!("{KEY}\nSec-WebSocket-Key: {KEY}"), 400),
        ("Sec-WebSocket-Key", "Key", 400),
        ("Host: house\n", "", 400),
        ("Connection: Upgrade", "Connection: keep-alive", 400),
        ("HTTP/1.1", "HTTP/1.0", 400),
        ("GET", "HEAD", 400),
    ] {
        for path in ["/ws", "/", "/t/MAIN", "/t/MAIN/"] {
            let (head, _) = house.request(&HANDSHAKE.replace(part, replacement).replace("/ws", path)).await;
            assert_eq!(head[9..12], status.to_string(), "{path} with {replacement:?} for {part:?}");
            assert_eq!(head.contains("sec-websocket-version: 13\r\n"), status != 101, "{head}");
        }
    }
}

/// A client's frame, masked with zeroes.
fn frame(first_byte: u8, payload: &[u8]) -> Vec<u8> {
    [&[first_byte, 0x80 | payload.len() as u8, 0, 0, 0, 0], payload].concat()
}

#[tokio::test(start_paused = true)]
async fn a_bad_frame_closes_the_socket_with_its_code() {
    let house = House::open();
    for (what, bytes, code) in [
        ("text that is not UTF-8", frame(0x81, b"\xff"), 1007),
        ("fragments that end inside a character", [frame(0x01, b"a"), frame(0x80, b"\xc3")].concat(), 1007),
        ("a reason that is not UTF-8", frame(0x88, b"\x03\xe8\xff"), 1007),
        ("no mask", b"\x81\x04look".into(), 1002),
        ("a reserved bit", frame(0xc1, b"look"), 1002),
        ("a reserved opcode", frame(0x83, b""), 1002),
        ("a continuation of nothing", frame(0x80, b"look"), 1002),
        ("a message inside another", [frame(0x01, b"lo"), frame(0x81, b"ok")].concat(), 1002),
        ("a ping in fragments", frame(0x09, b""), 1002),
        ("a long ping", [&[0x89, 0xfe, 0, 126][..], &[0; 130]].concat(), 1002),
        ("half a close code", frame(0x88, b"\x03"), 1002),
        ("a close code that may not be sent", frame(0x88, &1005_u16.to_be_bytes()), 1002),
        ("a megabyte", [&[0x81, 0xff][..], &(1_u64 << 20).to_be_bytes(), &[0; 4]].concat(), 1009),
        ("a proper close", frame(0x88, &1000_u16.to_be_bytes()), 1000),
    ] {
        let (_, mut stream) = house.request(HANDSHAKE).await;
        stream.write_all(&bytes).await.unwrap();
        let mut socket = WebSocketStream::from_raw_socket(stream, Role::Client, None).await;
        let closed_with = loop {
            if let Message::Close(close) = socket.next().await.expect(what).expect(what) {
                break u16::from(close.expect(what).code);
            }
        };
        assert_eq!(closed_with, code, "{what}");
    }
}

#[tokio::test(start_paused = true)]
async fn the_headers_of_a_handshake_get_a_banned_address_no_page() {
    let house = House::open();
    let ban =
        Sanction { penalty: Penalty::Ban, target: "127.0.0.1".parse().unwrap(), name: None, until: None };
    house.app.sanctions.list.replace(vec![ban]);
    assert!(house.request(&HANDSHAKE.replace("/ws", "/metrics")).await.0.starts_with("HTTP/1.1 403"));
    assert_eq!(house.socket_from("127.0.0.1").await.hear().await["code"], "not_allowed");
}
