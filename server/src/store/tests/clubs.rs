//! What every store promises of clubs' names, members and results.

use super::*;

/// Members with when each came or None, and records.
pub(super) fn rows(
    name: Option<&str>,
    members: &[(u128, Option<u64>)],
    records: &[(RecordKind, u32, &str)],
) -> Option<Box<ClubRows>> {
    Some(Box::new(ClubRows {
        name: name.map(|name| name.parse().unwrap()),
        memberships: members.iter().map(|&(number, at)| (player(number), at.map(Moment))).collect(),
        records: records.iter().map(|&(kind, number, record)| ((kind, number), record.into())).collect(),
    }))
}

/// A club with the first two players, and a season.
pub(super) fn founding(club: &str, at: u64) -> Commit {
    let rows =
        rows(Some("Zoë's \"night\""), &[(1, Some(at)), (2, Some(at))], &[(RecordKind::Season, 1, "new")]);
    let mut first = Commit { club: rows, ..snapshot(club, at) };
    first.snapshot.as_mut().unwrap().usage = Usage::UnplayedClub;
    first
}

pub(super) async fn clubs_of(store: &dyn Store, number: u128) -> Vec<String> {
    let clubs = store.clubs_of(player(number), usize::MAX).await.unwrap();
    clubs.iter().map(|it| format!("{} {} {}", it.club, it.name, it.visited_at_ms)).collect()
}

pub(super) async fn season(store: &dyn Store, club: &str) -> Option<String> {
    store.club_record(code(club), RecordKind::Season, None).await.unwrap()
}

pub(super) async fn a_code_is_a_clubs_or_a_tables_and_never_both(store: &dyn Store) {
    assert_eq!(store.create_table(founding("CLUB", 1)).await, Ok(true));
    assert_eq!(store.create_table(snapshot("TABLE", 0)).await, Ok(true));
    assert_eq!(store.create_table(founding("TABLE", 2)).await, Ok(false));
    assert_eq!(store.create_table(snapshot("CLUB", 0)).await, Ok(false));
    for (given, is_table, is_club) in [("CLUB", false, true), ("TABLE", true, false), ("NONE", false, false)]
    {
        let found = (store.has_table(code(given)).await, store.has_club(code(given)).await);
        assert_eq!(found, (Ok(is_table), Ok(is_club)), "{given}");
    }
    assert_eq!((clubs_of(store, 1).await.len(), season(store, "TABLE").await), (1, None));
}

pub(super) async fn a_players_clubs_come_latest_first_under_their_present_names(store: &dyn Store) {
    for (club, at) in [("AAAA", 1), ("BBBB", 2)] {
        store.create_table(founding(club, at)).await.unwrap();
    }
    let change =
        |club, name, members| store.commit(Commit { club: rows(name, members, &[]), ..steps(club, 0..0) });
    // On PostgreSQL these share a statement.
    let changed = tokio::join!(
        change("AAAA", Some("Mondays"), &[(1, Some(9)), (2, None)]),
        change("BBBB", None, &[(3, Some(5)), (4, None)])
    );
    assert_eq!(changed, (Ok(()), Ok(())));
    assert_eq!(clubs_of(store, 1).await, ["AAAA Mondays 9", "BBBB Zoë's \"night\" 2"]);
    assert_eq!(clubs_of(store, 2).await, ["BBBB Zoë's \"night\" 2"]);
    assert_eq!(clubs_of(store, 3).await, ["BBBB Zoë's \"night\" 5"]);
    assert_eq!(store.clubs_of(player(1), 1).await.unwrap().len(), 1);
}

pub(super) async fn a_clubs_record_replaces_its_like_and_the_highest_number_is_the_latest(store: &dyn Store) {
    use RecordKind::{Season, Tournament};
    let json = r#"[1,{"name":"\"Zoë\" \\ \u0000"}]"#;
    for club in ["AAAA", "BBBB"] {
        store.create_table(founding(club, 0)).await.unwrap();
    }
    let club = rows(None, &[], &[(Tournament, 9, "ninth"), (Tournament, 10, json), (Season, 1, "later")]);
    store.commit(Commit { club, ..steps("AAAA", 1..2) }).await.unwrap();
    for (club, kind, number, record) in [
        ("AAAA", Tournament, None, Some(json)),
        ("AAAA", Tournament, Some(9), Some("ninth")),
        ("AAAA", Tournament, Some(u32::MAX), None),
        ("AAAA", Season, None, Some("later")),
        ("BBBB", Season, Some(1), Some("new")),
        ("BBBB", Tournament, None, None),
    ] {
        assert_eq!(store.club_record(code(club), kind, number).await.unwrap().as_deref(), record);
    }
    assert_eq!(stored(store, "AAAA").await, journal(0, 1));
}

pub(super) async fn a_club_expires_whole_and_its_members_only_after_it(store: &dyn Store) {
    for number in 1..=3 {
        let (id, token_hash) = (player(number.into()), [number; 32]);
        store
            .save_player(PlayerRow { id, name: Name::guest(), token_hash, saved_at: Moment(1) })
            .await
            .unwrap();
    }
    let kept = async || {
        store.expire_players(player(0), Moment(50)).await.unwrap();
        let mut kept = Vec::new();
        for number in 1..=3 {
            kept.extend(store.player([number; 32]).await.unwrap().map(|_| number));
        }
        kept
    };
    for (club, at) in [("AAAA", 1), ("BBBB", 60)] {
        store.create_table(founding(club, at)).await.unwrap();
    }
    store.commit(Commit { club: rows(None, &[(1, None)], &[]), ..Commit::new(code("BBBB")) }).await.unwrap();
    assert_eq!(kept().await, [1, 2]);

    let unused = async |usage| store.unused_tables(usage, Moment(50), None).await.unwrap();
    assert_eq!(
        unused(Usage::UnplayedClub).await,
        [UnusedTable { saved_at: Moment(1), table: code("AAAA"), seq: 1 }]
    );
    assert_eq!(unused(Usage::Unplayed).await, []);
    while !store.erase_table(code("AAAA"), 0).await.unwrap() {}
    assert_eq!((store.has_club(code("AAAA")).await, stored(store, "AAAA").await), (Ok(false), None));
    assert_eq!([season(store, "AAAA").await, season(store, "BBBB").await], [None, Some("new".into())]);
    assert_eq!(kept().await, [2]);
}
