//! What every store promises, asked of each of them.

mod clubs;
mod leases;
mod plans;
mod visits;

use cardroom_games::FinishedRound;
use cardroom_protocol::{Chips, Name};
use clubs::{
    a_club_expires_whole_and_its_members_only_after_it,
    a_clubs_record_replaces_its_like_and_the_highest_number_is_the_latest,
    a_code_is_a_clubs_or_a_tables_and_never_both,
    a_players_clubs_come_latest_first_under_their_present_names,
};
use plans::plans_are_kept_by_name_up_to_a_limit_and_keep_their_player;
use uuid::Uuid;
use visits::{
    visits_come_latest_first_and_are_hidden_until_the_next, visits_go_with_their_table_or_their_player,
};

use super::*;

macro_rules! of_every_store {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            #[tokio::test]
            async fn in_memory() {
                super::$test(&super::MemoryStore::default()).await;
            }

            #[tokio::test]
            async fn on_sqlite() {
                let folder = tempfile::tempdir().unwrap();
                super::$test(&super::SqliteStore::open(folder.path()).unwrap()).await;
            }

            #[tokio::test(start_paused = true)]
            async fn simulated() {
                let database = super::Database::new(std::sync::Arc::<super::leases::NoFaults>::default());
                super::$test(&super::SimulatedStore::open(database, super::NodeId(1), false).await.unwrap()).await;
            }

            #[cfg(feature = "service-tests")]
            #[tokio::test]
            async fn on_postgres() {
                let postgres = crate::test_services::Postgres::start();
                let store = super::PostgresStore::open(&postgres.url(), super::NodeId(1), false).await;
                super::$test(&store.unwrap()).await;
            }
        }
    )*};
}

of_every_store!(
    a_code_is_given_once,
    a_snapshot_stands_for_the_steps_before_it,
    accounts_rank_by_merit,
    rounds_come_newest_first,
    the_lobby_lists_standing_tables_first_and_drops_the_expired,
    a_player_is_found_by_their_token_alone,
    only_a_players_latest_link_works_and_only_once_and_in_time,
    tallies_add_up_by_player_category_and_key,
    a_sanction_replaces_its_like_and_goes_when_lifted_or_run_out,
    unused_tables_are_found_by_usage_and_age,
    erasing_a_table_takes_all_of_it_and_nothing_else,
    only_old_players_who_earned_nothing_expire,
    only_old_rounds_expire,
    a_limit_may_be_as_large_as_its_type,
    plans_are_kept_by_name_up_to_a_limit_and_keep_their_player,
    visits_come_latest_first_and_are_hidden_until_the_next,
    visits_go_with_their_table_or_their_player,
    a_code_is_a_clubs_or_a_tables_and_never_both,
    a_players_clubs_come_latest_first_under_their_present_names,
    a_clubs_record_replaces_its_like_and_the_highest_number_is_the_latest,
    a_club_expires_whole_and_its_members_only_after_it,
);

pub(super) fn code(text: &str) -> TableCode {
    text.parse().unwrap()
}

fn player(number: u128) -> PlayerId {
    PlayerId(Uuid::from_u128(number))
}

pub(super) fn snapshot(table: &str, seq: u64) -> Commit {
    Commit {
        snapshot: Some(Snapshot {
            seq,
            state: format!("at {seq}"),
            usage: Usage::Unplayed,
            creator: Some(player(7)),
            saved_at: Moment(seq),
        }),
        ..Commit::new(code(table))
    }
}

pub(super) fn steps(table: &str, seqs: Range<u64>) -> Commit {
    Commit { steps: seqs.map(|seq| (seq, format!("step {seq}"))).collect(), ..Commit::new(code(table)) }
}

/// A snapshot at `seq`, and the steps after it up to `last`.
pub(super) fn journal(seq: u64, last: u64) -> Option<Journal> {
    let steps = (seq + 1..=last).map(|seq| format!("step {seq}")).collect();
    Some(Journal { snapshot: format!("at {seq}"), steps, epoch: 0, is_inherited: false, restore: None })
}

/// What a load gives, on whatever terms.
pub(super) async fn stored(store: &dyn Store, table: &str) -> Option<Journal> {
    store.load(code(table)).await.unwrap().map(|journal| Journal { epoch: 0, is_inherited: false, ..journal })
}

async fn a_code_is_given_once(store: &dyn Store) {
    assert_eq!(stored(store, "AAAA").await, None);
    assert_eq!(store.has_table(code("AAAA")).await, Ok(false));
    assert_eq!(store.create_table(snapshot("AAAA", 0)).await, Ok(true));
    assert_eq!(store.create_table(snapshot("AAAA", 7)).await, Ok(false));
    assert_eq!(store.has_table(code("AAAA")).await, Ok(true));
    assert_eq!(stored(store, "AAAA").await, journal(0, 0));
}

async fn a_snapshot_stands_for_the_steps_before_it(store: &dyn Store) {
    for table in ["AAAA", "BBBB"] {
        store.create_table(snapshot(table, 0)).await.unwrap();
        store.commit(steps(table, 1..4)).await.unwrap();
    }
    store.commit(Commit { steps: steps("AAAA", 4..6).steps, ..snapshot("AAAA", 5) }).await.unwrap();
    store.commit(steps("AAAA", 6..8)).await.unwrap();
    assert_eq!(stored(store, "AAAA").await, journal(5, 7));
    assert_eq!(stored(store, "BBBB").await, journal(0, 3));
}

async fn accounts_rank_by_merit(store: &dyn Store) {
    let row = |number, net| AccountRow {
        player: player(number),
        merit: net,
        is_blank: false,
        account: Some(format!("{number} has {net}")),
    };
    let accounts = vec![row(1, 900), row(4, 5), row(2, -30), row(3, 5), row(1, 0)];
    store.create_table(Commit { accounts, ..snapshot("AAAA", 0) }).await.unwrap();
    store.create_table(Commit { accounts: vec![row(1, 70)], ..snapshot("BBBB", 0) }).await.unwrap();

    let table = code("AAAA");
    assert_eq!(store.ranking(table, 0, 9).await.unwrap(), ["3 has 5", "4 has 5", "1 has 0", "2 has -30"]);
    assert_eq!(store.ranking(table, 1, 2).await.unwrap(), ["4 has 5", "1 has 0"]);
    assert_eq!(store.count_ahead(table, 5, player(4)).await, Ok(1));
    assert_eq!(store.account(table, player(1)).await, Ok(Some("1 has 0".into())));
    assert_eq!(store.account(table, player(5)).await, Ok(None));
    assert_eq!(store.tables_of(player(1), 9).await.unwrap(), [code("BBBB"), table]);
    store.commit(Commit { accounts: vec![row(1, 1)], ..Commit::new(table) }).await.unwrap();
    assert_eq!(store.tables_of(player(1), 1).await.unwrap(), [table]);
    let accounts =
        vec![row(5, 9), AccountRow { account: None, ..row(5, 9) }, AccountRow { account: None, ..row(3, 5) }];
    store.commit(Commit { accounts, ..Commit::new(table) }).await.unwrap();
    assert_eq!(store.ranking(table, 0, 9).await.unwrap(), ["4 has 5", "1 has 1", "2 has -30"]);
}

async fn a_limit_may_be_as_large_as_its_type(store: &dyn Store) {
    let (table, player, limit) = (code("AAAA"), player(1), usize::MAX);
    assert_eq!(store.ranking(table, 0, limit).await, Ok(vec![]));
    assert_eq!(store.rounds(table, 0..u64::MAX, limit, Detail::Full).await, Ok(vec![]));
    assert_eq!(
        store.listings(ListingQuery { after: None, preset: None, now: Moment(0), limit }).await,
        Ok(vec![])
    );
    assert_eq!(store.tables_of(player, limit).await, Ok(vec![]));
    assert_eq!(
        store.visits(VisitQuery { player, preset: None, hidden: None, skip: 0, limit }).await,
        Ok(vec![])
    );
    assert_eq!(store.tallies(player, "day", limit).await, Ok(vec![]));
}

async fn rounds_come_newest_first(store: &dyn Store) {
    let round = |round: u64| FinishedRound {
        round,
        ended_at: Moment(round),
        record: round.to_string(),
        brief: (round == 11).then(|| "in brief".into()),
    };
    store
        .create_table(Commit { rounds: (1..=12).map(round).collect(), ..snapshot("AAAA", 0) })
        .await
        .unwrap();
    let read = async |table, numbers, limit, detail| {
        store.rounds(code(table), numbers, limit, detail).await.unwrap()
    };
    assert_eq!(read("AAAA", 0..u64::MAX, 3, Detail::Full).await, ["12", "11", "10"]);
    assert_eq!(read("AAAA", 0..u64::MAX, 3, Detail::Brief).await, ["12", "in brief", "10"]);
    assert_eq!(read("AAAA", 2..4, 9, Detail::Full).await, ["3", "2"]);
    assert_eq!(read("BBBB", 0..u64::MAX, 9, Detail::Full).await, Vec::<String>::new());
}

async fn the_lobby_lists_standing_tables_first_and_drops_the_expired(store: &dyn Store) {
    let tables = [("ZZZZ", "shark", 0), ("CCCC", "vegas", 99), ("AAAA", "shark", 99), ("BBBB", "shark", 50)];
    let listing = |(table, preset, until): (&str, &str, u64)| Listing {
        table: code(table),
        name: (until != 0).then(|| "Zoë's \"night\"".parse().unwrap()),
        game: cardroom_protocol::GameKind::Blackjack,
        preset: preset.into(),
        standing: until == 0,
        seats: 7,
        players: 2,
        present: 1,
        locked: true,
        min_bet: Some(Chips::from_hundredths(1)),
        stage: Some(cardroom_protocol::Stage::UnderWay),
        changed_rules: serde_json::from_str(r#"{"max_bet":null,"min_bet":0.01,"ties":"push"}"#).unwrap(),
    };
    for table in tables {
        let listed = Some(Listed { listing: listing(table), until: Moment(table.2) });
        store.create_table(Commit { listed: listed.map(Box::new), ..snapshot(table.0, 0) }).await.unwrap();
    }
    let list = async |after: Option<&str>, preset: Option<&str>, limit| {
        let (after, preset) = (after.map(code), preset.map(String::from));
        store.listings(ListingQuery { after, preset, now: Moment(50), limit }).await.unwrap()
    };
    assert_eq!(list(None, None, 9).await, [tables[0], tables[2], tables[1]].map(listing));
    assert_eq!(list(None, None, 1).await, [listing(tables[0])]);
    assert_eq!(list(Some("AAAA"), None, 9).await, [listing(tables[1])]);
    assert_eq!(list(None, Some("vegas"), 9).await, [listing(tables[1])]);
}

async fn a_player_is_found_by_their_token_alone(store: &dyn Store) {
    let named = |name: &str| PlayerRow {
        id: player(1),
        name: name.parse().unwrap(),
        token_hash: [7; 32],
        saved_at: Moment(5),
    };
    store.save_player(named("Ada")).await.unwrap();
    store.save_player(named("Zoë")).await.unwrap();
    assert_eq!(store.player([7; 32]).await, Ok(Some(named("Zoë"))));
    assert_eq!(store.player([8; 32]).await, Ok(None));
}

async fn only_a_players_latest_link_works_and_only_once_and_in_time(store: &dyn Store) {
    let ada = |name: &str, token| PlayerRow {
        id: player(1),
        name: name.parse().unwrap(),
        token_hash: [token; 32],
        saved_at: Moment(5),
    };
    let link =
        |code| store.save_link(LinkRow { player: player(1), code_hash: [code; 32], until: Moment(100) });
    let redeem =
        async |code, now, token| store.redeem_link([code; 32], Moment(now), [token; 32]).await.unwrap();
    store.save_player(ada("Ada", 7)).await.unwrap();
    link(1).await.unwrap();
    assert!(!redeem(1, 100, 8).await);
    link(2).await.unwrap();
    link(3).await.unwrap();
    let owner = async |code, now| store.link_owner([code; 32], Moment(now)).await.unwrap();
    assert_eq!(
        [owner(2, 99).await, owner(3, 100).await, owner(3, 99).await],
        [None, None, Some(ada("Ada", 3))]
    );
    assert_eq!(
        [redeem(2, 99, 8).await, redeem(3, 99, 9).await, redeem(3, 99, 8).await],
        [false, true, false]
    );

    store.save_player(ada("Zoë", 9)).await.unwrap();
    assert_eq!(store.player([7; 32]).await, Ok(Some(ada("Zoë", 7))));
    assert_eq!(store.player([8; 32]).await, Ok(None));
}

async fn tallies_add_up_by_player_category_and_key(store: &dyn Store) {
    let row = |category, key: &str, times: u32| Tally {
        category,
        key: key.into(),
        count: 2 * u64::from(times),
        correct: times.into(),
        expected: -0.25 * f64::from(times),
        net: Chips::whole(times.into()),
    };
    store
        .add_tallies(player(1), vec![row("day", "a", 1), row("day", "b", 1), row("luck", "b", 5)])
        .await
        .unwrap();
    store.add_tallies(player(1), vec![row("day", "a", 2)]).await.unwrap();
    store.add_tallies(player(2), vec![row("day", "a", 7)]).await.unwrap();
    assert_eq!(store.tallies(player(1), "day", 9).await.unwrap(), [row("day", "b", 1), row("day", "a", 3)]);
    assert_eq!(store.tallies(player(1), "day", 1).await.unwrap(), [row("day", "b", 1)]);
    assert_eq!(store.tallies(player(2), "luck", 9).await, Ok(Vec::new()));
}

async fn a_sanction_replaces_its_like_and_goes_when_lifted_or_run_out(store: &dyn Store) {
    let (ada, range) = (Target::Player(player(1)), "2001:db8::/32".parse().unwrap());
    let sanction = |penalty, target, until| Sanction { penalty, target, name: Some("Zoë".into()), until };
    let later = Some(Moment(9));
    for (penalty, target, until) in [
        (Penalty::Ban, ada, None),
        (Penalty::Ban, range, None),
        (Penalty::Mute, ada, None),
        (Penalty::Mute, ada, later),
    ] {
        store.save_sanction(sanction(penalty, target, until), Moment(8)).await.unwrap();
    }
    store.lift_sanction(Penalty::Ban, ada).await.unwrap();
    assert_eq!(
        store.sanctions().await.unwrap(),
        [sanction(Penalty::Ban, range, None), sanction(Penalty::Mute, ada, later)]
    );
    store.save_sanction(sanction(Penalty::Ban, range, None), Moment(9)).await.unwrap();
    assert_eq!(store.sanctions().await.unwrap(), [sanction(Penalty::Ban, range, None)]);
}

async fn unused_tables_are_found_by_usage_and_age(store: &dyn Store) {
    for (table, saved_at) in [("DDDD", 1), ("BBBB", 3), ("AAAA", 3), ("CCCC", 9), ("EEEE", 0)] {
        store.create_table(snapshot(table, saved_at)).await.unwrap();
    }
    let mut played = snapshot("EEEE", 2);
    played.snapshot.as_mut().unwrap().usage = Usage::Played;
    store.commit(played).await.unwrap();
    let unused = |table, seq| UnusedTable { saved_at: Moment(seq), table: code(table), seq };
    let find = async |usage, after| store.unused_tables(usage, Moment(9), after).await.unwrap();
    assert_eq!(find(Usage::Unplayed, None).await, [unused("DDDD", 1), unused("AAAA", 3), unused("BBBB", 3)]);
    assert_eq!(find(Usage::Unplayed, Some(unused("AAAA", 3))).await, [unused("BBBB", 3)]);
    assert_eq!(find(Usage::Played, None).await, [unused("EEEE", 2)]);
    assert_eq!(store.snapshot(code("EEEE")).await, Ok(Some("at 2".into())));
}

fn rounds(count: u64) -> Vec<FinishedRound> {
    let round = |round| FinishedRound { round, ended_at: Moment(round), record: String::new(), brief: None };
    (1..=count).map(round).collect()
}

fn account(number: u128, is_blank: bool) -> AccountRow {
    AccountRow { player: player(number), merit: 0, is_blank, account: Some(String::new()) }
}

async fn count_rounds(store: &dyn Store, table: &str) -> usize {
    store.rounds(code(table), 0..u64::MAX, 999, Detail::Full).await.unwrap().len()
}

async fn erasing_a_table_takes_all_of_it_and_nothing_else(store: &dyn Store) {
    for table in ["AAAA", "BBBB"] {
        let accounts = (1..=300).map(|number| account(number, false)).collect();
        store.create_table(Commit { accounts, rounds: rounds(600), ..snapshot(table, 0) }).await.unwrap();
        store.commit(steps(table, 1..3)).await.unwrap();
    }
    while !store.erase_table(code("AAAA"), 0).await.unwrap() {}
    assert_eq!((stored(store, "AAAA").await, stored(store, "BBBB").await), (None, journal(0, 2)));
    assert_eq!([count_rounds(store, "AAAA").await, count_rounds(store, "BBBB").await], [0, 600]);
    assert_eq!(store.ranking(code("AAAA"), 0, 9).await, Ok(Vec::new()));
    assert_eq!(store.tables_of(player(300), 9).await.unwrap(), [code("BBBB")]);
    assert_eq!(store.create_table(snapshot("AAAA", 0)).await, Ok(true));
    assert_eq!(stored(store, "AAAA").await, journal(0, 0));
}

async fn only_old_players_who_earned_nothing_expire(store: &dyn Store) {
    let token = |number: u128| -> TokenHash { [number.to_le_bytes(), [0; 16]].concat().try_into().unwrap() };
    let saving = (1..=300).map(|number| {
        let saved_at = Moment(if number == 1 { 50 } else { 49 });
        store.save_player(PlayerRow {
            id: player(number),
            name: Name::guest(),
            token_hash: token(number),
            saved_at,
        })
    });
    futures_util::future::try_join_all(saving).await.unwrap();
    let accounts = vec![account(2, false), account(3, true), account(4, true)];
    store.create_table(Commit { accounts, ..snapshot("AAAA", 0) }).await.unwrap();
    store.create_table(Commit { accounts: vec![account(4, false)], ..snapshot("BBBB", 0) }).await.unwrap();
    store.add_tallies(player(299), vec![Tally::one("day", "a".into())]).await.unwrap();

    let mut next = Some(player(0));
    while let Some(after) = next {
        next = store.expire_players(after, Moment(50)).await.unwrap();
    }
    let mut kept = Vec::new();
    for number in 1..=300 {
        kept.extend(store.player(token(number)).await.unwrap().map(|_| number));
    }
    assert_eq!(kept, [1, 2, 4, 7, 299], "player 7 created the tables");
    assert_eq!(store.ranking(code("AAAA"), 0, 9).await.unwrap().len(), 2);
}

async fn only_old_rounds_expire(store: &dyn Store) {
    store.create_table(Commit { rounds: rounds(600), ..snapshot("AAAA", 0) }).await.unwrap();
    while store.expire_rounds(Moment(591)).await.unwrap() {}
    assert_eq!(count_rounds(store, "AAAA").await, 10);
    assert_eq!(store.oldest_round(code("AAAA")).await, Ok(Some(591)));
    assert_eq!(store.oldest_round(code("BBBB")).await, Ok(None));
}
