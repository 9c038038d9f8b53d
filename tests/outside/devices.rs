//! Carrying on from another device, and QR codes.

use serde_json::json;

use crate::client::{Client, Wire, list};
use crate::server::Server;

#[test]
fn a_code_lets_one_other_device_play_the_same_hand() {
    let mut server = Server::start();
    let [mut ada] = server.table("create casino stack=Ts,9c,6h,8d,4c");
    ada.must("bet 100");
    let link = ada.must("link");
    let code = link["code"].as_str().unwrap();
    assert!(link["url"].as_str().unwrap().ends_with(&format!("/#link={code}")));
    server.crash_and_restart();

    let typed = code.to_lowercase().replace('-', " ");
    let mut phone = Client::greeted(&server.address, json!({ "type": "hello", "code": typed }));
    assert_ne!(phone.token, ada.token);
    phone.must(&format!("join {}", ada.table()));
    assert_eq!(phone.must("hit")["view"]["seats"][0]["hands"][0]["total"], 20);
    assert_eq!(server.player("Eve").ask(&format!("resume {code}"))["code"], "bad_token");
    assert!(server.bring_back(&ada).can("stand"));
    assert!(!server.log().contains(code));
}

#[test]
fn guessing_at_codes_is_soon_stopped() {
    let server = Server::start_with(&[]);
    let mut eve = server.player("Eve");
    let answers: Vec<_> = (0..61).map(|_| eve.ask("resume AAAA-AAAA")["code"].clone()).collect();
    assert_eq!([&answers[59], &answers[60]], ["bad_token", "rate_limited"]);
}

fn scan(side: usize, is_dark: impl Fn(usize, usize) -> bool) -> String {
    let is_dark = |x: usize, y: usize| {
        (x / 4)
            .checked_sub(4)
            .zip((y / 4).checked_sub(4))
            .is_some_and(|(x, y)| x < side && y < side && is_dark(x, y))
    };
    let mut picture = rqrr::PreparedImage::prepare_from_bitmap(4 * (side + 8), 4 * (side + 8), is_dark);
    picture.detect_grids()[0].decode().unwrap().1
}

#[test]
fn the_invite_scans_as_squares_and_as_characters() {
    let server = Server::start();
    let [mut ada] = server.table("create casino private");
    let (invite, qr) = (ada.update["invite"].clone(), ada.must("invite"));
    let rows = list(&qr["rows"]);
    assert_eq!(scan(rows.len(), |x, y| rows[y].as_str().unwrap().as_bytes()[x] == b'1'), invite);

    let mut bob = Wire::open(&server.address, &format!("/t/{}", ada.table()));
    bob.read_until("Your bet?");
    let heard = bob.type_until("invite", "http://");
    let lines: Vec<Vec<_>> = heard.lines().map(|line| line.chars().collect()).collect();
    let is_ink = |x: usize, y: usize| ['█', ['▀', '▄'][y % 2]].contains(&lines[y / 2][x]);
    assert_eq!(scan(lines[0].len(), |x, y| !is_ink(x, y)), invite);
}
