//! A tournament goes on by itself after its server is killed.

use serde_json::json;

use super::party::{Party, game, look_at_club, position, sum, take_turn};
use crate::client::column;
use crate::server::Server;
use crate::waiting::wait_until;

const FOUR: [&str; 4] = ["Ada", "Bob", "Cy", "Di"];

#[test]
fn a_stage_resumes_with_one_table_finished_and_another_in_play() {
    let mut server = Server::start();
    let mut party = Party::of(&server, &FOUR);
    let games = [game("casino", json!({ "seats": 2, "rounds": 3 })), game("duel", json!({ "rounds": 2 }))];
    party.start(json!({ "games": games }));
    let first = party.members[0].table().to_owned();
    wait_until("the first table has finished", || {
        party.members.iter_mut().filter(|member| member.table() == first).for_each(take_turn);
        party.view()["you"]["status"] == "finished"
    });
    for _ in 0..2 {
        party.members.iter_mut().for_each(take_turn);
    }
    let before: Vec<_> = party.members.iter_mut().map(position).collect();
    assert_eq!(before.iter().flatten().count(), 2);

    server.crash_and_restart();
    let mut party = party.on(&server);
    assert_eq!(party.members.iter_mut().map(position).collect::<Vec<_>>(), before);
    assert_eq!(party.view()["tournament"]["tables_left"], 1);
    party.finish(&server);
    assert_eq!(sum(&party.view()["season"], "points"), 4.0 + 6.0);
}

#[test]
fn a_break_keeps_the_ranking_and_ends_by_itself_and_the_season_outlasts_another_crash() {
    let mut server = Server::start();
    let mut party = Party::of(&server, &FOUR);
    party.start(
        json!({ "games": [game("video-poker", json!({ "rounds": 2 }))], "stages": 2, "break_seconds": 2 }),
    );
    let before = party.play_until(|it| it["phase"] == "break" || it["stage"] == 2);

    server.crash_and_restart();
    let mut party = party.on(&server);
    let after = party.view()["tournament"].take();
    for field in ["player", "rank", "points", "net"] {
        assert_eq!(column(&after["ranking"], field), column(&before["ranking"], field));
    }
    party.finish(&server);
    let (sheets, season) = (party.sheets(&server), party.view()["season"].take());

    server.crash_and_restart();
    assert_eq!(party.sheets(&server), sheets);
    assert_eq!(look_at_club(&mut party.on(&server).members[3])["season"], season);
}
