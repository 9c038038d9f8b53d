//! A released store takes a new club, and any club that it had plays on.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::server::Server;
use crate::tournaments::party::{Party, game, take_turn};

pub(super) const FILE: &str = "club.json";

/// A club that has finished one tournament, and is in the first stage of another.
#[derive(Serialize, Deserialize)]
pub(super) struct PinnedClub {
    club: String,
    tokens: Vec<String>,
    sheets: [String; 2],
}

/// Also returns its members, who stay connected until they are dropped.
pub(super) fn found(server: &Server) -> (PinnedClub, Party) {
    let mut party = Party::of(server, &["Cy", "Di"]);
    party.start(json!({ "games": [game("video-poker", json!({ "rounds": 1 }))] }));
    party.finish(server);
    party.start(
        json!({ "games": [game("casino", json!({ "rounds": 2 }))], "stages": 2, "deal": "duplicate" }),
    );
    party.members.iter_mut().for_each(take_turn);
    (PinnedClub { club: party.club.clone(), tokens: party.tokens(), sheets: party.sheets(server) }, party)
}

pub(super) fn play_on(release: &Path, server: &Server) {
    // The first release had no clubs.
    let pinned = release.join(FILE).exists().then(|| super::read(release.join(FILE)));
    let pinned = pinned.map(|json| serde_json::from_str(&json).unwrap());
    for PinnedClub { club, tokens, sheets } in pinned.into_iter().chain([found(server).0]) {
        let mut party = Party::resume(server, &club, &tokens);
        for (was, is) in sheets.iter().zip(party.sheets(server)) {
            let keeps = |(was, is): (&str, &str)| is.starts_with(was);
            assert!(
                was.lines().count() == is.lines().count() && was.lines().zip(is.lines()).all(keeps),
                "{was}{is}"
            );
        }
        assert_eq!(party.finish(server)["number"], 2);
    }
}
