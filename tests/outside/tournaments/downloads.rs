//! A club's results as CSV.

use serde_json::json;

use super::party::{Party, game};
use crate::client::list;
use crate::server::Server;

fn cells(sheet: &str) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(sheet.as_bytes());
    reader.deserialize().map(Result::unwrap).collect()
}

fn hold_one(party: &mut Party, server: &Server) {
    party.start(json!({ "games": [game("video-poker", json!({ "rounds": 1 }))] }));
    party.finish(server);
}

#[test]
fn a_sheet_has_the_rankings_rows_and_no_name_is_a_formula() {
    let server = Server::start();
    let names = [
        ("=1+1", "'=1+1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("Al;=2+2", "Al;'=2+2"),
        ("Zoë, \"Z\"", "Zoë, \"Z\""),
        ("007", "'007"),
    ];
    let mut party = Party::of(&server, &names.map(|(typed, _)| typed));
    hold_one(&mut party, &server);
    let (club, [tournament, season]) = (party.view(), party.sheets(&server).map(|sheet| cells(&sheet)));
    assert_eq!(
        tournament[0].join(","),
        "rank,name,player,bot,points,net,given_up,accuracy,stage_1_rank,stage_1_points,stage_1_net"
    );
    assert_eq!(season[0].join(","), "rank,name,player,points,tournaments,wins");
    for (sheet, rows, points) in
        [(tournament, &club["tournament"]["ranking"], 4), (season, &club["season"], 3)]
    {
        assert_eq!(sheet.len(), 1 + names.len());
        for (cells, row) in sheet[1..].iter().zip(list(rows)) {
            let (_, written) = names.iter().find(|(typed, _)| row["name"] == *typed).unwrap();
            assert_eq!(cells[..3], [&row["rank"].to_string(), *written, row["player"].as_str().unwrap()]);
            assert_eq!(cells[points].parse().ok(), row["points"].as_f64());
        }
    }
}

#[test]
fn past_results_download_by_number_and_a_wrong_name_says_why() {
    let server = Server::start();
    let mut party = Party::of(&server, &["Ada", "Bob"]);
    let get = |club: &str, file: &str| server.get(&format!("/c/{club}/{file}"));
    assert!(get(&party.club, "tournament.csv").1.contains("no tournament yet"));
    hold_one(&mut party, &server);
    let [tournament, season] = party.sheets(&server);
    party.members[0].must(r#"{"type":"new_season"}"#);
    assert_eq!(cells(&party.sheets(&server)[1]).len(), 1);
    hold_one(&mut party, &server);

    assert_eq!(get(&party.club, "tournament-1.csv"), (200, tournament));
    assert_eq!(get(&party.club.to_lowercase(), "season-1.csv?bom"), (200, format!("\u{feff}{season}")));
    for (club, file, why) in [
        (party.club.as_str(), "tournament-3.csv", "tournament 3"),
        (&party.club, "season-x.csv", "by number"),
        (&party.club, "history.csv", "season.csv"),
        ("MAIN", "season.csv", "is a table"),
        ("AAAAAAAAAA", "season.csv", "no club"),
    ] {
        let (status, page) = get(club, file);
        assert!((400..500).contains(&status) && page.contains(why), "{file}: {status} {page}");
    }
}
