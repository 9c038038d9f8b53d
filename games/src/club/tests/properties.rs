//! Seating and scoring for every field from 2 to 200, against the rules written out plainly.
//!
//! The tables' results are made up, from few values so that ties are common.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use cardroom_protocol::{Chips, PlayerId, RankingRow, TableCode};
use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use super::Night;
use crate::club::ClubInput;
use crate::table::{SeatResult, TableReport};
use crate::testing::player;

type Tables = Vec<(TableCode, Vec<PlayerId>)>;

/// A larger one is better.
type Merit = (i64, i64);

#[derive(Clone, Copy, PartialEq)]
enum Game {
    Blackjack(usize),
    Duel,
    Arena,
}

impl Game {
    const ALL: [Self; 6] = [
        Self::Blackjack(7),
        Self::Blackjack(3),
        Self::Blackjack(2),
        Self::Blackjack(1),
        Self::Duel,
        Self::Arena,
    ];

    fn json(self) -> Value {
        match self {
            Self::Blackjack(seats) => json!({ "preset": "vegas", "rules": { "seats": seats } }),
            Self::Duel => json!({ "preset": "duel" }),
            Self::Arena => json!({ "preset": "cows-and-bulls" }),
        }
    }
}

fn points_among<K: Ord>(own: &K, all: impl Iterator<Item = K>) -> f64 {
    all.map(|other| [0.0, 0.5, 1.0][(1 + own.cmp(&other) as i8) as usize]).sum::<f64>() - 0.5
}

fn rank_among<K: Ord>(own: &K, all: impl Iterator<Item = K>) -> u32 {
    1 + all.filter(|other| other > own).count() as u32
}

fn rows(night: &Night) -> BTreeMap<PlayerId, RankingRow> {
    night.tournament().ranking.into_iter().map(|row| (row.player, row)).collect()
}

fn start(size: usize, format: &str, games: &[Game]) -> Night {
    let (mut night, games) =
        (Night::of(size, size as u64), Vec::from_iter(games.iter().map(|game| game.json())));
    night
        .send(
            0,
            json!({ "type": "create_tournament", "games": games, "format": format, "break_seconds": null }),
        )
        .unwrap();
    night
}

/// Opens the next stage, and checks how it seats this field. Also returns who has a bye.
fn open_stage(night: &mut Night, game: Game, field: &BTreeSet<PlayerId>) -> (Tables, Option<PlayerId>) {
    night.send(0, json!({ "type": "start_tournament" })).unwrap();
    let tables = night.club.stage_tables(|_| true);
    let tables: Tables =
        tables.iter().map(|it| (it.code, it.sitters.iter().map(|it| it.player).collect())).collect();
    night.input(ClubInput::Opened(tables[0].0)).unwrap();
    let (rows, sizes) = (rows(night), Vec::from_iter(tables.iter().map(|(_, seats)| seats.len())));
    let stage = night.club.view(0..0).tournament.unwrap().stage;
    let bye = rows.values().find(|row| row.stage.as_ref().is_some_and(|it| it.bye && it.stage == stage));
    let (bye, seated) =
        (bye.map(|row| row.player), Vec::from_iter(tables.iter().flat_map(|(_, seats)| seats.clone())));
    assert_eq!(seated.len() + bye.iter().count(), field.len(), "nobody is seated twice");
    assert_eq!(&BTreeSet::from_iter(seated.iter().copied().chain(bye)), field);
    for (code, seats) in &tables {
        let mut all = seats.iter().map(|&seat| night.club.you(seat, night.now).unwrap());
        assert!(all.all(|you| you.table == you.member.playing.then_some(*code)));
    }
    match game {
        Game::Duel => assert_eq!(sizes, vec![2; field.len() / 2]),
        Game::Arena => assert_eq!(sizes, [field.len()]),
        Game::Blackjack(seats) => {
            let (least, most) = (*sizes.iter().min().unwrap(), *sizes.iter().max().unwrap());
            assert!(
                most <= seats && most - least <= 1 && (sizes.len() - 1) * seats < field.len(),
                "{sizes:?}"
            );
            assert!(seated.is_sorted_by_key(|player| rows[player].rank), "the leaders sit together");
        }
    }
    (tables, bye)
}

/// Reports a result for each table, and returns each entrant's merit in the stage and their chips.
fn play_stage(
    night: &mut Night,
    game: Game,
    tables: &Tables,
    bye: Option<PlayerId>,
) -> BTreeMap<PlayerId, (Merit, Chips)> {
    let mut played = BTreeMap::from_iter(bye.map(|player| (player, ((1, 0), Chips::ZERO))));
    for (table, players) in tables {
        let mut result = |_| match (game, night.rng.random_range(-3..3)) {
            (Game::Arena, place) => SeatResult { place: (place + 3) as u32, ..SeatResult::default() },
            (_, -3) => SeatResult {
                net: Chips::whole(-100),
                out_after: Some(night.rng.random_range(1..3)),
                ..SeatResult::default()
            },
            (_, step) => SeatResult { net: Chips::whole(10 * step), ..SeatResult::default() },
        };
        let seats: Vec<_> = players.iter().map(&mut result).collect();
        let merit = |it: &SeatResult| {
            (it.out_after.map_or(1000, i64::from), it.net.hundredths() - i64::from(it.place))
        };
        for (at, seat) in seats.iter().enumerate() {
            let own = if game == Game::Duel {
                (merit(seat).cmp(&merit(&seats[1 - at])) as i64, 0)
            } else {
                merit(seat)
            };
            played.insert(players[at], (own, seat.net));
        }
        let (club, table) = ("CLUB".parse().unwrap(), *table);
        let report = TableReport {
            club,
            table,
            is_final: true,
            is_released: false,
            awaits_anyone: false,
            rounds_left: Some(0),
            seats,
        };
        night.input(ClubInput::Report(report)).unwrap();
    }
    played
}

fn check_season(night: &Night) {
    let rows = rows(night);
    assert_eq!(night.view().season.len(), rows.len());
    for row in night.view().season {
        let for_ranking =
            points_among(&Reverse(rows[&row.player].rank), rows.values().map(|it| Reverse(it.rank)));
        assert_eq!(row.points, 1.0 + for_ranking);
    }
}

#[test]
fn points_are_seated_scored_and_ranked_by_the_rules_with_ties_leavers_and_latecomers() {
    for size in 2..=200 {
        let games = [0, 1, 2].map(|stage| Game::ALL[(size + stage * (size / 6 + 1)) % 6]);
        let (mut night, mut field) =
            (start(size, "points", &games), BTreeSet::from_iter((0..size).map(player)));
        let (mut totals, mut removed) = (BTreeMap::<_, (u32, Chips)>::new(), BTreeSet::new());
        for (stage, game) in games.into_iter().enumerate() {
            let (tables, bye) = open_stage(&mut night, game, &field);
            // One comes in mid-stage; one loses their connection, and plays on; one leaves, and is still seated, or is removed.
            night.join(size + stage).unwrap();
            night.disconnect(size / 2, false);
            let leaver = *Vec::from_iter(field.iter().copied().filter(|&it| it != player(0)))
                .choose(&mut night.rng)
                .unwrap();
            let (by, command) = match night.rng.random() {
                true => (leaver, json!({ "type": "enter", "playing": false })),
                false => (player(0), json!({ "type": "remove_member", "member": leaver })),
            };
            removed.extend((by != leaver).then_some(leaver));
            night
                .input(ClubInput::Command { player: by, command: serde_json::from_value(command).unwrap() })
                .unwrap();
            let played = play_stage(&mut night, game, &tables, bye);
            for (player, (merit, net)) in &played {
                let total = totals.entry(*player).or_default();
                *total = (
                    total.0 + (2.0 * points_among(merit, played.values().map(|it| it.0))) as u32,
                    total.1 + *net,
                );
            }
            let rows = rows(&night);
            assert_eq!(rows.len(), totals.len());
            let standing = |(player, total): (&PlayerId, &(u32, Chips))| (!removed.contains(player), *total);
            for (player, total) in &totals {
                let wanted = (
                    f64::from(total.0) / 2.0,
                    total.1,
                    rank_among(&standing((player, total)), totals.iter().map(standing)),
                );
                assert_eq!((rows[player].points, rows[player].net, rows[player].rank), wanted, "{size}");
            }
            field.retain(|it| !removed.contains(it));
            field.insert(player(size + stage));
        }
        assert!(night.is_over() && night.tournament().ranking.is_sorted_by_key(|row| row.rank));
        check_season(&night);
        night.reload();
    }
}

#[test]
fn a_knockout_halves_to_a_final_and_ranks_by_how_far_each_got() {
    for size in 2..=200 {
        let games = [Game::ALL[size % 6], Game::ALL[size / 6 % 6]];
        let (mut night, mut field) =
            (start(size, "knockout", &games), BTreeSet::from_iter((0..size).map(player)));
        let (mut reached, foretold, has_leaver) = (BTreeMap::new(), night.tournament().stages, size % 4 == 3);
        for stage in 1.. {
            let game = games[usize::from(stage > 1)];
            let (tables, bye) = open_stage(&mut night, game, &field);
            night.join(size).unwrap();
            let played = play_stage(&mut night, game, &tables, bye);
            reached.extend(played.iter().map(|(&player, &(merit, _))| (player, (2 * stage, merit))));
            let is_final = matches!(game, Game::Blackjack(seats) if field.len() <= seats) || field.len() == 2;
            assert_eq!(night.is_over(), is_final, "{size}");
            if is_final {
                assert!(stage == foretold, "{size}");
                break;
            }
            let rows = rows(&night);
            let groups = match game {
                Game::Blackjack(1) | Game::Arena => vec![Vec::from_iter(field.clone())],
                _ => tables.into_iter().map(|(_, seats)| seats).chain(bye.map(|it| vec![it])).collect(),
            };
            for group in groups {
                let (out, on): (Vec<_>, Vec<_>) = group.iter().partition(|it| rows[it].knocked_out);
                assert_eq!(on.len(), group.len().div_ceil(2));
                assert!(on.iter().all(|on| out.iter().all(|out| played[on].0 >= played[out].0)));
            }
            field.retain(|player| !rows[player].knocked_out);
            if has_leaver && stage == 1 {
                // Their seat plays on, so they gain nothing by it.
                let leaver = *field.last().unwrap();
                let command = serde_json::from_value(json!({ "type": "enter", "playing": false })).unwrap();
                night.input(ClubInput::Command { player: leaver, command }).unwrap();
            }
        }
        let rows = rows(&night);
        assert_eq!(rows.len(), size, "a knockout takes no latecomer");
        assert!(
            reached
                .iter()
                .all(|(player, own)| rows[player].rank == rank_among(own, reached.values().copied())),
            "{size}"
        );
        check_season(&night);
    }
}

#[test]
fn no_pair_or_bye_is_repeated_until_everyone_has_met_everyone() {
    for size in 2..=200usize {
        let (stages, others) = (if size <= 42 { 20 } else { 3 }, size.next_multiple_of(2) - 1);
        let (mut night, field) =
            (start(size, "points", &vec![Game::Duel; stages]), BTreeSet::from_iter((0..size).map(player)));
        let mut met = BTreeSet::new();
        for stage in 0..stages {
            let (tables, bye) = open_stage(&mut night, Game::Duel, &field);
            let pairs = tables.iter().map(|(_, seats)| seats.clone()).chain(bye.map(|it| vec![it]));
            let new = pairs.filter(|pair| met.insert(BTreeSet::from_iter(pair.clone()))).count();
            assert!(stage >= others || new == size.div_ceil(2), "{size} at stage {stage}");
            play_stage(&mut night, Game::Duel, &tables, bye);
        }
    }
}

#[test]
fn duels_go_by_standing_and_the_first_seating_is_at_random() {
    let (mut night, field) =
        (start(41, "points", &[Game::Arena, Game::Duel]), BTreeSet::from_iter((0..41).map(player)));
    let (tables, _) = open_stage(&mut night, Game::Arena, &field);
    assert!(!tables[0].1.is_sorted());
    play_stage(&mut night, Game::Arena, &tables, None);
    let (tables, bye) = open_stage(&mut night, Game::Duel, &field);
    let rows = rows(&night);
    assert!(
        tables
            .into_iter()
            .flat_map(|(_, seats)| seats)
            .chain(bye)
            .is_sorted_by_key(|player| rows[&player].rank)
    );
}
